//! The files that a program reads, and the folder that it expects to be started in.
//!
//! Only files that a source names are kept: a class's pictures and documents would not fit in memory.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::candidate::Candidate;
use super::current::Submission;
use super::names;
use super::request::Request;
use super::store::{Entry, Store};

/// What one submission may keep. Both leave most of the scratch folder for what the program writes.
const MOST_BYTES: u64 = 4 << 20;
const MOST_FILES: usize = 100;

/// What a program finds around it. Paths start at the nearest folder that holds all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Folder {
    pub files: BTreeMap<String, Vec<u8>>,
    /// Where the program is started.
    pub working: String,
    /// Where its first file lies.
    pub home: String,
    /// A file that it names and that was handed in, but was not kept.
    pub withheld: Option<String>,
    /// A path that it has to a file of its own, which only Windows would follow.
    pub windows_path: Option<String>,
}

/// The quoted texts of some sources, as possible paths.
struct Mentions<'a> {
    texts: HashSet<&'a str>,
    /// Each name between slashes, and each ending with its dot, in lower case.
    parts: HashSet<String>,
}

impl<'a> Mentions<'a> {
    fn in_sources(sources: impl Iterator<Item = &'a str>) -> Self {
        static QUOTED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#""[^"\n]*"|'[^'\n]*'"#).expect("the pattern is fixed"));
        let quoted = sources.flat_map(|source| QUOTED.find_iter(source)).map(|found| found.as_str());
        let texts: HashSet<&str> = quoted.map(|text| text[1..text.len() - 1].trim_start_matches("./")).collect();
        let names = texts.iter().flat_map(|text| text.split(['/', '\\', '\'', '"']));
        let parts =
            names.flat_map(|name| [name, &name[name.rfind('.').unwrap_or(0)..]]).map(str::to_lowercase).collect();
        Self { texts, parts }
    }

    fn names(&self, path: &str) -> bool {
        self.parts.contains(&names::base(path).to_lowercase())
    }

    /// A name may be put together, as in `f"level{n}.txt"`, or found by listing a folder.
    fn may_mean(&self, path: &str) -> bool {
        let is_of_a_kind = self.parts.contains(&format!(".{}", names::ending(path))) && names::base(path).contains('.');
        let is_listed = path.contains('/') && self.names(names::parent(path));
        self.names(path) || (names::language(path).is_none() && (is_of_a_kind || is_listed))
    }
}

/// Keeps the entries that the submission's code may mean, those that it names first.
pub fn take<S: Store>(submission: &mut Submission, store: &mut S, entries: &[Entry<S::Key>], request: &Request) {
    let sources = submission.files.iter().filter_map(|file| file.text.as_ref());
    let mentions = Mentions::in_sources(sources.map(|text| text.content.as_str()));
    let mut wanted: Vec<_> = entries.iter().filter(|entry| !entry.is_link && mentions.may_mean(&entry.path)).collect();
    wanted.sort_by_key(|entry| (!mentions.names(&entry.path), entry.size));
    for entry in wanted.into_iter().take(MOST_FILES.saturating_sub(submission.data.len())) {
        let kept: u64 = submission.data.values().map(|bytes| bytes.len() as u64).sum();
        let room = request.source_bytes().min(MOST_BYTES.saturating_sub(kept));
        // An archive may hold any path.
        let is_plain = entry.path.split('/').all(|part| !matches!(part, "" | "." | ".."));
        if is_plain && let Some(Ok(bytes)) = (entry.size <= room).then(|| store.read(&entry.key, room)) {
            submission.data.insert(entry.path.clone(), bytes);
        }
    }
}

impl Submission {
    pub fn folder_of(&self, program: &Candidate) -> Folder {
        let mentions = Mentions::in_sources(program.units.iter().map(|unit| unit.source.text.as_str()));
        let data: Vec<(&String, &Vec<u8>)> = self.data.iter().filter(|(path, _)| mentions.may_mean(path)).collect();
        let home = program.units.first().map_or("", |unit| names::parent(&unit.source.path));
        let holds = |folder: &str, path: &str| names::inside(folder, path).is_some();
        let upwards =
            || std::iter::successors(Some(home), |folder| (!folder.is_empty()).then(|| names::parent(folder)));
        let reached_from = |folder: &&str| {
            let reached = |path: &str| mentions.texts.contains(path) || mentions.texts.contains(names::parent(path));
            data.iter().filter_map(|(path, _)| names::inside(folder, path)).filter(|path| reached(path)).count()
        };
        // An editor starts a program at the top of its project, and a terminal beside it.
        let working = upwards().min_by_key(|folder| std::cmp::Reverse(reached_from(folder))).unwrap_or_default();
        let paths = || data.iter().map(|(path, _)| *path).chain(program.units.iter().map(|unit| &unit.source.path));
        let top = upwards().find(|folder| paths().all(|path| holds(folder, path))).unwrap_or_default();
        let from_top = |path: &str| names::inside(top, path).unwrap_or_default().to_owned();
        let is_withheld = |path: &&String| mentions.names(path) && !self.data.contains_key(*path);
        let unread = self.files.iter().filter(|file| file.text.is_none()).map(|file| &file.path);
        Folder {
            files: data.iter().map(|(path, bytes)| (from_top(path), (*bytes).clone())).collect(),
            working: from_top(working),
            home: from_top(home),
            withheld: { unread }.find(is_withheld).map(|path| names::base(path).to_owned()),
            windows_path: mentions.texts.iter().filter(|text| needs_windows(text, &data)).min().map(|&it| it.into()),
        }
    }
}

/// It starts with a drive, or reaches a file with a backslash or with other capitals.
fn needs_windows(text: &str, data: &[(&String, &Vec<u8>)]) -> bool {
    let name = text.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_there = |same: &dyn Fn(&str) -> bool| data.iter().any(|(path, _)| same(names::base(path)));
    let has_drive =
        matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..]) && name.contains('.');
    let is_spelt_apart = text.contains('\\') || !is_there(&|other| other == name);
    has_drive || (name.contains('.') && is_spelt_apart && is_there(&|other| other.eq_ignore_ascii_case(name)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Language, Source};

    fn folder(text: &str, data: &[&str]) -> Folder {
        let source = Source { path: "work/src/main.py".into(), language: Language::Python, text: text.into() };
        let mut submission = Submission::with_sources("s01", &[source]);
        submission.data = data.iter().map(|&path| (path.to_owned(), Vec::new())).collect();
        submission.folder_of(&submission.programs(&Language::ALL)[0])
    }

    #[test]
    fn a_program_is_started_where_its_paths_lead_to_its_files() {
        for (path, working) in [("logo.txt", ""), ("../logo.txt", "src")] {
            let found = folder(&format!("open('{path}')"), &["work/logo.txt", "work/photo.png"]);
            assert_eq!((&*found.working, &*found.home), (working, "src"));
            assert_eq!(found.files.keys().collect::<Vec<_>>(), ["logo.txt"]);
        }
    }

    #[test]
    fn a_path_that_only_windows_follows_is_noticed() {
        for (path, is_for_windows) in
            [("LOGO.txt", true), (r"art\\logo.txt", true), ("C:/Users/x/a.txt", true), ("art/logo.txt", false)]
        {
            let found = folder(&format!("open('{path}')"), &["work/src/art/logo.txt"]);
            assert_eq!(found.windows_path.is_some(), is_for_windows, "{path}");
        }
    }
}
