//! The server's times for pull requests, from the JSON that `gh pr list --json` prints.

use std::path::Path;

use jiff::Timestamp;
use serde::Deserialize;

use super::current::{Class, Submission};
use super::error::Error;
use super::{decode, names};
use crate::messages::list;
use crate::model::Lang;

const COMMAND: &str = "gh pr list --state all --limit 1000 --json number,createdAt,author";

/// `updatedAt` is left unread: a comment or a merge from upstream moves it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a pull request")]
pub struct PullRequest {
    number: u64,
    #[serde(alias = "created_at")]
    created_at: Timestamp,
    #[serde(default, alias = "user")]
    author: Option<Author>,
}

#[derive(Deserialize)]
struct Author {
    login: Option<String>,
    name: Option<String>,
}

impl PullRequest {
    fn login(&self) -> Option<&str> {
        self.author.as_ref()?.login.as_deref().filter(|login| !login.is_empty())
    }

    fn is_of(&self, submission: &Submission) -> bool {
        let student = &submission.student;
        match student.pull_request {
            Some(number) => number == self.number,
            None => self.login().is_some_and(|login| {
                student.login.iter().chain([&submission.id]).any(|known| known.eq_ignore_ascii_case(login))
            }),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<PullRequest>, Error> {
    let bytes = std::fs::read(path).map_err(|cause| Error::reading(path, cause))?;
    // PowerShell's `>` writes UTF-16.
    let text = decode::text(&bytes).map(|text| text.content).unwrap_or_default();
    serde_json::from_str(&text).map_err(|cause| {
        Error::new(format!("{} is not a list of pull requests ({cause}); write it with `{COMMAND}`", path.display()))
    })
}

pub fn apply(pulls_on_server: &[PullRequest], class: &mut Class, lang: Lang) {
    let mut missing = Vec::new();
    for submission in &mut class.submissions {
        // Of a fork's several pull requests the first counts; later changes show in its commits.
        let Some(pull) = pulls_on_server.iter().filter(|pull| pull.is_of(submission)).min_by_key(|it| it.created_at)
        else {
            missing.push(submission.id.clone());
            continue;
        };
        submission.times.server = Some(pull.created_at);
        submission.student.pull_request = Some(pull.number);
        submission.student.login = pull.login().map(names::clean).or(submission.student.login.take());
        if let Some(name) = pull.author.as_ref().and_then(|author| author.name.as_deref()) {
            submission.known_as(name);
        }
    }
    if !missing.is_empty() {
        class.notices.push(say!(lang, "submission-no-server-time", ids = list(lang, missing), command = COMMAND));
    }
}
