//! What GitHub's event payload says of a pull request. Any field may be missing.

use std::path::Path;

use jiff::Timestamp;
use serde::Deserialize;

use crate::cli::exit::Refusal;
use crate::model::printable;

#[derive(Debug, Default, Deserialize)]
#[serde(expecting = "an event payload")]
pub struct Event {
    action: Option<String>,
    number: Option<u64>,
    pull_request: Option<PullRequest>,
}

#[derive(Debug, Deserialize)]
struct PullRequest {
    number: Option<u64>,
    created_at: Option<Timestamp>,
    updated_at: Option<Timestamp>,
    head: Option<Head>,
    user: Option<User>,
}

#[derive(Debug, Deserialize)]
struct Head {
    sha: Option<String>,
}

#[derive(Debug, Deserialize)]
struct User {
    login: Option<String>,
}

impl Event {
    pub fn read(file: &Path) -> Result<Self, Refusal> {
        let fail = |cause: &dyn std::fmt::Display| {
            Refusal(format!("cannot read the event in {}: {cause}; give GitHub's JSON payload", file.display()))
        };
        let bytes = std::fs::read(file).map_err(|cause| fail(&cause))?;
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|cause| fail(&cause))
    }

    pub fn number(&self) -> Option<u64> {
        self.pull_request.as_ref().and_then(|pull| pull.number).or(self.number)
    }

    pub fn opened(&self) -> Option<Timestamp> {
        self.pull_request.as_ref()?.created_at
    }

    /// When the event itself happened. It makes nobody late: a comment or a merge from upstream moves it.
    pub fn time(&self) -> Option<Timestamp> {
        self.pull_request.as_ref()?.updated_at.max(self.opened())
    }

    pub fn pushed(&self) -> Option<Timestamp> {
        self.time().filter(|_| self.action.as_deref() == Some("synchronize"))
    }

    pub fn head(&self) -> Option<&str> {
        self.pull_request.as_ref()?.head.as_ref()?.sha.as_deref()
    }

    pub fn login(&self) -> Option<String> {
        self.pull_request.as_ref()?.user.as_ref()?.login.as_deref().map(printable)
    }
}
