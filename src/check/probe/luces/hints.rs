//! Level 3: late in a game a free hint says how many rooms a press would change.

use corrige_reference::luces::{ROOMS, Room};

use super::attempts::{TWO_LENGTHS, Total};
use super::games::{answer_for_another_game, answer_for_leaving, start_another};
use super::hint_offer::{HintOffer, HintRequest, RoomGiven};
use super::lab::{Lab, hints_due};
use super::lines::LAST_TURN;
use super::statistics::{Sitting, ends_at_an_unknown_question, label, showing};
use super::study::{Study, Walk};
use super::wiring::index;
use super::{lines, optional};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::messages::tidy;
use crate::play::{Dialogue, Dice, Halt, Record, Trail};
use crate::rubric::{Probe, Words};
use crate::runtime::Place;

/// When it is offered, what it says, that it is free, and its place in the summary.
const PARTS: usize = 4;
/// How long the game goes on once hints have begun.
const MOVES_WITH_HINTS: usize = 4;
const TRIED_OFFERS: usize = 3;

/// A way to get a hint that was seen to work.
struct Hints<'a> {
    study: &'a Study,
    /// A game that is won a few moves after hints begin.
    long: Walk,
    offer: HintOffer,
    request: HintRequest,
    /// The moves after which it was asked for.
    moves: usize,
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let lang = lab.lang;
    let due = hints_due(lab.rules);
    let long = match study.won_game(lab, due + MOVES_WITH_HINTS)? {
        Some(won) => won,
        None => {
            let Some(walk) = study.walks.iter().find(|walk| walk.record.moves() > 1) else {
                return Ok(unmet(lab, &lab.setup.opening));
            };
            study.walk(lab, &walk.start, &vec![walk.presses[0]; due + MOVES_WITH_HINTS])?
        }
    };
    let Some(offer) = HintOffer::find(lab, study, &long) else { return Ok(unmet(lab, &long.record)) };
    let (early, on_time): (Vec<usize>, Vec<usize>) = offer.moves.iter().partition(|&&moves| moves < due);
    let mut found = None;
    for &moves in on_time.iter().take(TRIED_OFFERS).chain(early.last()) {
        if let Some(request) = offer.request(lab, &long, moves)? {
            found = Some((request, moves));
            break;
        }
    }
    let Some((request, moves)) = found else {
        let mid_game = long.record.turns[1..long.record.moves().max(1)]
            .iter()
            .any(|turn| turn.screen.lines().iter().any(|line| lab.words.hint.found_in(line)));
        let proof = Proof::in_state(
            &long.record,
            due,
            say!(lang, "hints-unreadable"),
            say!(lang, "hints-expect-offer", moves = due),
            lang,
        );
        return Ok(if mid_game || lab.has_unmet_question() {
            Ruling::undecided(proof)
        } else {
            unmet(lab, &long.record)
        });
    };
    let hints = Hints { study, long, offer, request, moves };
    let mut ruling = Ruling::in_parts(PARTS, say!(lang, "hints-pass"));
    ruling.charge(hints.timing(lab, due, early.last().copied())?);
    ruling.charge(hints.sizes(lab)?);
    if !hints.long.record.last().asks() {
        ruling.charge(hints.cost(lab)?);
        hints.summary(lab, &mut ruling)?;
    }
    Ok(ruling)
}

fn unmet(lab: &Lab, record: &Record) -> Ruling {
    let (lang, due) = (lab.lang, hints_due(lab.rules));
    let proof =
        Proof::in_state(record, due, say!(lang, "hints-absent"), say!(lang, "hints-expect-offer", moves = due), lang);
    optional::unmet(lab, Probe::Hints, proof)
}

/// The last line that printed a word for hints.
fn speaking_of(hints: &Words, trail: &Trail) -> Option<Place> {
    trail.printing(|text| hints.found_in(text))
}

impl Hints<'_> {
    /// The play, and the numbers that the hint about `room` gave after `moves` moves.
    fn ask(&self, lab: &mut Lab, moves: usize, room: Room) -> Result<(Record, Vec<f64>), Halt> {
        let mut presses = self.long.presses[..moves].to_vec();
        if let (RoomGiven::Before, true, Some(last)) =
            (self.request.room, self.offer.is_a_question(), presses.last_mut())
        {
            *last = room;
        }
        let mut dialogue = lab.open_in(&self.offer.dialect, &self.long.start.dice)?;
        self.offer.make_moves(&mut dialogue, &presses)?;
        self.offer.take(&mut dialogue, &self.request, room)?;
        let record = dialogue.finish();
        let numbers = self.study.closing_numbers(record.last());
        Ok((record, numbers))
    }

    /// The rules' size, or that of the program's own faulty press.
    fn tells_size(&self, lab: &Lab, numbers: &[f64], room: Room) -> bool {
        let sizes = [lab.rules.inverted_by(room).lit(), self.study.fit.wiring.effects[index(room)].inverts.lit()];
        sizes.iter().any(|&size| numbers.contains(&size.into()))
    }

    fn timing(&self, lab: &mut Lab, due: usize, last_early: Option<usize>) -> Result<Option<Proof>, Halt> {
        let lang = lab.lang;
        let expected = say!(lang, "hints-expect-offer", moves = due);
        // An offer that comes once the room is chosen belongs to the moves made before that one.
        let latest = due + usize::from(self.request.room == RoomGiven::Before);
        if self.moves > latest {
            let message = say!(lang, "hints-late", moves = self.moves, due = due);
            let proof = Proof::in_state(&self.long.record, due, message, expected, lang);
            return Ok(Some(proof.at(self.condition(lab, self.moves)?.as_ref())));
        }
        let Some(moves) = last_early else { return Ok(None) };
        // It may be mentioned early, as long as it is refused: a real hint tells two rooms apart.
        let ((record, corner), (_, edge)) = (self.ask(lab, moves, 1)?, self.ask(lab, moves, 2)?);
        let (_, on_time) = self.ask(lab, self.moves, 1)?;
        let given = corner != edge
            && on_time.iter().filter(|&&number| number <= 9.0).all(|number| corner.contains(number))
            && !on_time.is_empty();
        let message = say!(lang, "hints-early", moves = moves, due = due);
        if !given {
            return Ok(None);
        }
        let proof =
            Proof::at_turn(&record, LAST_TURN, message, expected, say!(lang, "hints-seen-early", moves = moves));
        Ok(Some(proof.at(self.condition(lab, moves)?.as_ref())))
    }

    /// The test that lets the hint be offered, or given, after `moves` moves and not on the first.
    fn condition(&self, lab: &mut Lab, moves: usize) -> Result<Option<Place>, Halt> {
        let (record, _) = self.ask(lab, moves, 1)?;
        let Some(trail) = lab.trail(&record, usize::MAX)?.map(Trail::entire) else { return Ok(None) };
        let offer = speaking_of(&lab.words.hint, &trail).or_else(|| trail.last_printing());
        Ok(lines::of_limit(&trail, moves).or_else(|| trail.guard_of(&offer?)))
    }

    fn sizes(&self, lab: &mut Lab) -> Result<Option<Proof>, Halt> {
        let lang = lab.lang;
        for room in ROOMS.filter(|room| self.study.bench.usable.contains(room)) {
            let (record, numbers) = self.ask(lab, self.moves, room)?;
            let won_instead = self.request.room == RoomGiven::Before && record.moves() <= self.moves;
            if !won_instead && !self.tells_size(lab, &numbers, room) {
                let size = lab.rules.inverted_by(room).lit();
                let (message, expected) = (
                    say!(lang, "hints-wrong-size", room = room, size = size),
                    say!(lang, "hints-expect-size", size = size),
                );
                return Ok(Some(match record.last().broken() {
                    Some(_) => Proof::in_state(&record, LAST_TURN, message, expected, lang),
                    None => {
                        let lines = self.study.unusual_lines(record.last());
                        let mut numbers = record.last().screen.numbers().iter();
                        let said = numbers.rfind(|it| lines.iter().any(|(line, _)| *line == it.line));
                        Proof::at_turn(&record, LAST_TURN, message, expected, say!(lang, "hints-seen-other-size"))
                            .about_number(&record.last().screen, said.map_or(&[][..], |number| &number.slots))
                    }
                }));
            }
        }
        Ok(None)
    }

    /// Plays the long game to its end. Gives whether it ended on its last move.
    fn win(&self, dialogue: &mut Dialogue<Dice>, with_hint: bool) -> Result<bool, Halt> {
        let (before, after) = self.long.presses.split_at(self.moves);
        self.offer.make_moves(dialogue, before)?;
        if with_hint {
            self.offer.take(dialogue, &self.request, 5)?;
            // Some programs ask whether to go on with the room that the hint was about.
            if let (RoomGiven::Before, Some(site)) = (self.request.room, dialogue.waiting())
                && self.offer.dialect.role(site).is_none()
            {
                dialogue.send(&dialogue.answers().yes()[0])?;
            }
        }
        self.offer.make_moves(dialogue, after)?;
        self.offer.decline(dialogue)?;
        Ok(!dialogue.turn().asks())
    }

    fn cost(&self, lab: &mut Lab) -> Result<Option<Proof>, Halt> {
        let lang = lab.lang;
        let games = self.study.won_games(lab, &TWO_LENGTHS)?;
        let total = Total::find(lab, self.study, &games);
        let mut dialogue = lab.open_in(&self.offer.dialect, &self.long.start.dice)?;
        let ended = self.win(&mut dialogue, true)?;
        let record = dialogue.finish();
        if !ended {
            let (message, expected) = (say!(lang, "hints-changes-game"), say!(lang, "victory-expect-end"));
            let proof = Proof::in_state(&record, LAST_TURN, message, expected, lang);
            return Ok(Some(proof.at(self.condition(lab, self.moves)?.as_ref())));
        }
        let shown = total.as_ref().and_then(|total| lines::shown(&record.last().screen, &total.slots));
        let typed = super::lab::typed_by(&record, (self.moves + 1).min(record.moves()));
        let totals = total.and_then(|total| total.read(self.long.record.last()).zip(total.read(record.last())));
        let costs = totals
            .filter(|(without, with)| with != without && !self.study.closing_numbers(record.last()).contains(without));
        Ok(costs.map(|(without, with)| {
            let (expected, seen) = (
                say!(lang, "attempts-expected", moves = tidy(without)),
                say!(lang, "attempts-seen", shown = tidy(with)),
            );
            Proof::at_turn(&record, LAST_TURN, say!(lang, "hints-costs-attempt"), expected, seen)
                .found_by(move |trail| shown.as_ref().and_then(|(value, line)| trail.first_set(*value, line, typed)))
        }))
    }

    fn summary(&self, lab: &mut Lab, ruling: &mut Ruling) -> Result<(), Halt> {
        let (lang, words) = (lab.lang, lab.words);
        let proof = |record: &Record| {
            let (expected, seen) =
                (say!(lang, "hints-expect-split", with = 1, without = 2), say!(lang, "hints-seen-no-split"));
            let (proof, hints) =
                (Proof::at_turn(record, LAST_TURN, say!(lang, "hints-no-split"), expected, seen), words.hint.clone());
            proof.found_by(move |trail| speaking_of(&hints, trail).or_else(|| trail.last_printing()))
        };
        let unseen = |record: &Record| [proof(record).explained(say!(lang, "statistics-unknown-question"), true)];
        let Some(again) = answer_for_another_game(lab, self.study, &self.long)? else {
            match ends_at_an_unknown_question(lab, &self.long.record) {
                true => ruling.doubt(unseen(&self.long.record)),
                false => ruling.charge([proof(&self.long.record)]),
            }
            return Ok(());
        };
        let refusal = answer_for_leaving(lab, &self.long)?;
        let mut sittings = Vec::new();
        for hinted in [&[true, false, false][..], &[false, true, true, true]] {
            let mut dialogue = lab.open_in(&self.offer.dialect, &self.long.start.dice)?;
            for (nth, &with_hint) in hinted.iter().enumerate() {
                if nth > 0 {
                    start_another(&mut dialogue, &again, &self.long)?;
                }
                // A new game that does not start properly is charged to `statistics`.
                if dialogue.waiting().is_none_or(|site| self.offer.dialect.role(site).is_none())
                    || !self.win(&mut dialogue, with_hint)?
                {
                    return Ok(());
                }
            }
            sittings.push(Sitting::leave(dialogue, &refusal, words)?);
        }
        let summaries = [&sittings[0].summary, &sittings[1].summary];
        let (with, without) = (showing(&summaries, &[1.0, 3.0], 0.0), showing(&summaries, &[2.0, 1.0], 0.0));
        let says_without = |number: &crate::screen::Number| {
            let label = label(summaries[0], number);
            words.hint.found_in(label) && words.without.found_in(label)
        };
        let swapped =
            with.iter().all(|number| says_without(number)) && !without.iter().any(|number| says_without(number));
        // Beside the total of wins, one of the two figures is enough, as long as the other is not shown wrong.
        let wrong_without = without.is_empty() && summaries[0].numbers().iter().any(says_without);
        let about_hints = summaries[0].numbers().iter().find(|number| words.hint.found_in(label(summaries[0], number)));
        let slots = about_hints.map_or(&[][..], |number| &number.slots);
        if with.is_empty() || swapped || wrong_without {
            match sittings.iter().find(|sitting| sitting.is_held_up(lab, &self.long.record)) {
                Some(sitting) => ruling.doubt(unseen(&sitting.record)),
                None => ruling.charge([proof(&sittings[0].record).since(0).about_number(summaries[0], slots)]),
            }
        }
        Ok(())
    }
}
