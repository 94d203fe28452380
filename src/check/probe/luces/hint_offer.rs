//! Finds out how a program offers a hint, and takes one.

use std::collections::BTreeSet;

use corrige_reference::luces::Room;

use super::lab::Lab;
use super::study::{Study, Walk};
use crate::model::{fold, printable};
use crate::play::{Answers, Asks, Dialect, Dialogue, Dice, Halt, Record, Role, State};
use crate::runtime::Site;
use crate::screen::wording;

/// No program takes this for a request.
const NONSENSE: &str = "zq";
/// A question that comes this early in a game is no offer of a hint.
const EARLY_TURNS: usize = 3;
/// The lines about hints that are searched for what to type.
const MOST_MENTIONS: usize = 6;

/// How the room of a hint is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomGiven {
    /// On a line of its own, after the request.
    Next,
    /// On the request's line, after this separator.
    Attached(&'static str),
    /// It is the room just chosen: the offer comes before the move is made.
    Before,
}

pub struct HintOffer {
    /// The program's dialect, but stopping at the offer if that is a question of its own.
    pub dialect: Dialect,
    /// That question, and the answer that declines.
    question: Option<(Site, String)>,
    /// The moves after which a hint may be asked for.
    pub moves: Vec<usize>,
    requests: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct HintRequest {
    line: String,
    pub room: RoomGiven,
}

impl HintOffer {
    /// `long` is a game that goes past the point where hints begin.
    pub fn find(lab: &Lab, study: &Study, long: &Walk) -> Option<Self> {
        let (record, words, dialect) = (&long.record, lab.words, &lab.setup.dialect);
        let turn_of = |exchange: usize| record.turns.iter().position(|turn| exchange < turn.exchanges).unwrap_or(0);
        let asides = record.play.exchanges.iter().enumerate().filter_map(|(at, exchange)| {
            let Role::Aside(decline) = dialect.role(exchange.read?)? else { return None };
            Some((turn_of(at), exchange.read?, decline, Answers::to(&exchange.output, words)))
        });
        let asides: Vec<_> = asides.collect();
        let offers_hint = |answers: &Answers| answers.mentions(&words.hint) || answers.option(&words.hint).is_some();
        let is_late = |site: Site| asides.iter().all(|(turn, other, ..)| *other != site || *turn > EARLY_TURNS);
        let chosen = asides
            .iter()
            .rev()
            .find(|it| offers_hint(&it.3))
            .or_else(|| asides.iter().find(|it| is_late(it.1) && !it.3.mentions(&words.quit)));
        if let Some((_, site, decline, answers)) = chosen {
            let requests =
                answers.option(&words.hint).into_iter().chain(answers.yes()).chain([String::new()]).collect();
            return Some(Self {
                dialect: dialect.with(*site, Role::Opening((*decline).clone())),
                question: Some((*site, (*decline).clone())),
                moves: asides.iter().filter(|it| it.1 == *site).map(|it| it.0).collect(),
                requests,
            });
        }
        // Otherwise the request is typed in place of a room, and some line says how.
        let playing = &record.turns[..record.turns.len() - usize::from(!record.last().asks())];
        let lines: Vec<String> = playing
            .iter()
            .rev()
            .flat_map(|turn| printable(turn.screen.raw()).lines().map(str::to_owned).collect::<Vec<_>>())
            .collect();
        let mentions: Vec<&String> = lines.iter().filter(|line| words.hint.found_in(&fold(line))).collect();
        let mid_game = playing
            .iter()
            .skip(1)
            .any(|turn| study.unusual_lines(turn).iter().any(|(_, line)| words.hint.found_in(line)));
        let mut requests = Vec::new();
        for line in mentions.iter().take(MOST_MENTIONS) {
            let tokens =
                line.split(|c: char| !c.is_alphanumeric() && !"?!*#+".contains(c)).filter(|token| !token.is_empty());
            let is_key = |token: &&str| {
                token.chars().count() == 1 || matches!(*token, "10" | "99") || words.hint.found_in(&fold(token))
            };
            let is_room = |token: &&str| matches!(token.parse::<u8>(), Ok(1..=9));
            requests.extend(
                tokens
                    .map(|token| if token.len() > 1 { token.trim_matches(['?', '!']) } else { token })
                    .filter(is_key)
                    .filter(|it| !is_room(it))
                    .map(str::to_owned),
            );
        }
        requests.extend(["p", "P", "h", "H", "pista", "?", "0"].map(String::from));
        let mut seen = BTreeSet::new();
        requests.retain(|request| seen.insert(request.clone()));
        (mid_game || !mentions.is_empty()).then(|| Self {
            dialect: dialect.clone(),
            question: None,
            moves: (0..record.moves()).collect(),
            requests,
        })
    }

    pub fn is_a_question(&self) -> bool {
        self.question.is_some()
    }

    fn at_question(&self, dialogue: &Dialogue<Dice>) -> Option<&str> {
        self.question
            .as_ref()
            .filter(|(site, _)| dialogue.turn().state == State::Question(*site))
            .map(|(_, decline)| decline.as_str())
    }

    /// Makes the moves, declining each offer but the one after the last.
    pub fn make_moves(&self, dialogue: &mut Dialogue<Dice>, presses: &[Room]) -> Result<(), Halt> {
        for room in presses {
            self.decline(dialogue)?;
            dialogue.make_moves([room])?;
        }
        Ok(())
    }

    pub fn decline(&self, dialogue: &mut Dialogue<Dice>) -> Result<(), Halt> {
        if let Some(decline) = self.at_question(dialogue) {
            dialogue.send(decline)?;
        }
        Ok(())
    }

    /// Asks for a hint about `room`.
    pub fn take(&self, dialogue: &mut Dialogue<Dice>, request: &HintRequest, room: Room) -> Result<(), Halt> {
        match request.room {
            RoomGiven::Attached(separator) => dialogue.send(&format!("{}{separator}{room}", request.line))?,
            RoomGiven::Before => dialogue.send(&request.line)?,
            RoomGiven::Next => {
                dialogue.send(&request.line)?;
                if self.is_back_in_the_game(dialogue) { dialogue.turn() } else { dialogue.send(&room.to_string())? }
            }
        };
        Ok(())
    }

    fn is_back_in_the_game(&self, dialogue: &Dialogue<Dice>) -> bool {
        dialogue.waiting().is_none_or(|site| self.dialect.role(site).is_some())
    }

    /// The request that the program tells from nonsense and from a refusal, after `moves` moves of `long`.
    pub fn request(&self, lab: &mut Lab, long: &Walk, moves: usize) -> Result<Option<HintRequest>, Halt> {
        let mut reply = |line: &str| -> Result<(Record, bool), Halt> {
            let mut dialogue = lab.open_in(&self.dialect, &long.start.dice)?;
            self.make_moves(&mut dialogue, &long.presses[..moves])?;
            dialogue.send(line)?;
            // A yes-or-no question now is whether to go on with the move, not which room.
            let back = self.is_back_in_the_game(&dialogue) || dialogue.answers().asks() == Asks::YesOrNo;
            Ok((dialogue.finish(), back))
        };
        let mut unheard = vec![(NONSENSE.to_owned(), reply(NONSENSE)?.0)];
        for other in
            self.question.iter().map(|(_, decline)| decline.as_str()).chain(self.question.is_none().then_some("77"))
        {
            unheard.push((other.to_owned(), reply(other)?.0));
        }
        let is_heard = |line: &str, record: &Record| {
            unheard.iter().all(|(other, unheard)| {
                // An error message may repeat what was typed.
                let typed = fold(&format!("{line}{other}"));
                let words = |record: &Record| {
                    record
                        .last()
                        .screen
                        .lines()
                        .iter()
                        .map(|it| wording(it).replace(|c| typed.contains(c), ""))
                        .collect::<Vec<_>>()
                };
                record.play.waiting().is_some()
                    && (record.play.waiting() != unheard.play.waiting() || words(record) != words(unheard))
            })
        };
        let mut without_a_room = None;
        for line in &self.requests {
            let (record, back) = reply(line)?;
            match (is_heard(line, &record), back) {
                (true, false) => return Ok(Some(HintRequest { line: line.clone(), room: RoomGiven::Next })),
                (true, true) => {
                    without_a_room.get_or_insert(HintRequest { line: line.clone(), room: RoomGiven::Before });
                }
                (false, _) => {}
            }
        }
        for (line, separator) in
            self.requests.iter().filter(|line| line.parse::<u8>().is_err()).flat_map(|line| [(line, ""), (line, " ")])
        {
            let attached = format!("{line}{separator}5");
            let plain_move = self.question.is_none() && line.is_empty();
            let (record, _) = reply(&attached)?;
            let has_size = !record.last().screen.numbers().is_empty();
            if !plain_move && has_size && is_heard(&attached, &record) {
                return Ok(Some(HintRequest { line: line.clone(), room: RoomGiven::Attached(separator) }));
            }
        }
        Ok(without_a_room)
    }
}
