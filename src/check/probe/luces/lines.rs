//! The proofs of a play of luces, and the lines that they point at.

use corrige_reference::luces::{Board, ROOMS, Room};

use super::lab::{Lab, typed_by};
use super::study::{Study, Walk};
use super::wiring::index;
use crate::check::proof::Proof;
use crate::model::Lang;
use crate::play::{Dice, HIGH, Halt, LOW, Record, Trail};
use crate::runtime::Place;
use crate::runtime::trace::{Lines, Value};
use crate::screen::{Screen, Slot, plain_numbers};

/// Stands for the last turn of any play.
pub const LAST_TURN: usize = usize::MAX;

impl Proof {
    /// Shown by `record` up to `turn`. Unless more is said, its line is the last that printed in that turn.
    pub(super) fn at_turn(record: &Record, turn: usize, message: String, expected: String, seen: String) -> Self {
        let turn = turn.min(record.moves());
        let proof = Self::of(&record.play, record.turns[turn].exchanges, message, expected, seen);
        proof.since(typed_by(record, turn)).found_by(Trail::last_printing)
    }

    /// The program did not do what was expected at the end of `turn`: it went on, ended or broke.
    pub(super) fn in_state(record: &Record, turn: usize, message: String, expected: String, lang: Lang) -> Self {
        let reached = &record.turns[turn.min(record.moves())];
        let seen = reached.describe(lang);
        let message = if reached.broken().is_some() { format!("{message} {seen}") } else { message };
        Self::at_turn(record, turn, message, expected, seen)
    }

    /// Its line is where the number in one of these slots was worked out.
    pub(super) fn about_number(self, screen: &Screen, slots: &[Slot]) -> Self {
        match shown(screen, slots) {
            Some((value, line)) => self.found_by(move |trail| trail.origin_of(value, &line)),
            None => self,
        }
    }
}

/// The number in the first of these slots that a screen has, and its line.
pub fn shown(screen: &Screen, slots: &[Slot]) -> Option<(f64, String)> {
    slots.iter().find_map(|&slot| Some((screen.read(slot)?, screen.line_of(slot)?.to_owned())))
}

/// The block that runs for the press at move `at` alone; or, in a program with a block for each room, that of one of
/// the `wrong` rooms.
pub fn of_press(lab: &mut Lab, study: &Study, walk: &Walk, at: usize, wrong: Board) -> Result<Option<Place>, Halt> {
    let mut trails: Vec<(Room, Trail)> = Vec::new();
    for room in ROOMS {
        let record = lab.play(&walk.start.dice, &[&walk.presses[..at - 1], &[room]].concat())?;
        trails.extend(lab.trail_of(Lines::AllAfterOpening, &record, at)?.map(|trail| (room, trail)));
    }
    let block_of = |is_in: &dyn Fn(Room) -> bool| {
        let (inside, outside): (Vec<_>, Vec<_>) = trails.iter().partition(|(room, _)| is_in(*room));
        let mut branches = inside.iter().map(|(_, trail)| trail.branch(outside.iter().map(|(_, trail)| trail)));
        let (beat, place) = branches.next()??;
        branches.all(|other| other.is_some_and(|(_, other)| other == place)).then_some((beat, place))
    };
    let pressed = walk.presses[at - 1];
    let of_room = |room: Room| block_of(&|press| study.fit.wiring.effects[index(press)].inverts.has(room));
    let blocks = block_of(&|press| press == pressed).into_iter().chain(wrong.rooms().filter_map(of_room));
    // The count, which comes later, differs between presses too.
    let earliest = blocks.min_by_key(|(beat, _)| *beat).map(|(_, place)| place);
    Ok(earliest.or_else(|| trails.iter().find(|(room, _)| *room == pressed)?.1.first_guarded_change()))
}

/// The line that gives a room the same state whatever is drawn, or else a draw that decides none.
pub fn of_fixed_room(lab: &mut Lab, study: Option<&Study>) -> Result<Option<Place>, Halt> {
    let mut trails = Vec::new();
    for share in [LOW, HIGH] {
        let record = lab.play(&Dice::all(share), &[])?;
        trails.extend(lab.trail(&record, 0)?);
    }
    let [low, high] = &trails[..] else { return Ok(None) };
    let decides =
        |site| study.is_some_and(|it| it.fit.survey.switches.iter().any(|switch| switch.roll.key.site == site));
    let mut sites = lab.setup.rolls().iter().map(|roll| roll.key.site);
    let idle = sites.clone().find(|&site| !decides(site)).and_then(|site| low.draw_at(site));
    let (lows, highs) = (low.values(usize::MAX), high.values(usize::MAX));
    // A fixed room's variable has a value that the drawn ones take too.
    let (fixed, drawn): (Vec<_>, Vec<_>) = lows.iter().partition(|(name, value)| highs.get(*name) == Some(value));
    let is_a_state = |value: &Value| {
        matches!(value, Value::Text(_))
            && drawn.iter().any(|(name, low)| **low == value || highs.get(*name) == Some(&value))
    };
    let sets_one = |(name, value): &(String, Value)| fixed.iter().any(|(fixed, _)| *fixed == name) && is_a_state(value);
    let assignment = low.whole().iter().rfind(|beat| beat.changes.iter().any(sets_one)).map(|beat| beat.place.clone());
    Ok(idle.or(assignment).or_else(|| low.draw_at(sites.next_back()?)).or_else(|| low.first_change()))
}

/// The last test against a number that is `limit`, or one off.
pub fn of_limit(trail: &Trail, limit: usize) -> Option<Place> {
    let has_it = |place: &Place| plain_numbers(trail.text(place)).any(|it| (it.value - limit as f64).abs() <= 1.0);
    trail.whole().iter().map(|beat| &beat.place).rfind(|place| trail.is_a_test(place) && has_it(place)).cloned()
}

/// The test of the lit count, which stands on the screen as `count`, or else the game's loop.
pub fn of_ending(trail: &Trail, count: Option<&(f64, String)>) -> Option<Place> {
    let variable = count.and_then(|(value, line)| trail.showing(*value, line)?.1);
    let tests_it = |place: &&Place| variable.is_some_and(|name| trail.tests(place, name));
    let mut places = trail.beats().iter().map(|beat| &beat.place);
    let last_read = trail.beats().first().filter(|beat| beat.typed > 0).map(|beat| beat.place.clone()).or(trail.last());
    places.rfind(tests_it).cloned().or_else(|| trail.loop_round(&last_read?))
}

pub fn about_the_draws(lab: &Lab, opening: &Record, message: String) -> Proof {
    let seen = say!(lab.lang, "random-start-draws-seen", count = opening.turns[0].rolls.len());
    Proof::at_turn(opening, 0, message, say!(lab.lang, "random-start-expected"), seen)
}
