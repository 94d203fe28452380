//! What an output folder already holds, and keeping it where new results are not simply a newer version of it.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::Error;
use super::files::{EARLIER_FOLDER, FEEDBACK_FOLDER, GRADES_FILE, OVERRIDES_FILE, REPORT_FILE, RESULTS_FILE};
use super::gradebook::{Dialect, Options, plain};
use super::read::read_file;
use super::staging::untouched;
use crate::messages::some;
use crate::model::{Results, ResultsFile, RubricInfo, printable};

/// Our report's title ends so.
const SIGNATURE: &str = " · corrige</title>";
const SIGNATURE_WITHIN: u64 = 4096;

pub struct Earlier {
    folder: PathBuf,
    results: Option<Results>,
}

impl Earlier {
    pub fn in_folder(folder: &Path) -> Self {
        let results = folder.is_dir().then(|| read_file(folder).ok()).flatten().map(|file| file.results);
        Self { folder: folder.to_owned(), results }
    }

    /// The id of the earlier rubric, unless `rubric` is that one or a revision of it.
    pub fn other_assignment(&self, rubric: &RubricInfo) -> Option<&str> {
        let earlier = &self.results.as_ref()?.rubric;
        let checks = |rubric: &RubricInfo| rubric.checks.iter().map(|check| check.id.clone()).collect::<Vec<_>>();
        // A rubric that was copied to make the next one may still have its id.
        let is_rewritten = earlier.title != rubric.title && checks(earlier) != checks(rubric);
        (earlier.id != rubric.id || is_rewritten).then_some(&earlier.id)
    }

    /// Copies the folder's results to a subfolder, if `new` would lose something of them, and says why.
    pub fn keep_if_needed(&self, new: &ResultsFile) -> Result<Option<String>, Error> {
        let (reasons, lang) = (self.reasons(&new.results), new.results.language);
        if reasons.is_empty() {
            return Ok(None);
        }
        let mut places = (1..).map(|number| self.folder.join(EARLIER_FOLDER).join(number.to_string()));
        let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
        self.copy_to(&place).map_err(|error| untouched(&place, &error))?;
        let mut sentences = reasons;
        sentences.push(say!(lang, "earlier-kept", folder = place.display().to_string()));
        let overrides = self.folder.join(OVERRIDES_FILE);
        if self.other_assignment(&new.results.rubric).is_some() && overrides.is_file() {
            fs::remove_file(&overrides).map_err(|error| untouched(&overrides, &error))?;
            sentences.push(say!(lang, "earlier-overrides-moved"));
        }
        Ok(Some(sentences.join(" ")))
    }

    fn reasons(&self, new: &Results) -> Vec<String> {
        let lang = new.language;
        let foreign = self.foreign_files();
        let mut reasons =
            Vec::from_iter((!foreign.is_empty()).then(|| say!(lang, "earlier-foreign", files = some(lang, foreign))));
        let Some(old) = &self.results else { return reasons };
        if let Some(id) = self.other_assignment(&new.rubric) {
            reasons.push(say!(lang, "earlier-other-assignment", id = printable(id)));
            return reasons;
        }
        reasons.extend((old.rubric.hash != new.rubric.hash).then(|| say!(lang, "earlier-other-rubric")));
        let ids: std::collections::HashSet<&String> = new.submissions.iter().map(|submission| &submission.id).collect();
        let gone: Vec<&String> = old.submissions.iter().map(|it| &it.id).filter(|id| !ids.contains(id)).collect();
        reasons.extend((!gone.is_empty()).then(|| say!(lang, "earlier-larger-class", ids = some(lang, gone))));
        let dropped = old.deadline.filter(|_| old.deadline != new.deadline);
        reasons.extend(dropped.map(|deadline| say!(lang, "earlier-other-deadline", deadline = deadline.to_string())));
        reasons
    }

    /// Those with the names of ours that we did not write, or that someone has edited.
    fn foreign_files(&self) -> Vec<&'static str> {
        let is_ours = |name: &str| -> Option<bool> {
            let path = self.folder.join(name);
            Some(match name {
                REPORT_FILE => {
                    let mut start = Vec::new();
                    fs::File::open(path).ok()?.take(SIGNATURE_WITHIN).read_to_end(&mut start).ok()?;
                    String::from_utf8_lossy(&start).contains(SIGNATURE)
                }
                GRADES_FILE => {
                    let written = plain(self.results.as_ref()?, &Options::default(), Dialect::Comma).ok()?;
                    fs::read(path).ok()? == written.contents.as_bytes()
                }
                _ => self.results.is_some(),
            })
        };
        let is_foreign = |name: &&str| self.folder.join(name).is_file() && is_ours(name) != Some(true);
        [RESULTS_FILE, GRADES_FILE, REPORT_FILE].into_iter().filter(is_foreign).collect()
    }

    fn copy_to(&self, place: &Path) -> io::Result<()> {
        let pages = fs::read_dir(self.folder.join(FEEDBACK_FOLDER)).into_iter().flatten().flatten();
        let pages = pages.map(|page| Path::new(FEEDBACK_FOLDER).join(page.file_name()));
        let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "html"));
        let names =
            [RESULTS_FILE, GRADES_FILE, REPORT_FILE, OVERRIDES_FILE].map(PathBuf::from).into_iter().chain(pages);
        for name in names.filter(|name| self.folder.join(name).is_file()) {
            let copy = place.join(&name);
            fs::create_dir_all(copy.parent().unwrap_or(place))?;
            fs::copy(self.folder.join(name), copy)?;
        }
        Ok(())
    }
}
