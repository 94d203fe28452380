use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    Java,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Python, Self::Java];
}

/// One source file, decoded, with `\n` line ends and the line numbers of the delivered file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Where it was delivered, relative to the submission (or its repository), with `/` between folders.
    pub path: String,
    pub language: Language,
    pub text: String,
}
