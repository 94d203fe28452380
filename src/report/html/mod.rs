//! `report.html` and the feedback pages. The markup is in `templates/`; these modules prepare what it shows.

mod alike;
mod anchors;
mod catalogue;
mod copies;
mod form;
mod grid;
mod pages;
mod play;
mod queue;
mod render;
mod snippet;
mod source;
mod student;
mod summary;
mod view;

pub use snippet::yaml_entry;

pub use self::view::{Live, View};
