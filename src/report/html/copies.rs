//! Pairs of programs that look alike. The page takes each side's source from its student's part when a pair is
//! opened, so it is never written twice.

use std::collections::{BTreeMap, HashMap};

use askama::Template;

use super::anchors::anchor;
use super::catalogue::Catalogue;
use super::form::{Form, Undo};
use super::source::Listing;
use super::view::View;
use crate::model::{AppliedOverride, Match, MatchSide, Subject};

/// Pairs grow with the square of the class.
const MOST_PAIRS: usize = 500;

#[derive(Template)]
#[template(path = "copies.html")]
pub struct Copies<'a> {
    t: Catalogue,
    pairs: Vec<Pair<'a>>,
    left_out: Option<String>,
    samples: Vec<Listing<'a>>,
}

struct Pair<'a> {
    anchor: String,
    percent: f64,
    sides: [Side<'a>; 2],
    /// Why it is no copy.
    dismissal: Option<&'a str>,
    form: Option<Form<'a>>,
    undo: Option<Undo>,
}

pub fn pair_anchor(pair: &Match) -> String {
    format!("pair-{}", crate::report::text::digest(&format!("{}\n{}", pair.left.id, pair.right.id)))
}

struct Side<'a> {
    id: &'a str,
    file: &'a str,
    is_sample: bool,
    /// The part of the page that holds the source, and the source's anchor in it.
    holder: String,
    listing: String,
    /// Such as `3-9, 12-40`.
    lines: String,
}

impl<'a> Copies<'a> {
    pub fn new(view: &'a View) -> Self {
        let (t, results) = (view.t, view.results);
        let by_id: HashMap<&str, _> = results.submissions.iter().map(|s| (s.id.as_str(), s)).collect();
        let mut samples: Vec<Listing> = Vec::new();
        let mut side = |side: &'a MatchSide| {
            let (holder, listing) = if let Some(text) = &side.sample {
                let index = samples.iter().position(|sample| sample.text == text).unwrap_or(samples.len());
                let anchor = format!("sample-{index}");
                if index == samples.len() {
                    samples.push(Listing {
                        t,
                        anchor: anchor.clone(),
                        path: &side.file,
                        text,
                        findings: BTreeMap::new(),
                    });
                }
                (anchor.clone(), anchor)
            } else {
                let sources = by_id.get(side.id.as_str()).map_or(&[][..], |submission| &submission.sources);
                let index = sources.iter().position(|source| source.path == side.file).unwrap_or(sources.len());
                (anchor(&side.id), format!("{}-f{index}", anchor(&side.id)))
            };
            let lines: Vec<String> = side.lines.iter().map(|(first, last)| format!("{first}-{last}")).collect();
            Side {
                id: &side.id,
                file: &side.file,
                is_sample: side.sample.is_some(),
                holder,
                listing,
                lines: lines.join(", "),
            }
        };
        let dismissed = view.file.basis.dismissed.iter().map(|it| (&it.pair, Some(&*it.reason)));
        let mut closest: Vec<_> = results.copies.iter().map(|pair| (pair, None)).chain(dismissed).collect();
        closest.sort_by(|a, b| a.0.closest_first(b.0));
        let pair = |&(pair, dismissal): &(&'a Match, Option<&'a str>)| {
            let shown = |reason: &str| AppliedOverride {
                check: None,
                change: String::new(),
                reason: reason.into(),
                stale: false,
            };
            let subject = Subject::Dismiss(pair.right.id.clone());
            Pair {
                anchor: pair_anchor(pair),
                percent: (pair.share * 100.0).round(),
                sides: [side(&pair.left), side(&pair.right)],
                dismissal,
                form: by_id.get(&*pair.left.id).filter(|_| dismissal.is_none()).and_then(|it| view.pair_form(it, pair)),
                undo: dismissal.and_then(|reason| view.undo(&pair.left.id, &subject, &shown(reason))),
            }
        };
        let pairs = closest.iter().take(MOST_PAIRS).map(pair).collect();
        let rest = closest.len().saturating_sub(MOST_PAIRS);
        Self { t, pairs, left_out: (rest > 0).then(|| say!(t.0, "report-pairs-left-out", count = rest)), samples }
    }
}
