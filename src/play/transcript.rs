//! The record of a play, and the evidence made from it.

use crate::model::{Evidence, Lang, Step, printable};
use crate::runtime::{Draw, End, Place, Range, Site};
use crate::screen::{clip, timeless};

/// What evidence keeps of one exchange, so that a flood does not fill the results.
const KEPT_BYTES: usize = 6000;
pub const KEPT_DRAWS: usize = 150;
/// Stands in evidence for output that was left out.
pub const OMITTED: &str = "\n[…]\n";
pub const LONGEST_ERROR: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Play {
    pub exchanges: Vec<Exchange>,
    /// `None` if the play was left while the program waited for input.
    pub end: Option<End>,
}

/// What happened up to one read, or up to the end.
#[derive(Clone, Debug, Default)]
pub struct Exchange {
    pub output: String,
    pub draws: Vec<Drawn>,
    pub fixed_seed: Option<Place>,
    pub read: Option<Site>,
    pub input: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Drawn {
    pub draw: Draw,
    pub share: f64,
    /// How much of the exchange's output came before it.
    pub at: usize,
}

impl Drawn {
    pub(crate) fn step(&self) -> Step {
        let (outcomes, text) = match self.draw.range {
            Range::Unit => (None, format!("random() = {:.4}", self.share)),
            Range::Integers { low, count } => {
                let (low, offset) = (i128::from(low), (self.share * count as f64) as i128);
                (Some(count), format!("random({low}..{}) = {}", low + i128::from(count) - 1, low + offset))
            }
        };
        Step::Draw { share: self.share, outcomes, text, line: self.draw.line }
    }
}

impl Play {
    /// The site of the read that the program is waiting at.
    pub fn waiting(&self) -> Option<Site> {
        self.exchanges.last().filter(|last| last.input.is_none()).and_then(|last| last.read)
    }

    pub fn last_output(&self) -> &str {
        self.exchanges.last().map_or("", |last| &last.output)
    }

    /// The first `exchanges` exchanges, up to the read that ends the last of them.
    pub fn steps(&self, exchanges: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        for (index, exchange) in self.exchanges.iter().enumerate().take(exchanges) {
            let kept = clip(&exchange.output, KEPT_BYTES);
            let mut from = 0;
            let mut print_up_to = |to: usize, steps: &mut Vec<Step>| {
                let to = to.min(kept.len());
                let text = printable(kept.get(from..to).unwrap_or_default());
                from = to;
                steps.extend((!text.is_empty()).then_some(Step::Output { text }));
            };
            for drawn in exchange.draws.iter().take(KEPT_DRAWS) {
                print_up_to(drawn.at, &mut steps);
                steps.push(drawn.step());
            }
            print_up_to(kept.len(), &mut steps);
            if kept.len() < exchange.output.len() {
                steps.push(Step::Output { text: OMITTED.into() });
            }
            if let (Some(input), true) = (&exchange.input, index + 1 < exchanges) {
                steps.push(Step::Input { text: input.clone() });
            }
        }
        steps
    }

    /// The first `exchanges` exchanges as evidence, and the student's line if the program broke there.
    pub fn evidence(&self, exchanges: usize, expected: String, seen: String) -> Vec<Evidence> {
        let broken_at = match self.end.as_ref().filter(|_| exchanges >= self.exchanges.len()) {
            Some(End::Crashed { error, place: Some(place) }) => Some((place, printable(clip(error, LONGEST_ERROR)))),
            Some(End::Looping { place: Some(place) }) => Some((place, seen.clone())),
            _ => None,
        };
        let source =
            broken_at.map(|(place, message)| Evidence::Source { file: place.file.clone(), line: place.line, message });
        let play = Evidence::Play { steps: self.steps(exchanges), expected, seen, picture: None };
        std::iter::once(play).chain(source).collect()
    }

    /// Whether this play printed what `steps` did.
    pub fn repeats(&self, steps: &[Step]) -> bool {
        let then = steps.iter().filter_map(|step| if let Step::Output { text } = step { Some(&**text) } else { None });
        let now: String = self.exchanges.iter().map(|exchange| printable(&exchange.output)).collect();
        let (now, then) = (timeless(&now).into_owned(), timeless(&then.collect::<String>()).into_owned());
        // A program that never stops is cut short at no fixed place.
        let endless = matches!(self.end, Some(End::Looping { .. } | End::Flooding | End::OutOfMemory));
        endless || matches_with_omissions(&now, &then)
    }
}

fn matches_with_omissions(whole: &str, abridged: &str) -> bool {
    let Some((first, rest)) = abridged.split_once(OMITTED) else { return whole == abridged };
    // A cut may fall inside an escape sequence or a time of day, so a line that it broke is not compared.
    let whole_lines = |piece: &'_ str| piece.rfind('\n').map_or(0, |end| end + 1);
    let after_first = whole.strip_prefix(&first[..whole_lines(first)]);
    let find = |left: Option<&'_ str>, piece: &str| left?.find(&piece[..whole_lines(piece)]);
    let mut left = after_first;
    for piece in rest.split(OMITTED) {
        left = find(left, piece).and_then(|at| left?.get(at + whole_lines(piece)..));
    }
    left.is_some()
}

/// How the program ended, as a sentence.
pub fn describe_end(end: &End, lang: Lang) -> String {
    match end {
        End::Exited => say!(lang, "end-exited"),
        End::Crashed { error, place } => {
            let error = printable(clip(error, LONGEST_ERROR));
            match place {
                Some(place) => say!(lang, "end-crashed-at", line = place.line, error = error),
                None => say!(lang, "end-crashed", error = error),
            }
        }
        End::Looping { .. } => say!(lang, "end-looping"),
        End::Flooding => say!(lang, "end-flooding"),
        End::OutOfMemory => say!(lang, "end-out-of-memory"),
        End::Stalled => say!(lang, "end-stalled"),
        End::Tampered => say!(lang, "end-tampered"),
    }
}
