//! The hosts, the compiler and the sandbox, driven through the runtime's interface.

mod java;
mod python;
mod support;
