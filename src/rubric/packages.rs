//! The libraries that students may use besides the standard one.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::lines::Lines;
use crate::model::Language;

const PYTHON_ENDINGS: [&str; 3] = [".py", ".whl", ".zip"];
const JAVA_ENDING: &str = ".jar";

/// The libraries that students may use besides the standard one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Packages {
    /// Installed packages as pip names them, such as `emoji` or `emoji==2.14.0`; or .py, .whl and .zip files.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub python: Lines,
    /// The paths of .jar files.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub java: Lines,
}

impl Packages {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Those that pip installs. They are safe to write in a command.
    pub fn requirements(&self) -> Vec<&str> {
        self.python.iter().map(String::as_str).filter(|it| !is_a_file(Language::Python, it)).collect()
    }

    /// The paths of those that lie beside the rubric, each with its key.
    pub fn files(&self, language: Language) -> Vec<(String, &str)> {
        let (key, entries) = match language {
            Language::Python => ("python", &self.python),
            Language::Java => ("java", &self.java),
        };
        let files = entries.iter().enumerate().filter(|(_, entry)| is_a_file(language, entry));
        files.map(|(index, path)| (format!("packages.{key}.{index}"), path.as_str())).collect()
    }

    pub(super) fn validate(&self) -> Result<(), Flaw> {
        static REQUIREMENT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("^[A-Za-z0-9][A-Za-z0-9._-]*(==[A-Za-z0-9.]+)?$").expect("the pattern is fixed")
        });
        let is_sound = |entry: &String| is_a_file(Language::Python, entry) || REQUIREMENT.is_match(entry);
        if let Some(index) = self.python.iter().position(|entry| !is_sound(entry)) {
            return Err(Flaw::new(format!("packages.python.{index}"), "this is not a package")
                .help("write `name` or `name==1.2`, as pip does, or the path of a .py, .whl or .zip file"));
        }
        match self.java.iter().position(|entry| !is_a_file(Language::Java, entry)) {
            Some(index) => Err(Flaw::new(format!("packages.java.{index}"), "this is not a .jar file")
                .help("put the jar beside the rubric, and write its path")),
            None => Ok(()),
        }
    }
}

fn is_a_file(language: Language, entry: &str) -> bool {
    match language {
        Language::Python => PYTHON_ENDINGS.iter().any(|ending| entry.ends_with(ending)),
        Language::Java => entry.ends_with(JAVA_ENDING),
    }
}
