//! Whether a program words several cases differently, and the right way round.

use std::collections::{BTreeMap, BTreeSet};

use super::sample::Sample;
use crate::check::game::lab::digest;
use crate::rubric::game::{Case, Moment};
use crate::screen::wording;

pub enum Confusion<'s, 'a> {
    /// Two screens of different cases read the same.
    Alike(&'s Sample<'a>, &'s Sample<'a>),
    /// A case is told in the words of this other one.
    Swapped(&'s Sample<'a>, usize),
    /// The cases differ, in words that the rubric does not know.
    Unknown(&'s Sample<'a>),
}

/// A sample's value is the number of its case. At the end, only lines that no earlier turn prints are an announcement.
pub fn confusion<'s, 'a>(
    samples: &'s [Sample<'a>],
    cases: &[Case],
    at: Moment,
    earlier: &BTreeSet<u64>,
    went_differently: impl Fn(&Sample, &Sample) -> bool,
) -> Option<Confusion<'s, 'a>> {
    let lines = |sample: &'s Sample<'a>| -> Vec<(u64, &'s str)> {
        let all = sample.step().screen.raw().lines().map(|line| (digest(&wording(line)), line));
        all.filter(|(shape, line)| !wording(line).is_empty() && (at != Moment::End || !earlier.contains(shape)))
            .collect()
    };
    let has_words = cases.iter().any(|case| !case.words.is_empty());
    let mut first_with: BTreeMap<u64, &Sample> = BTreeMap::new();
    let mut cases_of_line: BTreeMap<u64, BTreeSet<usize>> = BTreeMap::new();
    for sample in samples {
        let lines = lines(sample);
        // Where no words are asked for, a number that changes tells the case too.
        let text = match at == Moment::End || has_words {
            true => digest(&lines.iter().map(|(shape, _)| shape).collect::<Vec<_>>()),
            false => digest(&sample.step().screen.raw()),
        };
        let first = *first_with.entry(text).or_insert(sample);
        if first.value != sample.value && went_differently(first, sample) {
            return Some(Confusion::Alike(first, sample));
        }
        for (shape, _) in lines {
            cases_of_line.entry(shape).or_default().insert(sample.value as usize);
        }
    }
    let mut is_named = vec![false; cases.len()];
    let mut swapped = None;
    for sample in samples.iter().filter(|_| has_words) {
        let own_lines = lines(sample).into_iter().filter(|(shape, _)| cases_of_line[shape].len() == 1);
        let own = crate::model::fold(&own_lines.map(|(_, line)| line).collect::<Vec<_>>().join("\n"));
        match meant(&own, cases) {
            Some(case) if case == sample.value as usize => is_named[case] = true,
            Some(case) => drop(swapped.get_or_insert(Confusion::Swapped(sample, case))),
            None => {}
        }
    }
    // One case that is named rightly orients two.
    let met: BTreeSet<usize> = samples.iter().map(|sample| sample.value as usize).collect();
    let unnamed = met.iter().filter(|&&case| !is_named[case] && !cases[case].words.is_empty()).count();
    let is_oriented = is_named.contains(&true) && unnamed <= 1;
    match swapped {
        Some(Confusion::Swapped(sample, _)) if is_named.contains(&true) && met.len() == 2 => {
            Some(Confusion::Unknown(sample))
        }
        None if has_words && !is_oriented && unnamed > 0 => {
            samples.iter().find(|it| !is_named[it.value as usize]).map(Confusion::Unknown)
        }
        swapped => swapped,
    }
}

/// The one case whose words a text has. Words inside a longer phrase of another case do not count.
fn meant(text: &str, cases: &[Case]) -> Option<usize> {
    let found: Vec<(usize, std::ops::Range<usize>)> = cases
        .iter()
        .enumerate()
        .flat_map(|(index, case)| case.words.spans(text).map(move |span| (index, span)))
        .collect();
    let overlaps = |a: &std::ops::Range<usize>, b: &std::ops::Range<usize>| a.start < b.end && b.start < a.end;
    let stands = |(case, span): &&(usize, std::ops::Range<usize>)| {
        !found.iter().any(|(other, wider)| other != case && overlaps(span, wider) && wider.len() > span.len())
    };
    let named: BTreeSet<usize> = found.iter().filter(stands).map(|(case, _)| *case).collect();
    named.first().copied().filter(|_| named.len() == 1)
}
