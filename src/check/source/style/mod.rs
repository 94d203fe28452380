//! Style as equal parts, each a measured share with the lines that lowered it.

mod comment_lines;
mod comments;
mod count;
mod dead_code;
mod indentation;
mod key_parts;
mod naming;
mod numbers;

use self::count::StyledFile;
use super::remark::{Remark, undecided};
use super::syntax::{File, Node};
use super::variables::Variables;
use crate::model::{Lang, Outcome, Verdict};
use crate::rubric::current::Rubric;
use crate::rubric::{Style, StylePart};
/// Keeps exactly 90 % from rounding to just under it.
const ROUNDING: f64 = 1e-9;

pub fn judge(rubric: &Rubric, style: &Style, counts: bool, files: &[File], lang: Lang) -> Outcome {
    if !files.iter().flat_map(File::nodes).any(|node| does_something(node) && !node.on_broken_row()) {
        return match files.iter().any(|file| file.root().has_error()) {
            true => undecided(say!(lang, "source-style-unreadable")),
            false => Outcome::new(Verdict::Absent, say!(lang, "source-no-code")),
        };
    }
    let units: Vec<StyledFile> = files.iter().map(|file| (file, Variables::of(file))).collect();
    let (mut earned, mut sentences, mut marked) = (0.0, Vec::new(), Vec::new());
    for &part in &style.parts {
        let (share, sentence, remarks) = measure(part, rubric, style, &units, lang);
        earned += if share * 100.0 + ROUNDING >= style.full_at { 1.0 } else { share * 100.0 / style.full_at };
        sentences.push(sentence);
        marked.extend(remarks);
    }
    let share = earned / style.parts.len().max(1) as f64;
    if !counts {
        let notes = marked.into_iter().map(|remark| remark.note(false)).collect();
        return Outcome { notes, ..Outcome::new(Verdict::Pass, sentences.join(" ")) };
    }
    if share < 1.0 {
        sentences.push(say!(lang, "source-style-full-at", percent = style.full_at));
    }
    Outcome::earning(share, sentences.join(" ")).with(marked.into_iter().map(Remark::evidence))
}

/// Declarations, imports and the call of an empty `main` are only the frame of a program.
fn does_something(node: Node) -> bool {
    let is_a_frame = match node.kind() {
        "expression_statement" => {
            node.parts().all(|it| it.is_docstring() || it.kind() == "ellipsis" || it.callee() == Some("main"))
        }
        "if_statement" => node.field_text("condition").contains("__name__"),
        "return_statement" => node.parts().next().is_none(),
        "local_variable_declaration" | "field_declaration" | "constant_declaration" => false,
        kind => {
            ["_declaration", "_definition"].iter().any(|end| kind.ends_with(end))
                || kind.contains("import")
                || matches!(kind, "pass_statement" | "block")
        }
    };
    node.is_statement() && !is_a_frame
}

fn measure(
    part: StylePart,
    rubric: &Rubric,
    style: &Style,
    units: &[StyledFile],
    lang: Lang,
) -> (f64, String, Vec<Remark>) {
    let percent = |share: f64| (share * 100.0 + ROUNDING).floor();
    let (name, measure) = match part {
        StylePart::Indentation => ("indentation", indentation::measure(units, lang)),
        StylePart::Naming => ("naming", naming::measure(units, rubric.numbered_names(), lang)),
        StylePart::Comments => ("comments", comments::measure(units, &style.topics, lang)),
        StylePart::Order => {
            let live = dead_code::measure(units, lang);
            let named = rubric.rule_numbers().map(|rules| numbers::measure(units, &rules, lang));
            match named.filter(|named| named.total > 0) {
                None => ("order", live),
                Some(named) => {
                    let share = f64::midpoint(live.share(), named.share());
                    let sentence = say!(
                        lang,
                        "source-style-order",
                        percent = percent(share),
                        good = live.good(),
                        total = live.total,
                        named = named.good(),
                        numbers = named.total,
                    );
                    return (share, sentence, live.marked.into_iter().chain(named.marked).collect());
                }
            }
        }
    };
    let share = measure.share();
    let (good, total) = (measure.good(), measure.total);
    let sentence = say!(lang, "source-style-part", part = name, percent = percent(share), good = good, total = total);
    (share, sentence, measure.marked)
}
