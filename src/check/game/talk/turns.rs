//! Finds where a program's turns begin: at the head of its game loop if that holds whole moves, else at its question.

use std::collections::BTreeMap;

use super::entrance::{Entrance, RECURRING, visits};
use super::menus;
use crate::check::game::lab::{Cut, Dice, HIGHEST, Happening, LOWEST, Lab, Orders, Plan, Question, Role, Step};
use crate::check::game::rules::Valid;
use crate::play::{Asks, Halt};
use crate::runtime::Site;

/// The game's loop spans at least this much of what the widest loop does.
const WIDE_ENOUGH: f64 = 0.5;
/// The answer itself may be kept in this many variables, as text and as a number.
const HOLDERS_OF_AN_ANSWER: usize = 2;

pub fn find(lab: &mut Lab, entrance: &Entrance, numbers: &[Valid]) -> Result<(), Halt> {
    let step = &entrance.run.steps[0];
    let (question, asks_for_moves) = (lab.manner().first_question, lab.manner().asks_for_moves());
    let by_loop = game_loop(step).map(|id| Cut::Loop { id, every: period(step, id) });
    let draws = visits(step.draws());
    let by_draw = step.draws().find(|site| draws[site] >= RECURRING).map(Cut::Draw);
    let has_first_move_apart = asks_for_moves && adopt_first_move(lab, entrance, numbers)?;
    let cut = match by_loop {
        Some(cut) if !asks_for_moves => cut,
        Some(cut) if !has_first_move_apart && holds_whole_moves(lab, cut, entrance, numbers)? => cut,
        _ if question.is_some() => Cut::Read,
        _ => by_draw.unwrap_or(Cut::Read),
    };
    lab.manner_mut().cut = cut;
    Ok(())
}

/// The outermost of the loops that last about as long as the game. One that paints the track comes round far more
/// often than the game's own, and is left out.
fn game_loop(step: &Step) -> Option<u32> {
    let acts = step.draws().count() + step.reads().count() >= RECURRING;
    let mut heads: BTreeMap<u32, Vec<(usize, usize)>> = BTreeMap::new();
    let mut activity = 0;
    for (order, (printed, happening)) in step.happenings.iter().enumerate() {
        match happening {
            Happening::Loop(id) => heads.entry(*id).or_default().push((order, if acts { activity } else { *printed })),
            _ => activity += 1,
        }
    }
    let span = |heads: &[(usize, usize)]| (heads[heads.len() - 1].1 - heads[0].1) as f64;
    let widest = heads.values().map(|heads| span(heads)).fold(0.0, f64::max);
    heads.retain(|_, heads| span(heads) > 0.0 && span(heads) >= widest * WIDE_ENOUGH);
    let fewest = heads.values().map(Vec::len).min()?;
    let outer = heads.into_iter().filter(|(_, heads)| heads.len() <= 2 * fewest + 2);
    outer.min_by_key(|(_, heads)| heads[0].0).map(|(id, _)| id)
}

/// 2 for a loop that gives the two halves of a turn a round each, and otherwise 1.
fn period(step: &Step, id: u32) -> usize {
    let rounds = step.happenings.split(|(_, it)| matches!(it, Happening::Loop(other) if *other == id));
    let sites = |round: &[(usize, Happening)]| -> Vec<Site> {
        let site = |(_, it): &(usize, Happening)| match it {
            Happening::Draw(drawn, _) => Some(drawn.draw.site),
            Happening::Read(site, ..) => Some(*site),
            _ => None,
        };
        round.iter().filter_map(site).collect()
    };
    let rounds: Vec<Vec<Site>> = rounds.skip(1).take(4).map(sites).collect();
    let alternates = matches!(&rounds[..], [a, b, c, d] if a == c && b == d && a != b && !a.iter().all(|it| b.contains(it)) && !b.iter().all(|it| a.contains(it)));
    1 + usize::from(alternates)
}

/// The two most different moves.
fn two_moves(lab: &Lab, numbers: &[Valid]) -> [(usize, Vec<f64>); 2] {
    let (least, greatest) = numbers.iter().map(|it| (it.least, it.greatest)).unzip();
    [(0, least), (1.min(lab.manner().conduct.actions.len() - 1), greatest)]
}

/// Whether each round asks for a move and also carries it out.
fn holds_whole_moves(lab: &mut Lab, cut: Cut, entrance: &Entrance, numbers: &[Valid]) -> Result<bool, Halt> {
    lab.manner_mut().cut = cut;
    let mut acts_late = false;
    for dice in [entrance.dice.clone(), Dice::all(LOWEST), Dice::all(HIGHEST)] {
        let mut runs = Vec::new();
        for (action, numbers) in two_moves(lab, numbers) {
            let orders = Orders { action, numbers, dice: dice.clone() };
            runs.push(lab.play(&Plan::new(entrance.dice.clone(), [orders.clone(), orders]))?);
        }
        let first_question = lab.manner().first_question;
        let asked = |step: &Step| step.reads().filter(|&site| Some(site) == first_question).count();
        let is_asked_once_it_is_over = runs[0].turns() > 1 && runs[0].steps.iter().all(|step| asked(step) == 0);
        if is_asked_once_it_is_over
            || runs[0].steps[0].chosen.is_some()
            || runs[0].steps.iter().any(|step| asked(step) > 1)
        {
            return Ok(false);
        }
        let differs = |at: usize| match (runs[0].steps.get(at), runs[1].steps.get(at)) {
            (Some(a), Some(b)) => {
                let changed = (0..lab.variables.len()).filter(|&it| a.differs_from(b, it));
                a.screen.raw() != b.screen.raw() || !a.draws().eq(b.draws()) || changed.count() > HOLDERS_OF_AN_ANSWER
            }
            (a, b) => a.is_some() != b.is_some(),
        };
        if differs(1) {
            return Ok(true);
        }
        acts_late |= differs(2)
            && runs[0].steps[1]
                .happenings
                .iter()
                .rev()
                .take_while(|(_, it)| !matches!(it, Happening::Read(..)))
                .all(|(at, _)| at + 1 >= runs[0].steps[1].screen.raw().len());
    }
    Ok(!acts_late)
}

/// A first move that is asked for before the loop is a copy of the loop's question.
fn adopt_first_move(lab: &mut Lab, entrance: &Entrance, numbers: &[Valid]) -> Result<bool, Halt> {
    let manner = lab.manner();
    let is_opening = |site: &Site| manner.questions.get(site).is_some_and(|it| it.role == Role::Opening);
    let is_open = |site: &Site| matches!(manner.asks(&manner.questions[site].text), Asks::Move | Asks::Unknown);
    let last = entrance.run.steps[0].reads().filter(is_opening).filter(is_open).last();
    let (Some(site), Some(first)) = (last, manner.first_question) else { return Ok(false) };
    let (original, own) = (manner.questions[&first].clone(), manner.questions[&site].clone());
    let wording = |question: &Question| manner.reading(&question.text).prompt.wording();
    let mut is_a_move = wording(&original) == wording(&own);
    if !is_a_move && !manner.has_aside_for(&own.text) {
        let actions = manner.conduct.actions.clone();
        let mut reactions = Vec::new();
        for (action, numbers) in two_moves(lab, numbers) {
            let line = actions[action].get(&first).cloned().or(numbers.first().map(f64::to_string)).unwrap_or_default();
            reactions.push(menus::respond(lab, entrance, &[(site, line)].into(), site)?);
        }
        lab.manner_mut().conduct.actions = actions;
        // A menu of the opening leads on with one answer only.
        is_a_move = reactions[0].shape != reactions[1].shape && reactions.iter().all(|it| it.leads_to(first));
    }
    if is_a_move {
        lab.manner_mut().questions.insert(site, original);
    }
    Ok(is_a_move)
}
