//! The downloads of Moodle and Canvas, zipped or unpacked, which name the student in each file's path.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::current::Submission;
use super::forks::StudentFolder;
use super::request::Request;
use super::store::{Entry, Store};
use super::{intake, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Canvas,
}

/// What a path in a download says.
struct Upload<'a> {
    name: &'a str,
    id: &'a str,
    late: bool,
    /// Canvas's number for the file.
    attachment: Option<u64>,
    /// The student's own path; none for text typed into the site.
    path: Option<&'a str>,
}

impl Platform {
    /// The platform whose names most of the top-level entries have.
    pub fn of<Key>(entries: &[Entry<Key>]) -> Option<Self> {
        let tops: BTreeSet<&str> = entries.iter().filter_map(|entry| entry.path.split_inclusive('/').next()).collect();
        [Self::Moodle, Self::Canvas].into_iter().find(|platform| {
            let usual = platform.usual_attachment(entries);
            let uploads: Vec<Upload> = tops.iter().filter_map(|top| platform.read(top, usual)).collect();
            // Loose files such as `name_2030_03_task.py` look like Canvas's, but share their first number.
            let people: BTreeSet<_> = uploads.iter().map(|upload| (upload.id, upload.name)).collect();
            let ids: BTreeSet<_> = people.iter().map(|(id, _)| id).collect();
            uploads.len() * 2 > tops.len() && (*platform == Self::Moodle || ids.len() == people.len())
        })
    }

    /// Canvas leaves a number at the end of a name, so `team_2_103_9002_a.py` is user 103's file 9002, or else user
    /// 2's file 103, called `9002_a.py`. The files of one assignment have numbers of the `usual` size.
    fn read(self, path: &str, usual: Option<u64>) -> Option<Upload<'_>> {
        /// Teams are counted from 1, and users are far more.
        const MOST_TEAMS: u64 = 100;
        let mut readings = self.readings(path);
        let plain = readings.next()?;
        let Some(numbered) = readings.next() else { return Some(plain) };
        let distance = |upload: &Upload| Some((upload.attachment? as f64 / usual? as f64).ln().abs());
        let is_numbered = match distance(&numbered).zip(distance(&plain)) {
            Some((numbered, plain)) => numbered < plain,
            None => {
                let is_a_file = numbered.attachment.is_none() || numbered.attachment > plain.attachment;
                is_a_file && plain.id.parse().is_ok_and(|team: u64| team <= MOST_TEAMS)
            }
        };
        Some(if is_numbered { numbered } else { plain })
    }

    /// The median number of the files whose names can be read in only one way.
    fn usual_attachment<Key>(self, entries: &[Entry<Key>]) -> Option<u64> {
        let sure = entries.iter().filter(|entry| self == Self::Canvas && self.readings(&entry.path).count() == 1);
        let mut numbers: Vec<u64> = sure.filter_map(|entry| self.readings(&entry.path).next()?.attachment).collect();
        numbers.sort_unstable();
        numbers.get(numbers.len() / 2).copied()
    }

    fn readings(self, path: &str) -> impl Iterator<Item = Upload<'_>> {
        static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
            const FILE: &str = r"_(?:(?<attachment>\d+)_(?<path>[^/]+)|(?:text|link)\.html)$";
            [
                r"^(?<name>[^/]*?)_(?:(?<id>\d*)_)?assignsubmission_(?:file_?/?(?<path>.*)|[a-z]+.*)$".to_owned(),
                format!(r"^(?<late>LATE_)?(?<name>anon)_(?<id>[[:alnum:]]{{5}}){FILE}"),
                format!(r"^(?<name>[^/\p{{Lu}} ]*?)_(?<late>LATE_)?(?<id>\d+){FILE}"),
                format!(r"^(?<name>[^/\p{{Lu}} ]*?_\d+)_(?<id>[1-9]\d*){FILE}"),
            ]
            .map(|pattern| Regex::new(&pattern).expect("the pattern is fixed"))
        });
        let patterns = match self {
            Self::Moodle => &PATTERNS[..1],
            Self::Canvas if PATTERNS[1].is_match(path) => &PATTERNS[1..2],
            Self::Canvas => &PATTERNS[2..],
        };
        patterns.iter().filter_map(move |pattern| {
            let found = pattern.captures(path)?;
            let part = |name: &str| found.name(name).map(|part| part.as_str());
            Some(Upload {
                name: part("name")?,
                id: part("id").unwrap_or_default(),
                late: part("late").is_some(),
                attachment: part("attachment").and_then(|number| number.parse().ok()),
                path: part("path"),
            })
        })
    }

    /// The submissions, and the paths that belong to none.
    pub fn gather<S: Store>(
        self,
        store: &mut S,
        entries: Vec<Entry<S::Key>>,
        request: &Request,
    ) -> (Vec<Submission>, Vec<String>) {
        let mut students: BTreeMap<String, StudentFolder<S::Key>> = BTreeMap::new();
        let (mut left_out, usual) = (Vec::new(), self.usual_attachment(&entries));
        for entry in entries {
            let Some(upload) = self.read(&entry.path, usual) else {
                left_out.extend((!names::is_litter(&entry.path)).then_some(entry.path));
                continue;
            };
            let id = format!("{}_{}", upload.name, upload.id).trim_matches('_').to_owned();
            let new = |id: &String| StudentFolder { submission: self.student(id, &upload), entries: Vec::new() };
            let StudentFolder { submission, entries: files } = students.entry(id).or_insert_with_key(new);
            submission.times.marked_late |= upload.late;
            match upload.path {
                Some(path) => files.push(entry.clone().at(path)),
                None if entry.is_folder() => {}
                None => submission.flag_unread(say!(
                    request.lang,
                    "submission-online-text",
                    file = names::base(&entry.path)
                )),
            }
        }
        let read = |StudentFolder { mut submission, entries: mut files }| {
            if self == Self::Canvas {
                restore_names(&mut files);
            }
            submission.notes.dedup();
            intake::take(&mut submission, store, files, request);
            submission
        };
        (students.into_values().map(read).collect(), left_out)
    }

    fn student(self, id: &str, upload: &Upload) -> Submission {
        let mut submission = Submission::named(id);
        let number = Some(upload.id.to_owned()).filter(|id| !id.is_empty());
        match self {
            Self::Moodle => submission.student.moodle_id = number,
            Self::Canvas if upload.name == "anon" => return submission,
            Self::Canvas => submission.student.canvas_id = number,
        }
        submission.known_as(upload.name);
        submission
    }
}

/// Canvas calls a file that is uploaded again `Carrera-1.java`, and after a few times puts a UUID for the number.
fn restore_names<Key>(files: &mut [Entry<Key>]) {
    static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"-(?:(?<count>\d{1,3})|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?<ending>(?:\.\w+)*)$")
            .expect("the pattern is fixed")
    });
    let mut taken: BTreeSet<String> = files.iter().map(|file| file.path.clone()).collect();
    for file in files {
        let Some(suffix) = SUFFIX.captures(&file.path) else { continue };
        // A data file may well be the student's own `level-1.txt`.
        let is_canvas = suffix.name("count").is_none() || names::language(&file.path).is_some();
        let original = SUFFIX.replace(&file.path, "$ending").into_owned();
        if is_canvas && taken.insert(original.clone()) {
            file.path = original;
        }
    }
}

/// Each line is a path in a platform's zip.
#[cfg(any(fuzzing, test))]
pub(crate) fn feed_upload_names(bytes: &[u8]) {
    let entry = |path: &str| Entry { path: path.to_owned(), size: 0, is_link: false, key: () };
    Platform::of(&String::from_utf8_lossy(bytes).lines().map(entry).collect::<Vec<_>>());
}
