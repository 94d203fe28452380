//! Pairs of programs that look alike. The page takes each side's source from its student's part when a pair is
//! opened, so it is never written twice.

use std::collections::{BTreeMap, HashMap};

use askama::Template;

use super::source::Listing;
use super::{Words, anchor};
use crate::model::{Match, MatchSide, Results};

/// Pairs grow with the square of the class.
const MOST_PAIRS: usize = 500;

#[derive(Template)]
#[template(path = "copies.html")]
pub struct Copies<'a> {
    t: Words,
    /// The percentage that matches, and both sides.
    pairs: Vec<(f64, [Side<'a>; 2])>,
    left_out: Option<String>,
    samples: Vec<Listing<'a>>,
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
    pub fn new(results: &'a Results) -> Self {
        let t = Words(results.language);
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
        let mut closest: Vec<&Match> = results.copies.iter().collect();
        closest.sort_by(|a, b| b.share.total_cmp(&a.share));
        let pairs = closest.iter().take(MOST_PAIRS);
        let pairs = pairs.map(|pair| ((pair.share * 100.0).round(), [side(&pair.left), side(&pair.right)])).collect();
        let rest = closest.len().saturating_sub(MOST_PAIRS);
        Self { t, pairs, left_out: (rest > 0).then(|| say!(t.0, "report-pairs-left-out", count = rest)), samples }
    }
}
