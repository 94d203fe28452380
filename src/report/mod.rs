//! Renderers that read only the results model.

mod earlier;
pub(crate) mod error;
mod feedback;
mod files;
pub mod gradebook;
mod html;
mod junit;
mod mark;
mod page_names;
mod privacy;
pub(crate) mod read;
mod staging;
pub mod student;
mod table;
mod text;
mod transcript;
mod waiting;
pub(crate) mod write;

pub(crate) use earlier::Earlier;
pub(crate) use html::{Live, View, yaml_entry};
pub use junit::junit;
pub(crate) use read::read_file;
pub(crate) use staging::Staging;
pub use staging::replace_file;
pub use table::class_table;
pub(crate) use waiting::waiting;

pub use self::error::Error;
pub(crate) use self::files::{GRADES_FILE, OVERRIDES_FILE, RESULTS_FILE, is_own_file};
pub(crate) use self::write::{stage_marks, stage_whole, write_files};
pub use crate::released::report::{read_results, write_all};
