//! Finds the variable that behaves most like each state.
//!
//! The likeness is loose, so that a faulty program still binds. Names only break ties.

use std::collections::BTreeSet;

use super::explore::{Exploration, model_plays};
use super::likeness::{ALIKE, Profile, likeness, share_of, span, start_likeness};
use super::links::{Binding, Bindings, Holder, Link};
use crate::check::game::lab::{Lab, Run};
use crate::check::game::rules::{Fix, Valid, Variant, close};
use crate::check::game::shows;
use crate::model::fold;
use crate::rubric::game::{Expr, Model, Phase};

/// A variable that starts at the state's own number is at least this alike, if that number is [`TELLING_START`] or more.
const BORN_ALIKE: f64 = 0.65;
const TELLING_START: f64 = 5.0;
/// From this up, there is no need to look at differences of variables.
const CONVINCING: f64 = 0.75;
/// Of twins, the state is the one that the screen follows.
const SHOWN_BONUS: f64 = 0.15;
/// A variable that is like two states goes to the one that every program has.
const PRECEDENCE: f64 = 0.12;
const NAME_BONUS: f64 = 0.1;
/// What a reading pays for being less plain than the variable as it is.
const DETOUR: f64 = 0.03;
/// Few programs keep a quantity in tenths or thousands of the handout's unit.
const OTHER_UNIT: f64 = 0.2;
/// A state that both rises and falls this often may stand still under steady dice.
const BOTH_WAYS: f64 = 0.1;
/// What is left of a variable's likeness to a running total, if it does not build on its last value.
const FORGETFUL: f64 = 0.55;
/// Two variables whose likeness is this near leave the binding ambiguous.
const TIE: f64 = 0.01;
/// Down to this likeness, a link is still tried if the likeliest leaves the program with faults.
const CONCEIVABLE: f64 = 0.35;
/// A number read from the screen may have been rounded to this.
const PRINTED_DECIMAL: f64 = 0.1;
/// To leave a state without its link is like giving it one of this likeness.
const UNBOUND: f64 = 0.5;
/// The links that are kept for each state, and those of them that other theories try.
const FINALISTS: usize = 6;
const MOST_OTHERS: usize = 3;
/// The variables whose differences are tried.
const MOST_PAIRED: usize = 12;
/// A variable accumulates if its rises and its falls differ by this share of its turns.
const ONE_WAY: f64 = 0.5;
/// The screens on which the state is looked for, and the places on each.
const SEARCHED_SCREENS: usize = 3;
const MOST_SLOTS: usize = 240;
/// A place that holds the state is on this share of the screens.
const NEARLY_EVERY: f64 = 0.75;
/// A program may count the other way, or in another unit.
const SCALES: [f64; 8] = [1.0, -1.0, 10.0, 0.1, 100.0, 0.01, 1000.0, 0.001];
/// The share of turns without a change before the question, above which such a change belongs to the last turn.
const SETTLED: f64 = 0.8;
/// How like the state's a start is, short of being the same: unknown, or at one of the game's own numbers.
const PLAUSIBLE_START: f64 = 0.8;
/// One off, or anywhere if the rules do not judge it.
const FREE_START: f64 = 0.7;
/// Wrong, but of the same size.
const NEAR_START: f64 = 0.5;
/// Fixed, at a number that has nothing to do with the game.
const ODD_START: f64 = 0.4;

struct RatedLink {
    state: usize,
    link: Link,
    likeness: f64,
    /// Its changes in every play.
    history: Vec<f64>,
}

struct Search<'a> {
    lab: &'a Lab<'a>,
    model: &'a Model,
    exploration: &'a Exploration,
    /// For each state: with the optional rules, and without those that are about other state.
    profiles: Vec<[Profile; 2]>,
}

type Holders = fn(&Search) -> Vec<Holder>;

/// The links that each state may have, the likeliest first.
pub struct RatedLinks {
    all: Vec<RatedLink>,
    pub likeliest: Vec<Binding>,
}

pub fn candidates(lab: &Lab, model: &Model, exploration: &Exploration, numbers: &[Valid]) -> RatedLinks {
    let search = Search::new(lab, model, exploration, numbers);
    let mut candidates: Vec<RatedLink> = Vec::new();
    let mut taken: Vec<usize> = Vec::new();
    let kinds: [(Holders, f64); 3] =
        [(|it| it.variables(), 0.0), (|it| it.differences(), CONVINCING), (|it| it.screen(), ALIKE)];
    for (sources, enough) in kinds {
        // Where there are variables, what an optional rule lacks is not looked for further.
        let is_settled = |state: usize| {
            let is_found = taken.iter().any(|&it| candidates[it].state == state && candidates[it].likeness >= enough);
            is_found || (enough > 0.0 && model.is_optional_state(state) && !lab.variables.is_empty())
        };
        let open: Vec<usize> = (0..model.state.len()).filter(|&state| !is_settled(state)).collect();
        if open.is_empty() {
            break;
        }
        let sources = sources(&search);
        for state in open {
            candidates.extend(search.finalists(state, &sources));
        }
        let claim = |it: &RatedLink| it.likeness + if model.is_optional_state(it.state) { 0.0 } else { PRECEDENCE };
        candidates.sort_by(|a, b| claim(b).total_cmp(&claim(a)));
        taken = choose(&candidates, Vec::new());
    }
    let mut likeliest = vec![Binding::Absent; model.state.len()];
    for &index in &taken {
        let chosen = &candidates[index];
        let is_rival = |other: &RatedLink| {
            other.state == chosen.state
                && chosen.likeness - other.likeness < TIE
                && !taken.iter().any(|&it| is_the_same(&candidates[it], other))
        };
        let binding = if candidates.iter().any(is_rival) { Binding::Ambiguous } else { Binding::Likely };
        likeliest[chosen.state] = binding(chosen.link);
    }
    search.adopt_resets(&mut likeliest);
    RatedLinks { all: candidates, likeliest }
}

impl RatedLinks {
    /// The bindings that differ from `current` in giving `state` another link. A state that loses its own to it
    /// takes the best that is left. Each comes with the likeness that it lacks, beside the likeliest.
    pub fn instead(&self, current: &[Binding], state: usize, may_be_missing: bool) -> Vec<(Vec<Binding>, f64)> {
        let is_current = |it: &RatedLink| current[it.state].link() == Some(it.link);
        let own = self.all.iter().find(|it| it.state == state && is_current(it));
        let is_a_copy = |it: &RatedLink| own.is_some_and(|own| is_the_same(own, it) && own.link.scale == it.link.scale);
        let others = self.all.iter().enumerate().filter(|(_, it)| it.state == state && !is_a_copy(it));
        let with = |(index, new): (usize, &RatedLink)| {
            let stays = |it: &RatedLink| is_current(it) && it.state != state && !is_the_same(it, new);
            let kept = (0..self.all.len()).filter(|&it| stays(&self.all[it]));
            let mut each = current.to_vec();
            self.all.iter().filter(|it| is_current(it) && !stays(it)).for_each(|it| each[it.state] = Binding::Absent);
            for chosen in choose(&self.all, kept.chain([index]).collect()).into_iter().map(|it| &self.all[it]) {
                if !is_current(chosen) {
                    each[chosen.state] = Binding::Likely(chosen.link);
                }
            }
            each
        };
        let without =
            current.iter().enumerate().map(|(it, &binding)| if it == state { Binding::Absent } else { binding });
        let without = (may_be_missing && own.is_some()).then(|| without.collect());
        let rated = |each: Vec<Binding>| {
            let own = |state: usize| self.likeness(&each, state).unwrap_or(UNBOUND);
            let lack = |state: usize| match (self.likeness(&self.likeliest, state), each[state].link()) {
                (Some(likeliest), _) => likeliest - own(state),
                (None, Some(_)) if each[state] != self.likeliest[state] => (CONVINCING - own(state)).max(0.0),
                (None, _) => 0.0,
            };
            let lack = (0..each.len()).map(lack).sum::<f64>().max(0.0);
            (each, lack)
        };
        let (plain, roundabout): (Vec<_>, Vec<_>) = others.partition(|(_, it)| it.link.variables().len() == 1);
        let others = plain.into_iter().take(MOST_OTHERS).chain(roundabout.into_iter().take(1));
        without.into_iter().chain(others.map(with)).map(rated).collect()
    }

    /// Whether some state that every program needs has no variable that is convincingly like it.
    pub fn leave_a_gap(&self, model: &Model) -> bool {
        let is_convincing = |state: usize| {
            self.likeliest[state].link().is_some_and(|link| link.variables().len() == 1)
                && self.likeness(&self.likeliest, state).is_some_and(|it| it >= CONVINCING)
        };
        !(0..model.state.len()).filter(|&state| model.is_needed(state)).all(is_convincing)
    }

    fn likeness(&self, each: &[Binding], state: usize) -> Option<f64> {
        self.all.iter().find(|it| it.state == state && each[state].link() == Some(it.link)).map(|it| it.likeness)
    }
}

/// Notes how the program keeps each state that has a link.
pub fn with_habits(
    lab: &Lab,
    model: &Model,
    exploration: &Exploration,
    numbers: &[Valid],
    each: &[Binding],
) -> Bindings {
    let mut bindings = Bindings { each: each.to_vec(), ..Bindings::none(model) };
    Search::new(lab, model, exploration, numbers).note_habits(&mut bindings);
    bindings
}

fn is_the_same(a: &RatedLink, b: &RatedLink) -> bool {
    let agree = a.history.iter().zip(&b.history).all(|(a, b)| (a + b).is_nan() || close(*a, *b));
    a.link.source == b.link.source || (agree && a.history.iter().any(|change| change.abs() > 0.0))
}

/// Adds to those taken: the best first, with no two states in one variable or in its copies.
fn choose(candidates: &[RatedLink], mut taken: Vec<usize>) -> Vec<usize> {
    for (index, candidate) in candidates.iter().enumerate().filter(|(_, it)| it.likeness >= ALIKE) {
        let clashes = |other: &RatedLink| other.state == candidate.state || is_the_same(other, candidate);
        if !taken.iter().any(|&it| clashes(&candidates[it])) {
            taken.push(index);
        }
    }
    taken
}

impl<'a> Search<'a> {
    fn new(lab: &'a Lab, model: &'a Model, exploration: &'a Exploration, numbers: &[Valid]) -> Self {
        let optional = (0..model.rules.len()).filter(|&rule| model.rules[rule].optional).map(|rule| Fix::Off { rule });
        let plays = [Variant::default(), Variant(optional.collect())].map(|it| model_plays(model, &it, numbers));
        let profile = |state: usize, plays: &[Vec<Vec<f64>>]| {
            Profile::of(&plays.iter().map(|play| play.iter().map(|slots| slots[state]).collect()).collect::<Vec<_>>())
        };
        let profiles = (0..model.state.len()).map(|state| {
            let plain = Some(profile(state, &plays[1])).filter(|it| it.moves().next().is_some());
            [profile(state, &plays[0]), plain.unwrap_or_else(|| profile(state, &plays[0]))]
        });
        Self { lab, model, exploration, profiles: profiles.collect() }
    }

    /// The values of a source in each play. A game's last turn may be cut short, so it counts only if it changes them.
    fn series<'r>(link: Link, runs: impl Iterator<Item = &'r std::rc::Rc<Run>>) -> Vec<Vec<f64>> {
        let values = |run: &Run| {
            let mut values: Vec<f64> = run.steps.iter().map(|step| link.after(step)).collect();
            if run.ending().is_some() && matches!(values[..], [_, .., before, last] if before == last) {
                values.pop();
            }
            values
        };
        runs.map(|run| values(run)).collect()
    }

    fn variables(&self) -> Vec<Holder> {
        let is_kept = |&variable: &usize| self.exploration.all().any(|run| !run.steps[0].after(variable).is_nan());
        (0..self.lab.variables.len()).filter(is_kept).map(Holder::Variable).collect()
    }

    fn differences(&self) -> Vec<Holder> {
        let accumulates = |&variable: &usize| {
            let link = Link { source: Holder::Variable(variable), scale: 1.0, offset: 0.0 };
            let profile = Profile::of(&Self::series(link, self.exploration.random.iter()));
            let [falls, _, rises] = profile.directions();
            profile.varies && !profile.starts.is_empty() && (falls - rises).abs() > ONE_WAY
        };
        let moving: Vec<usize> = (0..self.lab.variables.len()).filter(accumulates).take(MOST_PAIRED).collect();
        let pairs = moving.iter().flat_map(|&first| moving.iter().map(move |&second| (first, second)));
        pairs
            .filter(|(first, second)| first < second)
            .map(|(first, second)| Holder::Difference(first, second))
            .collect()
    }

    /// Numbers and figures that are on nearly every screen, and that no variable holds.
    fn screen(&self) -> Vec<Holder> {
        let steps: Vec<_> = self
            .exploration
            .random
            .iter()
            .flat_map(|run| run.steps.iter().skip(1))
            .filter(|it| it.ending.is_none())
            .collect();
        let mut slots = BTreeSet::new();
        for pair in steps.windows(2).take(SEARCHED_SCREENS) {
            slots.extend(pair[1].screen.number_slots().take(MOST_SLOTS));
            slots.extend(
                pair[1].screen.moving_columns(&pair[0].screen).into_iter().take(if self.lab.variables.is_empty() {
                    MOST_SLOTS
                } else {
                    0
                }),
            );
        }
        let is_its_own = |&slot: &crate::screen::Slot| {
            let read: Vec<Option<f64>> = steps.iter().map(|step| step.screen.read(slot)).collect();
            let copies =
                |variable| steps.iter().zip(&read).all(|(step, read)| read.is_none_or(|it| it == step.after(variable)));
            read.iter().flatten().count() as f64 >= NEARLY_EVERY * steps.len() as f64
                && read.iter().flatten().any(|it| Some(it) != read.iter().flatten().next())
                && !(0..self.lab.variables.len()).any(copies)
        };
        slots.into_iter().filter(is_its_own).map(Holder::Screen).collect()
    }

    fn finalists(&self, state: usize, sources: &[Holder]) -> Vec<RatedLink> {
        let mut candidates: Vec<RatedLink> = sources.iter().flat_map(|&source| self.readings(state, source)).collect();
        candidates.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
        candidates.truncate(FINALISTS);
        let best = candidates.first().map_or(0.0, |it| it.likeness);
        let has_a_rival =
            candidates.iter().any(|it| best - it.likeness < SHOWN_BONUS && !is_the_same(it, &candidates[0]));
        for candidate in candidates.iter_mut().filter(|it| has_a_rival && best - it.likeness < SHOWN_BONUS) {
            let is_shown = !candidate.link.variables().is_empty()
                && shows::follows(candidate.link, self.exploration.all()).is_some();
            candidate.likeness += SHOWN_BONUS * f64::from(is_shown);
        }
        candidates
    }

    /// The likeliest way to read a source as the state, and the plain way if that is another.
    fn readings(&self, state: usize, source: Holder) -> Vec<RatedLink> {
        let plain = Link { source, scale: 1.0, offset: 0.0 };
        let own = Profile::of(&Self::series(plain, self.exploration.all()));
        let names: Vec<String> = plain.variables().into_iter().map(|it| self.lab.name(it)).collect();
        let is_a_measure = names.iter().any(|name| name.ends_with(".length") || name.ends_with(".size"))
            || matches!(source, Holder::Screen(crate::screen::Slot::Column(_)));
        let smallest = span(own.moves().map(f64::abs)).0;
        let scales = match () {
            () if own.moves().next().is_none() => vec![1.0],
            () if is_a_measure => vec![1.0, -1.0, 1.0 / smallest, -1.0 / smallest],
            () => SCALES.into(),
        };
        let is_named = names.iter().any(|name| self.is_named(state, name));
        let trust = if self.is_a_total(state) && own.moves().next().is_some() && !self.accumulates(plain, &own) {
            FORGETFUL
        } else {
            1.0
        };
        let rate = |scale: f64| {
            let (link, start) = self.anchored(state, Link { scale, ..plain }, &own, is_a_measure);
            let all = Self::series(link, self.exploration.all());
            let (everything, random) = (Profile::of(&all), Profile::of(&all[..self.exploration.random.len()]));
            let rated = self.profiles[state].iter().map(|model| likeness(model, &random, &everything, start));
            let detours = [scale < 0.0, scale.abs() != 1.0, names.len() != 1, names.is_empty()];
            let detours = detours.into_iter().filter(|&it| it).count() as f64;
            // What starts at the handout's own number and then moves is the state, however wrongly it moves.
            let starts = &self.profiles[state][0].starts;
            let is_telling = starts.iter().all(|it| *it == starts[0] && it.abs() >= TELLING_START);
            let is_born_alike = is_telling && link == plain && start == 1.0 && everything.moves().next().is_some();
            let likeness = (rated.fold(0.0, f64::max) * trust).max(if is_born_alike { BORN_ALIKE } else { 0.0 })
                - DETOUR * detours
                - OTHER_UNIT * f64::from(scale.abs() != 1.0 && !is_a_measure)
                + NAME_BONUS * f64::from(is_named);
            let history =
                all.iter().flat_map(|play| play.windows(2).map(|pair| (pair[1] - pair[0]) / scale.signum())).collect();
            RatedLink { state, link, likeness, history }
        };
        let mut rated: Vec<RatedLink> = scales.into_iter().map(rate).collect();
        let best = rated.iter().map(|it| it.likeness).fold(f64::MIN, f64::max);
        let best = rated.iter().find(|it| it.likeness == best).map(|it| it.link);
        rated.retain(|it| it.likeness >= CONCEIVABLE && (Some(it.link) == best || it.link.scale == 1.0));
        rated
    }

    fn is_a_total(&self, state: usize) -> bool {
        let mut statements =
            self.model.entries.iter().filter(|entry| entry.phase == Phase::Turn).flat_map(|entry| entry.statements());
        let [falls, _, rises] = self.profiles[state][1].directions();
        falls.min(rises) < BOTH_WAYS && statements.any(|it| it.slot == state && it.adds)
    }

    /// Whether it builds on its last value. What is worked out anew each turn stands still under steady dice.
    fn accumulates(&self, link: Link, own: &Profile) -> bool {
        let keeps_moving = |play: &Vec<f64>| matches!(play[..], [_, .., before, last] if (last - before).abs() > 0.0);
        let [falls, _, rises] = own.directions();
        falls * rises == 0.0 || Self::series(link, self.exploration.steady.iter()).iter().any(keeps_moving)
    }

    fn is_named(&self, state: usize, name: &str) -> bool {
        let spaced: String =
            name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c])).collect();
        self.model.state[state].words.found_in(&fold(&spaced)) || fold(name).contains(&fold(&self.model.names[state]))
    }

    /// The link with its offset, and how like the state's its start is.
    fn anchored(&self, state: usize, link: Link, own: &Profile, is_a_measure: bool) -> (Link, f64) {
        let model = &self.profiles[state][0];
        let starts = |offset: f64| own.starts.iter().map(move |start| link.scale * start + offset);
        let ((low, high), (own_low, own_high)) = (span(model.starts.iter().copied()), span(starts(0.0)));
        let as_it_is = start_likeness(model, starts(0.0));
        if own.starts.is_empty() {
            return (link, PLAUSIBLE_START);
        }
        if self.model.state[state].is_absolute && link.scale > 0.0 && !is_a_measure {
            let is_judged = self
                .model
                .entries
                .iter()
                .any(|it| it.phase == Phase::Start && it.statements().any(|it| it.slot == state));
            let is_near = (own_low - low).abs() <= 1.0 + (high - low) + low.abs();
            let is_one_off = own_low == own_high && (own_low - low).abs() <= 1.0;
            return (
                link,
                as_it_is.max(if !is_judged || is_one_off { FREE_START } else { NEAR_START * f64::from(is_near) }),
            );
        }
        if let Some(offset) = self.offset_from_first_turn(state, link) {
            return (Link { offset, ..link }, 1.0);
        }
        if low == high {
            let is_usual = (own_low - low).abs() <= 1.0 || self.landmarks().contains(&own_low.abs());
            let start = if own_low != own_high {
                0.0
            } else if link.scale < 0.0 && own_low.abs() <= 1.0 && own_low != low {
                // Nothing counts down from 1.
                ODD_START
            } else if (own_low - low).abs() <= 1.0 {
                1.0
            } else if is_usual {
                PLAUSIBLE_START
            } else {
                ODD_START
            };
            return (Link { offset: low - own_low, ..link }, start);
        }
        let rated =
            self.landmarks().into_iter().map(|offset| (Link { offset, ..link }, start_likeness(model, starts(offset))));
        rated.fold((link, as_it_is), |best, other| if other.1 > best.1 { other } else { best })
    }

    /// A count may be set up during the first turn, and grow as it should from then on.
    fn offset_from_first_turn(&self, state: usize, link: Link) -> Option<f64> {
        let plain = &self.profiles[state][1];
        let step = plain
            .changes
            .first()
            .filter(|&&step| !plain.varies && step != 0.0 && !self.model.state[state].is_absolute)?;
        let plays = Self::series(link, self.exploration.all());
        let usual = |at: usize| {
            let changes: Vec<f64> = plays.iter().filter_map(|play| Some(play.get(at)? - play[at - 1])).collect();
            changes.iter().copied().max_by_key(|change| changes.iter().filter(|&it| it == change).count())
        };
        let (start, first) = (plays.first()?[0], usual(1)?);
        (first != *step && usual(2)? == *step && (first - step).abs() <= 1.0)
            .then(|| plain.starts[0] + step - start - first)
    }

    /// The game's own numbers, the greatest first. A program may count from any of them.
    fn landmarks(&self) -> Vec<f64> {
        let mut numbers = self.model.initial.clone();
        let conditions = self.model.entries.iter().flat_map(|entry| entry.conditions());
        for expression in conditions.chain(self.model.endings.iter().flat_map(|ending| &ending.readings)) {
            expression
                .walk(&mut |part| numbers.extend(if let Expr::Number(number) = part { Some(*number) } else { None }));
        }
        numbers.extend(self.profiles.iter().map(|it| span(it[0].starts.iter().copied()).1));
        numbers.sort_by(|a, b| b.total_cmp(a));
        numbers
    }

    /// A total that is declared inside the loop starts afresh on every turn, but its first turn is the state's.
    fn adopt_resets(&self, each: &mut [Binding]) {
        for state in (0..self.model.state.len()).filter(|&it| self.is_a_total(it) && !self.model.is_optional_state(it))
        {
            let model = &self.profiles[state][1];
            let is_like = |link: &Link| {
                let steps = self.exploration.all().flat_map(|run| run.steps.iter().skip(1));
                let gains: Vec<f64> = steps.map(|step| link.after(step) - self.model.initial[state]).collect();
                let is_possible = |gain: &f64| model.changes.iter().any(|change| close(*change, *gain));
                gains.iter().all(is_possible)
                    && gains.iter().map(|gain| gain.to_bits()).collect::<BTreeSet<_>>().len() > 2
            };
            let is_free = |source: &Holder| each.iter().filter_map(|it| it.link()).all(|it| it.source != *source);
            let sources = (0..self.lab.variables.len()).map(Holder::Variable).filter(is_free);
            let found = sources.map(|source| Link { source, scale: 1.0, offset: 0.0 }).find(is_like);
            if let (Binding::Absent, Some(link)) = (each[state], found) {
                each[state] = Binding::Likely(link);
            }
        }
    }

    fn note_habits(&self, bindings: &mut Bindings) {
        let mut first_turns = Vec::new();
        for state in 0..self.model.state.len() {
            let Some(link) = bindings.link(state) else { continue };
            bindings.is_lucky[state] = self.profiles[state][1].varies;
            bindings.starts_late[state] = self.offset_from_first_turn(state, Link { offset: 0.0, ..link }).is_some();
            let pairs = self.exploration.all().flat_map(|run| run.steps.windows(2));
            let early_changes =
                pairs.map(|pair| link.at_question(&pair[1]) - link.after(&pair[0])).filter(|it| !it.is_nan());
            bindings.settles_late[state] = share_of(early_changes, |change| change == 0.0) > SETTLED;
            if self.model.derived.iter().any(|&(_, _, of)| of == state) {
                bindings.shifts[state] = shows::follows(link, self.exploration.all()).unwrap_or(0.0);
            }
            let own = Profile::of(&Self::series(link, self.exploration.all()));
            if link.variables().is_empty() && own.moves().any(|change| change.fract() != 0.0) {
                bindings.within[state] += PRINTED_DECIMAL;
            }
            if self.profiles[state][0].varies && self.profiles[state][0].moves_at_once && own.moves().next().is_some() {
                first_turns.push(own.moves_at_once);
            }
        }
        bindings.first_turn_is_idle = !first_turns.is_empty() && !first_turns.contains(&true);
    }
}
