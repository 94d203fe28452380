//! Tells an optional part that is not there from one that play did not reach.

use std::sync::LazyLock;

use regex::Regex;

use super::lab::Lab;
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::model::fold;
use crate::play::Answers;
use crate::rubric::Probe;
use crate::syntax::{Token, tokens};

static FIELD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{[^}]*\}").expect("the pattern is fixed"));

pub fn is_optional(probe: Probe) -> bool {
    matches!(probe, Probe::Statistics | Probe::Modes | Probe::Hints | Probe::Demo)
}

/// `proof` shows a play without the part. It is absent unless the program has text for it that no play has shown.
pub fn unmet(lab: &Lab, probe: Probe, proof: Proof) -> Ruling {
    match has_unshown_text(lab, probe) {
        true => Ruling::undecided(proof.explained(say!(lab.lang, "luces-unreached-part"), true)),
        false => Ruling::absent(proof),
    }
}

fn has_unshown_text(lab: &Lab, probe: Probe) -> bool {
    let (words, opening) = (lab.words, &lab.setup.opening.play.exchanges);
    let names = match probe {
        Probe::Statistics => vec![&words.average, &words.best],
        Probe::Modes => vec![&words.modes],
        Probe::Hints => vec![&words.hint],
        _ => vec![&words.demo],
    };
    let shown = fold(&opening.iter().map(|exchange| &*exchange.output).collect::<String>());
    let texts = lab.sources().iter().flat_map(|source| tokens(source.language, &source.text));
    texts.filter(Token::is_string).any(|text| {
        let text = fold(&FIELD.replace_all(text.unquoted(), ""));
        let is_an_option = || names.iter().any(|name| Answers::to(&text, words).option(name).is_some());
        (!matches!(probe, Probe::Modes | Probe::Demo) || is_an_option())
            && names.iter().any(|name| name.spans(&text).any(|span| !shown.contains(&text[span])))
    })
}
