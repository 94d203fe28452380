//! Each invalid input gets an error message and a new prompt, and leaves the board alone.

use super::lab::Lab;
use super::lines::LAST_TURN;
use super::study::{Study, Unusable, Walk};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::messages::list;
use crate::model::{Lang, printable};
use crate::play::{Asks, Dialogue, Dice, Halt, Record, State, Trail, Turn};
use crate::runtime::End;
use crate::screen::wording;

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let (lang, inputs) = (lab.lang, &lab.game.invalid_inputs);
    let control = control_game(lab, study)?;
    let refused = study.unusable.iter().filter_map(|(room, why)| match why {
        Unusable::Refused(record) => {
            let (message, seen) =
                (say!(lang, "validation-refuses-room", room = room), say!(lang, "validation-seen-refusal"));
            Some(Proof::at_turn(record, 1, message, say!(lang, "luces-expect-move"), seen).found_by(Trail::first_test))
        }
        Unusable::Breaks(_) => None,
    });
    let passed = say!(lang, "validation-pass", count = inputs.len());
    let mut ruling = Ruling::in_parts(inputs.len() + refused.clone().count(), passed).of("inputs");
    ruling.charge(refused);
    let mut faults = Vec::new();
    for input in inputs {
        if !is_turned_down(lab, study, &control, input)? {
            faults.extend(try_input(lab, study, &control, input)?.map(|fault| (quoted(input, lang), fault)));
        }
    }
    // Inputs that fail in one way share one sentence and one play, and each costs its part.
    for (_, fault) in &faults {
        let alike = || faults.iter().filter(|(_, other)| other.is_like(fault));
        let first = alike().next().map_or(fault, |(_, first)| first);
        ruling.charge([first.proof(&list(lang, alike().map(|(name, _)| name)), lang)]);
    }
    Ok(ruling)
}

/// What went wrong with one input, at the end of `record`.
struct Mishandled {
    record: Record,
    message: &'static str,
    /// What was seen, unless it is how the program stopped.
    seen: Option<&'static str>,
}

impl Mishandled {
    fn is_like(&self, other: &Self) -> bool {
        let place = |fault: &Self| match fault.record.last().broken() {
            Some(End::Crashed { place, .. }) => place.clone(),
            _ => None,
        };
        self.message == other.message && place(self) == place(other)
    }

    fn proof(&self, inputs: &str, lang: Lang) -> Proof {
        let (message, expected) = (say!(lang, self.message, input = inputs), say!(lang, "validation-expected"));
        let proof = match self.seen.filter(|_| self.record.last().broken().is_none()) {
            Some(seen) => Proof::at_turn(&self.record, LAST_TURN, message, expected, say!(lang, seen)),
            None => Proof::in_state(&self.record, LAST_TURN, message, expected, lang),
        };
        proof.found_by(Trail::first_test)
    }
}

/// A short game to compare with: one that is won, if there is one, since its ending proves the board.
pub fn control_game(lab: &mut Lab, study: &Study) -> Result<Walk, Halt> {
    if let Some(won) = study.won_game(lab, 2)? {
        return Ok(won);
    }
    let start = study.walks.first().map_or(&study.fit.starts[0], |walk| &walk.start);
    study.walk(lab, start, &study.bench.tour(1).into_iter().take(2).collect::<Vec<_>>())
}

pub fn is_turned_down(lab: &mut Lab, study: &Study, control: &Walk, input: &str) -> Result<bool, Halt> {
    study.turned_down.get_or_try(input.to_owned(), || Ok(try_input(lab, study, control, input)?.is_none()))
}

/// Types `input` first of all, again at once, and after a valid move.
fn try_input(lab: &mut Lab, study: &Study, control: &Walk, input: &str) -> Result<Option<Mishandled>, Halt> {
    let mut lines: Vec<(String, Option<usize>)> = vec![(input.to_owned(), None); 2];
    for (at, room) in control.presses.iter().enumerate().take(control.record.moves()) {
        lines.extend((at == 1).then(|| (input.to_owned(), None)));
        lines.push((room.to_string(), Some(at + 1)));
    }
    let likely: Vec<String> = lines.iter().map(|(line, _)| line.clone()).collect();
    let mut dialogue = lab.open_expecting(&control.start.dice, &likely)?;
    let mut fault = None;
    for (nth, (line, control_turn)) in lines.iter().enumerate() {
        dialogue.send(line)?;
        let turn = dialogue.turn();
        fault = match control_turn.map(|at| &control.record.turns[at]) {
            None if !asks_again(&dialogue) => {
                Some((if nth == 1 { "validation-stops-twice" } else { "validation-stops" }, None))
            }
            None if !complains(study, turn, input) => Some(("validation-silent", Some("validation-seen-silence"))),
            Some(control) if !matches(study, turn, control) => {
                Some(("validation-changes-board", Some("validation-seen-change")))
            }
            _ => None,
        };
        if fault.is_some() {
            break;
        }
    }
    Ok(fault.map(|(message, seen)| Mishandled { record: dialogue.finish(), message, seen }))
}

fn quoted(input: &str, lang: Lang) -> String {
    if input.is_empty() {
        say!(lang, "validation-empty-line")
    } else {
        say!(lang, "validation-quoted", input = printable(input))
    }
}

/// After an error the question may come from another place and in other words.
fn asks_again(dialogue: &Dialogue<Dice>) -> bool {
    match dialogue.turn().state {
        State::Asking => true,
        State::Question(site) => dialogue.dialect.role(site).is_none() && dialogue.answers().asks() != Asks::YesOrNo,
        State::Ended(_) => false,
    }
}

/// Whether it prints a line that no valid move prints, other than by repeating the input.
fn complains(study: &Study, turn: &Turn, input: &str) -> bool {
    let echo = wording(&crate::model::fold(input));
    let is_ordinary =
        |line: &str| study.ordinary.contains(&wording(line).replacen(&echo, "", 1)) || wording(line).is_empty();
    study.unusual_lines(turn).iter().any(|(_, line)| !is_ordinary(line))
}

fn matches(study: &Study, turn: &Turn, control: &Turn) -> bool {
    let lit = |turn: &Turn| study.lit_gauge().and_then(|lit_gauge| lit_gauge.lit(&turn.screen));
    // The counts may be worded apart after an error, and then the ending decides.
    let same_count = !control.asks() || lit(turn).is_none() || lit(turn) == lit(control);
    same_count && turn.asks() == control.asks()
}
