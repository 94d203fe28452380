//! One dialogue with a program.
