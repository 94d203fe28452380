//! Whether the program compiles as it was delivered.

use crate::model::{Evidence, Lang, Outcome, Verdict, printable};
use crate::runtime::CompileError;
use crate::screen::clip;
use crate::submission::{Repair, RepairKind};

/// Later errors are mostly echoes of the first ones.
const SHOWN_ERRORS: usize = 5;
const LONGEST_ERROR: usize = 500;

/// `errors` is `None` if the program compiled, after its repairs.
pub fn judge(repairs: &[Repair], errors: Option<&[CompileError]>, lang: Lang) -> Outcome {
    let repaired = repairs.iter().map(|repair| (repair, describe(repair, lang)));
    let (mut sentences, mut evidence): (Vec<String>, Vec<Evidence>) = repaired
        .map(|(repair, message)| (message.clone(), Evidence::Source { file: repair.file.clone(), line: 1, message }))
        .unzip();
    match errors {
        None if repairs.is_empty() => return Outcome::new(Verdict::Pass, say!(lang, "builds-pass")),
        None => sentences.push(say!(lang, "builds-repaired")),
        Some(errors) => {
            let text = |error: &CompileError| printable(clip(error.message.trim(), LONGEST_ERROR));
            let first = errors.first().map(text).unwrap_or_default();
            let first = first.lines().next().unwrap_or_default().trim_end_matches('.');
            let summary = match errors.first().and_then(|error| error.place.as_ref()) {
                Some(place) => say!(lang, "builds-broken-at", line = place.line, error = first),
                None => say!(lang, "builds-broken", error = first),
            };
            sentences.insert(0, summary);
            let placed = errors.iter().filter_map(|error| {
                let place = error.place.as_ref()?;
                Some(Evidence::Source { file: place.file.clone(), line: place.line, message: text(error) })
            });
            evidence.splice(..0, placed.take(SHOWN_ERRORS));
        }
    }
    Outcome::new(Verdict::Fail, sentences.join(" ")).with(evidence)
}

fn describe(repair: &Repair, lang: Lang) -> String {
    let file = printable(repair.file.rsplit('/').next().unwrap_or_default());
    match &repair.kind {
        RepairKind::Extension { name } => say!(lang, "builds-extension", file = file, name = printable(name)),
        RepairKind::ClassName { name } => say!(lang, "builds-class-name", file = file, name = printable(name)),
        RepairKind::Markdown => say!(lang, "builds-markdown", file = file),
        RepairKind::Encoding { encoding } => say!(lang, "builds-encoding", file = file, encoding = encoding),
    }
}
