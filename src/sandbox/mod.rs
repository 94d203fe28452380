//! Confines student code.
