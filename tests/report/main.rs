//! The report, the feedback pages, the class table and the exports.

mod browser;
mod chromium;
mod class;
mod export;
mod files;
mod pages;
mod roster;
mod table;
