//! What every export takes and gives.

use super::roster::Roster;

#[derive(Debug, Default)]
pub struct Options {
    pub roster: Option<Roster>,
    /// Raise marks on the rubric's scale by a tenth for each décima.
    pub add_bonus: bool,
}

/// A file for a gradebook, and what the instructor must know before uploading it.
#[derive(Debug)]
pub struct Export {
    pub contents: String,
    pub notices: Vec<String>,
}
