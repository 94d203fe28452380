//! Reading values out of what a program printed.
