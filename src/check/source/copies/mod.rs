use crate::model::{Match, Source, SubmissionResult};

pub fn find(_submissions: &[SubmissionResult], _samples: &[Source]) -> Vec<Match> {
    Vec::new()
}
