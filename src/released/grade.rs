//! A grader for the released rubric.

use crate::grade::{Error, Grader, Settings};
use crate::rubric::Rubric;

impl Grader {
    pub fn new(rubric: Rubric, settings: Settings) -> Result<Self, Error> {
        let grader = Self::start(rubric.current(), settings)?;
        grader.released.get_or_init(|| rubric);
        Ok(grader)
    }

    pub fn rubric(&self) -> &Rubric {
        self.released.get_or_init(|| self.rubric.clone().into())
    }
}
