//! Which of a student's programs are this assignment's.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::lines::Lines;
use crate::model::{Spacing, fold, phrase_places, spaced_words};

/// Which programs are this assignment's, where a student's folder holds many. A file must fit every key that is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Assignment {
    /// Folders or paths, at any depth, such as `week3` or `lab*/src`.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub paths: Lines,
    /// File names, such as `Snail*.java`.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub files: Lines,
    /// Words in the source or in the file's name, also as part of a name such as `snailDepth`.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub words: Lines,
}

/// An [`Assignment`], ready to be tried on many files.
pub struct Recogniser {
    paths: GlobSet,
    files: GlobSet,
    words: Vec<String>,
}

impl Assignment {
    /// A loaded rubric gives no flaw.
    pub fn recogniser(&self) -> Result<Recogniser, Flaw> {
        if *self == Self::default() {
            return Err(Flaw::new("", "`assignment` needs `paths`, `files` or `words`"));
        }
        if let Some(index) = self.words.iter().position(|word| !word.contains(char::is_alphanumeric)) {
            return Err(Flaw::new(format!("words.{index}"), "a word needs a letter or a digit"));
        }
        let word = |word: &String| spaced_words(word) + if word.ends_with('*') { "*" } else { "" };
        Ok(Recogniser {
            paths: globs("paths", &self.paths, &["", "/**"])?,
            files: globs("files", &self.files, &[""])?,
            words: self.words.iter().map(word).collect(),
        })
    }
}

fn globs(key: &str, patterns: &[String], endings: &[&str]) -> Result<GlobSet, Flaw> {
    let mut set = GlobSetBuilder::new();
    for (index, written) in patterns.iter().enumerate() {
        let pattern = fold(written).replace('\\', "/");
        let pattern = pattern.trim().trim_start_matches("./").trim_matches('/');
        let flaw = |why: String| Flaw::new(format!("{key}.{index}"), format!("`{written}` is not a pattern: {why}"));
        if pattern.is_empty() {
            return Err(flaw("it is empty".into()));
        }
        for ending in endings {
            let glob = GlobBuilder::new(&format!("**/{pattern}{ending}")).literal_separator(true).build();
            set.add(glob.map_err(|error| flaw(error.kind().to_string()))?);
        }
    }
    set.build().map_err(|error| Flaw::new(key, error.to_string()))
}

impl Recogniser {
    /// `text` is empty for a file that was not read.
    pub fn fits(&self, path: &str, text: &str) -> bool {
        let is_in = |set: &GlobSet| set.is_empty() || set.is_match(fold(path));
        let has_word = |text: &str| {
            let text = spaced_words(text);
            self.words.iter().any(|word| phrase_places(&text, word, Spacing::Exact).next().is_some())
        };
        let name = path.rsplit('/').next().unwrap_or(path);
        is_in(&self.paths) && is_in(&self.files) && (self.words.is_empty() || has_word(name) || has_word(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_must_fit_every_key_and_one_value_of_each() {
        let lines = |items: &[&str]| Lines(items.iter().map(|&item| item.into()).collect());
        let (paths, files, words) = (lines(&["lab3", "week*/src"]), lines(&["*.java"]), lines(&["snail*", "well"]));
        let wanted = Assignment { paths, files, words }.recogniser().unwrap();
        for (path, text, fits) in [
            ("work/s01/Lab3/deep/A.java", "int theSnailsDepth;", true),
            ("s01/week2/src/WELL_2.java", "", true),
            ("s01/lab3/A.java", "// farewell", false),
            ("s01/lab30/A.java", "snail", false),
            ("s01/lab3/a.py", "snail", false),
        ] {
            assert_eq!(wanted.fits(path, text), fits, "{path}");
        }
    }
}
