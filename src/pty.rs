//! A child process on a pseudo-terminal.
