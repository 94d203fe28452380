//! From a game as it is written to its model, or to the first mistake in it.

use super::expression::{Expr, Statement};
use super::model::{self, Model, Odds, Phase, Shown};
use super::names::Names;
use super::parse;
use super::written::{Draw, Ending, Ends, Formula, Game, Rule, Show};
use crate::model::Text;
use crate::rubric::filled::can_be_typed;
use crate::rubric::{Flaw, Lines};

const MOST_STATE: usize = 12;
const MOST_MOVES: usize = 20;
const MOST_TYPED: usize = 3;
/// Sets of entries and of endings are kept as bits.
const MOST_ENTRIES: usize = 64;
const MOST_ENDINGS: usize = 16;
const MOST_SHOWS: usize = 16;
const MOST_DRAWS: usize = 16;
const MOST_READINGS: usize = 8;
const MOST_VALUES: usize = 20;
const LONGEST_TABLE: usize = 200;
const MOST_ASSIGNMENTS: usize = 300;

type Compiled<T> = Result<T, Flaw>;

/// The key of a flaw starts inside the game.
pub fn compile(game: &Game) -> Compiled<Model> {
    let mut names = Names::default();
    at_most("state", game.state.len(), MOST_STATE, "quantities in `state`")?;
    at_most("moves", game.moves.len(), MOST_MOVES, "moves")?;
    at_most("numbers", game.numbers.len(), MOST_TYPED, "typed numbers")?;
    at_most("turn", game.start.len() + game.turn.len(), MOST_ENTRIES, "items in `start` and `turn`")?;
    at_most("ends", game.ends.len(), MOST_ENDINGS, "endings")?;
    at_most("shows", game.shows.len(), MOST_SHOWS, "items in `shows`")?;
    require(!game.state.is_empty(), "state", "a game needs some `state`, such as `{position: 0}`")?;
    require(!game.turn.is_empty(), "turn", "a game needs at least one rule under `turn`")?;
    declare_quantities(game, &mut names)?;
    declare_inputs(game, &mut names)?;
    for (key, phase, rules) in [("start", Phase::Start, &game.start), ("turn", Phase::Turn, &game.turn)] {
        each(key, rules, |rule| entry(rule, phase, &mut names))?;
    }
    each("ends", &game.ends, |it| ending(it, &mut names))?;
    each("shows", &game.shows, |it| show(it, &mut names))?;
    let mut model = names.model;
    for entry in model.entries.iter().filter(|entry| entry.phase == Phase::Start) {
        for statement in entry.statements() {
            model.state.get_mut(statement.slot).into_iter().for_each(|state| state.is_absolute = true);
        }
    }
    Ok(model)
}

fn require(holds: bool, key: &str, message: &str) -> Compiled<()> {
    if holds { Ok(()) } else { Err(Flaw::new(key, message)) }
}

fn at_most(key: &str, count: usize, most: usize, what: &str) -> Compiled<()> {
    require(count <= most, key, &format!("a game has at most {most} {what}"))
}

fn each<T, U>(key: &str, items: &[T], mut read: impl FnMut(&T) -> Compiled<U>) -> Compiled<Vec<U>> {
    let at = |(index, item)| read(item).map_err(|flaw| flaw.under(format_args!("{key}.{index}")));
    items.iter().enumerate().map(at).collect()
}

fn formula(key: &str, Formula(text): &Formula, names: &mut Names) -> Compiled<Expr> {
    parse::expression(text, names).map_err(|flaw| flaw.under(key))
}

fn maybe(key: &str, text: Option<&Formula>, names: &mut Names) -> Compiled<Option<Expr>> {
    text.map(|text| formula(key, text, names)).transpose()
}

fn assignments(key: &str, lines: &Lines, names: &mut Names) -> Compiled<Vec<Statement>> {
    let statements = each(key, lines, |line| {
        let statements = parse::statements(line, names)?;
        at_most("", names.statements, MOST_ASSIGNMENTS, "assignments").map(|()| statements)
    });
    Ok(statements?.concat())
}

fn title_or(title: Option<&Text>, name: &str) -> Text {
    title.cloned().unwrap_or_else(|| Text::Same(format!("`{name}`")))
}

fn declare_quantities(game: &Game, names: &mut Names) -> Compiled<()> {
    for (name, state) in &game.state {
        let (key, state) = (format!("state.{name}"), &state.0);
        names.declare(name, state.start).map_err(|flaw| flaw.under(&key))?;
        require(state.within >= 0.0, &format!("{key}.within"), "`within` cannot be negative")?;
        names.model.state.push(model::State {
            title: title_or(state.title.as_ref(), name),
            words: state.words.clone(),
            within: state.within,
            is_absolute: state.any_start,
        });
    }
    for (name, &initial) in &game.memory {
        names.declare(name, initial).map_err(|flaw| flaw.under(format_args!("memory.{name}")))?;
    }
    names.model.carried = names.model.names.len();
    for (name, numbers) in &game.values {
        let key = format!("values.{name}");
        names.check_new(name).map_err(|flaw| flaw.under(&key))?;
        require(!numbers.0.is_empty(), &key, "give a number, or a list of numbers")?;
        at_most(&key, numbers.0.len(), LONGEST_TABLE, "numbers in a table")?;
        if let [only] = numbers.0[..] {
            names.add(name, only);
        }
        names.tables.insert(name.clone(), numbers.0.clone().into());
    }
    names.assignable = names.model.names.len();
    names.model.asked = names.add("asked", 1.0);
    Ok(())
}

fn declare_inputs(game: &Game, names: &mut Names) -> Compiled<()> {
    let first_of_moves = names.model.names.len();
    names.model.moves = each("moves", &game.moves, |it| {
        require(it.keys.iter().all(|key| can_be_typed(key)), "type", "this is not one short line")?;
        let mut sets = vec![(names.declare(&it.name, 0.0).map_err(|flaw| flaw.under("move"))?, 1.0)];
        for (name, &value) in &it.with {
            let shared = names.find(name).filter(|&slot| slot >= first_of_moves);
            let slot = shared.map_or_else(|| names.declare(name, 0.0), Ok);
            sets.push((slot.map_err(|flaw| flaw.under(format_args!("with.{name}")))?, value));
        }
        let (title, keys) = (title_or(it.title.as_ref(), &it.name), it.keys.to_vec());
        Ok(model::Move { title, keys, words: it.words.clone(), optional: it.optional, sets })
    })?;
    require(game.moves.first().is_none_or(|first| !first.optional), "moves.0", "the first move cannot be optional")?;
    names.model.typed = each("numbers", &game.numbers, |it| {
        let (from, to) = (formula("from", &it.from, names)?, formula("to", &it.to, names)?);
        let slot = names.declare(&it.number, 0.0).map_err(|flaw| flaw.under("number"))?;
        Ok(model::Typed { slot, from, to, words: it.words.clone() })
    })?;
    Ok(())
}

/// Gives the rule's number, and makes it the owner of what is read next.
fn enter_rule(name: &str, optional: bool, chosen: bool, names: &mut Names) -> usize {
    let model = &mut names.model;
    names.rule = model.rule_named(name).unwrap_or_else(|| {
        model.rules.push(model::Rule { name: name.to_owned(), optional: false, chosen: false });
        model.rules.len() - 1
    });
    model.rules[names.rule].optional |= optional;
    model.rules[names.rule].chosen |= chosen;
    names.rule
}

fn all_of(first: Option<Expr>, second: Option<Expr>) -> Option<Expr> {
    first.into_iter().chain(second).reduce(parse::both)
}

fn entry(written: &Rule, phase: Phase, names: &mut Names) -> Compiled<()> {
    let rule = enter_rule(&written.rule, written.optional, written.chosen, names);
    at_most("either", written.either.len(), MOST_READINGS, "readings of a rule")?;
    let acts = !written.then.is_empty() || !written.otherwise.is_empty() || written.skip || !written.draw.is_empty();
    let acts = acts || written.either.iter().any(|reading| !reading.0.then.is_empty());
    require(acts, "rule", "this rule does nothing; give it `do`, `draw` or `skip`")?;
    let when = maybe("when", written.when.as_ref(), names)?;
    let conditions = each("either", &written.either, |reading| maybe("when", reading.0.when.as_ref(), names))?;
    let tolerance = maybe("tolerance", written.tolerance.as_ref(), names)?;
    let add_draw = |slot, odds, names: &mut Names| {
        let (entry, draws) = (names.model.entries.len(), &mut names.model.draws);
        draws.push(model::Draw { entry, slot, odds, tolerance: tolerance.clone() });
        at_most("rule", draws.len(), MOST_DRAWS, "draws").map(|()| draws.len() - 1)
    };
    let mut draws = Vec::new();
    for (name, draw) in &written.draw {
        let at = |flaw: Flaw| flaw.under(format_args!("draw.{name}"));
        let odds = odds(draw, names).map_err(at)?;
        draws.push(add_draw(names.declare(name, 0.0).map_err(at)?, odds, names)?);
    }
    let chance = maybe("chance", written.chance.as_ref(), names)?.map(percentage).transpose()?;
    let chance = chance.map(|odds| add_draw(names.add("", 0.0), odds, names)).transpose()?;
    let then = assignments("do", &written.then, names)?;
    let further = each("either", &written.either, |reading| assignments("do", &reading.0.then, names))?;
    let reading = |(condition, more)| model::Reading {
        when: all_of(when.clone(), condition),
        then: [then.clone(), more].concat(),
    };
    let mut readings: Vec<_> = conditions.into_iter().zip(further).map(reading).collect();
    if readings.is_empty() {
        readings.push(model::Reading { when, then });
    }
    let (otherwise, title) = (assignments("else", &written.otherwise, names)?, written.title.clone());
    let entry = model::Entry { rule, phase, title, draws, chance, skips: written.skip, readings, otherwise };
    require(entry.otherwise.is_empty() || entry.is_conditional(), "else", "`else` goes with `when` or `chance`")?;
    names.model.entries.push(entry);
    Ok(())
}

fn percentage(chance: Expr) -> Compiled<Odds> {
    let is_sound = !matches!(chance, Expr::Number(number) if !(0.0..=100.0).contains(&number));
    require(is_sound, "chance", "a chance is a percentage, from 0 to 100").map(|()| Odds::Chance(chance))
}

fn odds(draw: &Draw, names: &mut Names) -> Compiled<Odds> {
    match (&draw.from, &draw.to, &draw.chance, draw.values.is_empty()) {
        (Some(from), Some(to), None, true) if draw.weights.is_empty() => {
            let (from, to) = (formula("from", from, names)?, formula("to", to, names)?);
            let is_backwards = matches!((&from, &to), (Expr::Number(from), Expr::Number(to)) if from >= to);
            require(!is_backwards, "to", "`to` must be more than `from`")?;
            Ok(Odds::Range { from, to, ends_are_optional: draw.ends == Ends::Optional, kind: draw.kind })
        }
        (None, None, Some(chance), true) if draw.weights.is_empty() => percentage(formula("chance", chance, names)?),
        (None, None, None, false) => {
            let (values, mut weights) = (list("values", &draw.values, names)?, list("weights", &draw.weights, names)?);
            if weights.is_empty() {
                weights = vec![Expr::Number(1.0); values.len()];
            }
            require(weights.len() == values.len(), "weights", "give one weight for each value")?;
            Ok(Odds::Values(values.into_iter().zip(weights).collect()))
        }
        _ => Err(Flaw::new("", "a draw has either `from` and `to`, or `chance`, or `values` with any `weights`")),
    }
}

fn list(key: &str, items: &Lines, names: &mut Names) -> Compiled<Vec<Expr>> {
    let list = match &items[..] {
        [name] if names.tables.contains_key(name) => names.tables[name].iter().map(|&it| Expr::Number(it)).collect(),
        _ => each(key, items, |item| parse::expression(item, names))?,
    };
    at_most(key, list.len(), MOST_VALUES, "values in a draw").map(|()| list)
}

fn ending(written: &Ending, names: &mut Names) -> Compiled<()> {
    let rule = enter_rule(&written.rule, written.optional, written.chosen, names);
    at_most("either", written.either.len(), MOST_READINGS, "readings of a rule")?;
    let when = maybe("when", written.when.as_ref(), names)?;
    let conditions = each("either", &written.either, |Formula(text)| parse::expression(text, names))?;
    let mut readings: Vec<Expr> = conditions.into_iter().filter_map(|it| all_of(when.clone(), Some(it))).collect();
    readings.extend(when.filter(|_| written.either.is_empty()));
    require(!readings.is_empty(), "rule", "an ending needs `when` or `either`")?;
    names.model.endings.push(model::Ending { rule, title: written.title.clone(), readings });
    Ok(())
}

fn show(written: &Show, names: &mut Names) -> Compiled<()> {
    let rule = enter_rule(&written.rule, written.optional, false, names);
    let titled = |text: &str, names: &mut Names| {
        let value = parse::expression(text, names)?;
        let state = if let Expr::Slot(slot) = value { names.model.state.get(slot) } else { None };
        Ok((value, title_or(state.map(|state| &state.title), text)))
    };
    let shown = match (&written.numbers[..], &written.place, &written.says[..]) {
        (numbers @ [_, ..], None, []) if numbers.len() <= MOST_STATE => each("numbers", numbers, |text| {
            titled(text, names).map(|(value, title)| Shown::Number { value, title, shift: written.shift })
        })?,
        ([], Some(Formula(text)), []) => {
            let (value, title) = titled(text, names).map_err(|flaw: Flaw| flaw.under("place"))?;
            vec![Shown::Place { value, title }]
        }
        ([], None, cases @ [_, _, ..]) if cases.len() <= MOST_VALUES => {
            vec![Shown::Cases(each("says", cases, |case| {
                let (case, when) = (&case.0, formula("when", &case.0.when, names)?);
                Ok(model::Case { when, title: title_or(case.title.as_ref(), &case.when.0), words: case.words.clone() })
            })?)]
        }
        _ => {
            let message = format!(
                "give one of: up to {MOST_STATE} `numbers`, a `place`, or `says` with 2 to {MOST_VALUES} cases"
            );
            return Err(Flaw::new("rule", message));
        }
    };
    let when = maybe("when", written.when.as_ref(), names)?;
    names.model.shows.extend(shown.into_iter().map(|what| model::Show {
        rule,
        when: when.clone(),
        at: written.at,
        what,
    }));
    Ok(())
}
