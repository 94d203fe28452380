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

use self::anchors::{anchor, check_anchor, check_title};
use self::catalogue::Catalogue;
pub use self::view::{Live, View};
