//! How a play starts and how its input ends, and the way that evidence keeps both.
//!
//! Format 1 has only output, input and draws. No typed line holds a control character, so these two are inputs that
//! begin with one.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::digest::hex_digest;

/// The character that Ctrl+D types.
pub const END_OF_INPUT: &str = "\u{4}";
const START_MARK: char = '\u{2}';
/// A longer file is left out of the evidence, which every student's results would repeat.
const LONGEST_KEPT_TEXT: usize = 8 << 10;

/// What a program is given besides its input, and what is looked at besides its output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<(String, Content)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub today: Option<Date>,
    /// Its functions are called, and its main program is not run.
    pub calls: bool,
    /// What is judged besides the screen, and so has to be in the evidence: the exit status, and these files.
    pub shows_status: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shown_files: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    Text(String),
    /// That of an [`Attachment`].
    Digest(String),
}

/// A file from beside a rubric: data for a script, or a library.
#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    /// Its path, as the rubric writes it.
    pub path: String,
    pub digest: String,
    pub bytes: Arc<[u8]>,
}

/// What the text of an input step stands for.
pub enum Input<'a> {
    Start(Start),
    Line(&'a str),
    End,
}

impl<'a> Input<'a> {
    pub fn of(text: &'a str) -> Self {
        match text.strip_prefix(START_MARK).and_then(|json| serde_json::from_str(json).ok()) {
            Some(start) => Self::Start(start),
            None if text == END_OF_INPUT => Self::End,
            None => Self::Line(text),
        }
    }
}

impl Start {
    /// None for the usual start, of which evidence says nothing.
    pub fn as_input(&self) -> Option<String> {
        (*self != Self::default()).then(|| format!("{START_MARK}{}", serde_json::to_string(self).unwrap_or_default()))
    }
}

impl Attachment {
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        let digest = hex_digest(&bytes)[..32].to_owned();
        Self { path: path.to_owned(), digest, bytes: bytes.into() }
    }

    pub fn content(&self) -> Content {
        match str::from_utf8(&self.bytes) {
            Ok(text) if text.len() <= LONGEST_KEPT_TEXT => Content::Text(text.to_owned()),
            _ => Content::Digest(self.digest.clone()),
        }
    }
}

impl Content {
    pub fn bytes<'a>(&'a self, attachments: &'a [Attachment]) -> Option<&'a [u8]> {
        match self {
            Self::Text(text) => Some(text.as_bytes()),
            Self::Digest(digest) => attachments.iter().find(|it| it.digest == *digest).map(|it| &*it.bytes),
        }
    }
}
