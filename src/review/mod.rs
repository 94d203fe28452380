//! `corrige review`: the report, served to this computer's browser, with the means to decide.

mod action;
mod decide;
mod error;
mod fill;
mod ledger;
mod routes;
mod server;

pub use ledger::{Ledger, OnDisk};
pub use server::Server;
