//! Source rules, style and copies, through the library. Code that must trigger is paired with code that must not.

mod comments;
mod copies;
mod forbidden;
mod hostile;
mod indentation;
mod naming;
mod order;
mod rules;
mod validation;

use corrige::check::source::judge;
use corrige::model::{Evidence, Lang, Language, Outcome, Source};
use corrige::rubric::{self, Check, Rubric, StylePart};

fn python(text: &str) -> Source {
    Source { path: "game.py".to_owned(), language: Language::Python, text: text.to_owned() }
}

fn java(text: &str) -> Source {
    Source { path: "Game.java".to_owned(), language: Language::Java, text: text.to_owned() }
}

/// A Java program with `body` in its `main`, on the same lines.
fn java_main(body: &str) -> Source {
    java(&format!("class Game {{ public static void main(String[] args) {{ {body}\n}} }}"))
}

fn built_in(rubric: &str, id: &str) -> (Rubric, Check) {
    let rubric = rubric::load(rubric).unwrap();
    let check = rubric.checks.iter().find(|check| check.id == id).unwrap().clone();
    (rubric, check)
}

fn run((rubric, check): &(Rubric, Check), source: Source) -> Outcome {
    judge(rubric, check, check.source.as_ref().unwrap(), &[source], Lang::En)
}

/// A check with these keys.
fn custom(keys: &str) -> (Rubric, Check) {
    (rubric::load("camellos").unwrap(), serde_yaml::from_str(&format!("{{id: custom, {keys}}}")).unwrap())
}

/// A built-in style check, reduced to one part.
fn style_part(rubric: &str, part: StylePart) -> (Rubric, Check) {
    let (rubric, mut check) = built_in(rubric, "style");
    check.source.as_mut().unwrap().style.as_mut().unwrap().parts = vec![part];
    (rubric, check)
}

fn marks(outcome: &Outcome) -> Vec<(u32, &str)> {
    let marks = outcome.evidence.iter().map(|evidence| match evidence {
        Evidence::Source { line, message, .. } => (*line, message.as_str()),
        other => panic!("{other:?} is not a line of source"),
    });
    marks.collect()
}

fn marked_lines(outcome: &Outcome) -> Vec<u32> {
    marks(outcome).into_iter().map(|(line, _)| line).collect()
}
