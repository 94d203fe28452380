//! What every measure of style takes and gives.

use crate::check::source::remark::Remark;
use crate::check::source::syntax::File;
use crate::check::source::variables::Variables;

/// For each measure.
const MOST_MARKED: usize = 8;

/// How many things were looked at, and how many of them fall short.
#[derive(Default)]
pub(super) struct Count {
    pub(super) total: usize,
    pub(super) faults: usize,
    pub(super) marked: Vec<Remark>,
}

impl Count {
    pub(super) fn fault(&mut self, file: &File, row: usize, message: impl FnOnce() -> String) {
        self.faults += 1;
        if self.marked.len() < MOST_MARKED {
            self.marked.push(Remark::new(file, row, message()));
        }
    }

    pub(super) fn good(&self) -> usize {
        self.total.saturating_sub(self.faults)
    }

    pub(super) fn share(&self) -> f64 {
        if self.total == 0 { 1.0 } else { self.good() as f64 / self.total as f64 }
    }
}

/// A file with its variables.
pub(super) type StyledFile<'a> = (&'a File, Variables<'a>);
