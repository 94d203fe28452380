//! The hosts, the compiler and the sandbox, driven through the runtime's interface.

mod commands;
#[cfg(target_os = "linux")]
mod containment;
#[cfg(target_os = "linux")]
mod faults;
mod java;
mod plays;
mod python;
mod support;
