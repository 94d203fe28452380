//! Finds answers that get past a program's opening and keep its game going.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::labels;
use crate::check::game::lab::{Dice, Happening, Lab, Plan, Role, Run, Step, is_broken};
use crate::check::game::rules::Valid;
use crate::play::{Asks, Halt};
use crate::rubric::game::{Model, Phase};
use crate::runtime::Site;

/// The visits that make something part of the game's loop.
pub const RECURRING: usize = 3;
const MOST_TRIALS: usize = 40;
const OWN_WORDS: usize = 4;
/// The middle of a range seldom brings a rare event, whichever end a program favours.
const SHARES: [f64; 4] = [0.5, 0.42, 0.97, 0.03];

pub struct Entrance {
    pub run: Rc<Run>,
    pub dice: Dice,
    /// The questions of the game's loop, in the order in which they first came.
    pub looping: Vec<Site>,
    pub is_stuck: bool,
}

/// How far a play got, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    plays_the_game: bool,
    draws_again: bool,
    /// It asks again and again, and something changes meanwhile.
    moves_on: bool,
    draws: bool,
    is_sound: bool,
    questions: usize,
}

pub fn visits(sites: impl Iterator<Item = Site>) -> BTreeMap<Site, usize> {
    let mut visits = BTreeMap::new();
    sites.for_each(|site| *visits.entry(site).or_default() += 1);
    visits
}

fn progress(step: &Step, model: &Model) -> Progress {
    let with_news = step.happenings.iter().filter_map(|(_, happening)| match happening {
        Happening::Read(site, _, true) => Some(*site),
        _ => None,
    });
    let recurs = |visits: BTreeMap<Site, usize>| visits.values().any(|&count| count >= RECURRING);
    let (draws_again, asks_again) = (recurs(visits(step.draws())), recurs(visits(step.reads())));
    let (moves_on, draws) = (recurs(visits(with_news)), step.draws().next().is_some());
    let turns_draw = (0..model.draws.len()).any(|draw| model.phase_of_draw(draw) == Phase::Turn);
    let plays_the_game = match (turns_draw, model.takes_input()) {
        (true, true) => draws_again && asks_again,
        (true, false) => draws_again,
        (false, _) => asks_again && (draws || model.draws.is_empty()) && (moves_on || varies(step)),
    };
    let is_sound = !step.ending.as_ref().is_some_and(is_broken);
    Progress { plays_the_game, draws_again, moves_on, draws, is_sound, questions: visits(step.reads()).len() }
}

/// Whether the game answers a line without complaining of it, as far as can be told: it was given a number.
fn varies(step: &Step) -> bool {
    step.happenings.iter().any(|(_, it)| matches!(it, Happening::Read(_, line, _) if line.parse::<f64>().is_ok()))
}

pub fn find(lab: &mut Lab, model: &Model, numbers: &[Valid]) -> Result<Entrance, Halt> {
    let keys = model.moves.first().map(|first| first.keys.first().cloned().unwrap_or_else(|| "1".into()));
    let typed = numbers.iter().map(|it| it.usual.to_string());
    let idle = (!model.takes_input()).then(String::new);
    lab.manner_mut().guesses = keys.into_iter().chain(typed).chain(idle).collect();
    let mut best: Option<(Progress, Rc<Run>, Dice)> = None;
    for dice in SHARES.map(Dice::all).into_iter().chain([Dice::seeded(1)]) {
        let run = lab.play(&Plan::uncut(&dice))?;
        let reached = progress(&run.steps[0], model);
        if best.as_ref().is_none_or(|(most, ..)| reached > *most) {
            best = Some((reached, run, dice));
        }
        if reached.plays_the_game {
            break;
        }
    }
    let Some((mut reached, mut run, dice)) = best else { unreachable!("there are dice to try") };
    let mut tried: BTreeMap<Site, usize> = BTreeMap::new();
    for _ in 0..MOST_TRIALS {
        if !reached.plays_the_game {
            add_own_words(lab);
        }
        let questions = &lab.manner().questions;
        let tries = |site: &Site| tried.get(site).copied().unwrap_or(0);
        let open = run.steps[0].reads().filter(|site| tries(site) + 1 < questions[site].answers.len());
        // The latest question is the likeliest to be in the way, but the others get their turn.
        let open: Vec<Site> = open.collect();
        let Some(site) = open.into_iter().rev().min_by_key(|site| tries(site) / 2).filter(|_| !reached.plays_the_game)
        else {
            break;
        };
        let nth = *tried.entry(site).and_modify(|tries| *tries += 1).or_insert(1);
        let swap =
            |lab: &mut Lab| lab.manner_mut().questions.entry(site).and_modify(|it| it.answers.swap(0, nth)).key().0;
        swap(lab);
        let other = lab.play(&Plan::uncut(&dice))?;
        if progress(&other.steps[0], model) > reached {
            (reached, run) = (progress(&other.steps[0], model), other);
        } else {
            swap(lab);
        }
    }
    let is_stuck = run.ending().is_none() && !reached.plays_the_game && !reached.moves_on && !reached.draws_again;
    let looping = settle_roles(lab, &run.steps[0], model);
    Ok(Entrance { run, dice, looping, is_stuck })
}

/// "Up or down?" wants one of its own words.
fn add_own_words(lab: &mut Lab) {
    for question in lab.manner_mut().questions.values_mut() {
        let last_line = question.text.trim_end().lines().last().unwrap_or_default();
        for (word, _) in labels::words(last_line).into_iter().rev().take(OWN_WORDS) {
            if !question.answers.contains(&word) {
                question.answers.push(word);
            }
        }
    }
}

/// Marks the opening's questions, forgets those that came only once after it, and gives those of the loop.
fn settle_roles(lab: &mut Lab, step: &Step, model: &Model) -> Vec<Site> {
    let (route, visits): (Vec<Site>, _) = (step.reads().collect(), visits(step.reads()));
    let mut looping: Vec<Site> = Vec::new();
    for &site in &route {
        if visits[&site] > 1 && !looping.contains(&site) {
            looping.push(site);
        }
    }
    let manner = lab.manner_mut();
    if looping.is_empty() && model.takes_input() {
        // A game that ends after one move still has that move.
        let of_kind = |kind| route.iter().rev().find(|site| manner.asks(&manner.questions[site].text) == kind);
        looping.extend(of_kind(Asks::Move).or(of_kind(Asks::Unknown)));
    }
    let draws = self::visits(step.draws());
    let is_in_game = |(_, happening): &&(usize, Happening)| match happening {
        Happening::Read(site, ..) => looping.contains(site),
        Happening::Draw(drawn, _) => looping.is_empty() && draws[&drawn.draw.site] >= RECURRING,
        _ => false,
    };
    let before_game = step.happenings.iter().take_while(|it| !is_in_game(it));
    let opening = before_game.filter(|(_, it)| matches!(it, Happening::Read(..))).count();
    manner.questions.retain(|site, _| looping.contains(site) || route[..opening].contains(site));
    for site in &route[..opening] {
        manner.questions.entry(*site).and_modify(|question| question.role = Role::Opening);
    }
    looping
}
