//! Finds the range that a program makes of each draw: by what it does, then by what it shows, then by what it holds.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::hit::Target;
use super::samples::Samples;
use crate::check::script::case::Trial;
use crate::check::script::dealer::{Deal, Dealt, MOST_SKIPPED};
use crate::check::script::talk::Player;
use crate::check::script::typed::lines_of;
use crate::check::script::used_range::{Belief, Ground, HIGHEST_SHARE, UsedRange, UsedRanges};
use crate::play::{Halt, Play};
use crate::rubric::DrawOutcome;
use crate::rubric::current::FilledScript;
use crate::runtime::End;
use crate::runtime::trace::Value;
use crate::screen::Screen;

const MOST_DRAWS: usize = 8;
/// The two ends, and a share between them at which a value that is in step with the draw can be told.
const SHARES: [f64; 3] = [0.0, HIGHEST_SHARE, 0.618];

/// One of a case's draws, where the program took it.
#[derive(Clone)]
struct TakenDraw<'a> {
    case: &'a FilledScript,
    deal: Deal,
    index: usize,
    dealt: Dealt,
    wanted: &'a RangeInclusive<i64>,
    /// The lines before the one that types the drawn value, if the case has one.
    before_the_hit: Option<Vec<&'a str>>,
}

pub fn learn(player: Player, samples: &mut Samples) -> Result<UsedRanges, Halt> {
    let (mut ranges_used, mut studied) = (UsedRanges::default(), BTreeSet::new());
    let mut cases: Vec<&FilledScript> = samples.cases.iter().filter(|case| !case.draws.is_empty()).collect();
    cases.sort_by_key(|case| before_the_hit(case, 0).map_or(usize::MAX, |lines| lines.len()));
    for case in cases {
        for skip in 0..=MOST_SKIPPED {
            let (deal, known) = (Deal { skip, ..Deal::default() }, ranges_used.clone());
            let player = Player { ranges_used: &known, deal, ..player };
            if samples.hung {
                return Ok(ranges_used);
            }
            let talk = player.type_lines(samples.stage, case, &lines_of(case, usize::MAX))?;
            samples.hung = talk.reply.end.as_ref().is_some_and(End::is_a_hang);
            let (dealt, skipped, spare) = (talk.dealer.dealt, talk.dealer.skipped, talk.dealer.spare);
            for (index, dealt) in dealt.into_iter().enumerate() {
                let DrawOutcome::Value { range: wanted, .. } = &case.draws[index].outcome else { continue };
                if samples.hung
                    || studied.len() == MOST_DRAWS
                    || !studied.insert((dealt.site, *wanted.start(), *wanted.end()))
                {
                    continue;
                }
                let subject =
                    TakenDraw { case, deal, index, dealt, wanted, before_the_hit: before_the_hit(case, index) };
                let known = ranges_used.clone();
                match subject.study(Player { ranges_used: &known, ..player }, samples)? {
                    Learnt::Nothing => {}
                    Learnt::Unused => drop(ranges_used.idle.insert(dealt.site)),
                    Learnt::Hit(belief) if case.draws.len() == 1 => {
                        ranges_used.set(dealt.site, wanted, belief);
                        ranges_used
                            .idle
                            .extend(skipped.iter().map(|(site, ..)| *site).filter(|site| *site != dealt.site));
                    }
                    Learnt::Hit(belief) | Learnt::Range(belief) => ranges_used.set(dealt.site, wanted, belief),
                }
            }
            if spare == 0 {
                break;
            }
        }
    }
    Ok(ranges_used)
}

fn before_the_hit(case: &FilledScript, index: usize) -> Option<Vec<&str>> {
    let DrawOutcome::Value { value, .. } = case.draws[index].outcome else { return None };
    let mut lines = lines_of(case, usize::MAX);
    lines.truncate(lines.iter().position(|line| line.trim().parse() == Ok(value))?);
    Some(lines)
}

fn text(play: &Play) -> String {
    play.exchanges.iter().map(|exchange| &*exchange.output).collect::<Vec<_>>().join("\n")
}

enum Learnt {
    /// No more than was assumed.
    Nothing,
    /// Nothing that the program holds or prints depends on the draw.
    Unused,
    /// Typing the value hits it, so this is the script's draw and those before it are not.
    Hit(Belief),
    Range(Belief),
}

/// The ranges that follow a draw from one end to the other.
#[derive(Default)]
struct Looks {
    shown: Vec<UsedRange>,
    held: Vec<UsedRange>,
    /// It draws again when it gets an end of the range, so that end may never be used.
    draws_again: bool,
    /// No variable differs between its ends.
    is_dropped: bool,
}

impl TakenDraw<'_> {
    fn study(&self, player: Player, samples: &mut Samples) -> Result<Learnt, Halt> {
        let Some(assumed) = self.dealt.belief.map(|belief| belief.used) else { return Ok(Learnt::Nothing) };
        let (literal, is_right) =
            (UsedRange::literal(self.dealt.range), |used: &UsedRange| used.values() == *self.wanted);
        let is_literally_right = literal.as_ref().is_some_and(is_right);
        let mut hit = self.hit(player, samples, [Some(assumed), literal].into_iter().flatten())?;
        if let Some(used) = hit.filter(is_right) {
            return Ok(Learnt::Hit(Belief { used, ground: Ground::Proven }));
        }
        let usual = samples.trials(player)?;
        if samples.hung || (is_literally_right && self.before_the_hit.is_none() && usual.iter().all(Trial::passes)) {
            return Ok(Learnt::Nothing);
        }
        let Looks { shown, held, draws_again, is_dropped } = self.looks(player, samples)?;
        // What is drawn before any line must be kept to be of use.
        if is_dropped && self.dealt.exchange == 0 && hit.is_none() && self.changes_no_screen(player, samples)? {
            return Ok(Learnt::Unused);
        }
        if hit.is_none() {
            hit = self.hit(player, samples, shown.iter().chain(&held).copied().filter(|used| *used != assumed))?;
        }
        let mut trials_with = |used: UsedRange| {
            let mut ranges_used = player.ranges_used.clone();
            ranges_used.set(self.dealt.site, self.wanted, Belief { used, ground: Ground::Proven });
            samples.trials(Player { ranges_used: &ranges_used, ..player })
        };
        let count = |trials: &[Trial], which: fn(&Trial) -> bool| trials.iter().filter(|trial| which(trial)).count();
        let proven = if draws_again { Ground::Likely } else { Ground::Proven };
        // A right draw with a hit elsewhere is a wrong comparison, unless the program keeps the other value.
        if let Some(used) = hit.filter(|hit| !is_literally_right || held.iter().any(|it| it.values() == hit.values()))
            && count(&trials_with(used)?, Trial::fails) <= count(&usual, Trial::fails)
        {
            return Ok(Learnt::Hit(Belief { used, ground: proven }));
        }

        let right = shown.iter().chain(&held).chain(&literal).copied().find(is_right);
        let mut candidates: Vec<Belief> = Vec::from_iter(right.map(|used| Belief { used, ground: Ground::Assumed }));
        for &used in &shown {
            // What starts higher may be a total that the draw was added to.
            let is_the_draw = literal.map_or(used.start <= assumed.start, |literal| literal == used);
            candidates.push(Belief { used, ground: if is_the_draw { proven } else { Ground::Likely } });
        }
        // A whole number that is kept as it comes may be an index into a list.
        let is_telling = |used: &&UsedRange| Some(**used) != literal || used.size != UsedRange::over(self.wanted).size;
        candidates.extend(held.iter().filter(is_telling).map(|&used| Belief { used, ground: Ground::Likely }));
        candidates.push(Belief { used: assumed, ground: if draws_again { Ground::Likely } else { Ground::Assumed } });
        candidates.extend(literal.map(|used| Belief { used, ground: Ground::Likely }));
        let mut best: Option<(usize, Belief)> = None;
        for mut belief in candidates {
            let passes = count(&trials_with(belief.used)?, Trial::passes);
            let has_wrong_size = literal.is_some_and(|it| it.size == belief.used.size) && !is_right(&assumed);
            if has_wrong_size || (shown.contains(&belief.used) && passes > count(&usual, Trial::passes)) {
                belief.ground = if belief.ground == Ground::Likely { proven } else { belief.ground };
            }
            best = best.filter(|(most, _)| *most >= passes).or(Some((passes, belief)));
        }
        Ok(best.map_or(Learnt::Nothing, |(_, belief)| Learnt::Range(belief)))
    }

    fn hit(
        &self,
        player: Player,
        samples: &mut Samples,
        near: impl Iterator<Item = UsedRange>,
    ) -> Result<Option<UsedRange>, Halt> {
        let Some(lines) = &self.before_the_hit else { return Ok(None) };
        let (case, index, range) = (self.case, self.index, self.dealt.range);
        let player = Player { deal: self.deal, ..player };
        let mut target = Target { player, stage: samples.stage, case, index, range, lines };
        for near in near {
            if let Some(used) = target.measure(near)? {
                return Ok(Some(used));
            }
        }
        Ok(None)
    }

    fn looks(&self, player: Player, samples: &mut Samples) -> Result<Looks, Halt> {
        let (mut plays, mut trails): (Vec<Play>, _) = (Vec::new(), Vec::new());
        for share in SHARES {
            let player = Player { deal: Deal { forced: Some((self.index, share)), ..self.deal }, ..player };
            let play = player.type_lines(samples.stage, self.case, &lines_of(self.case, usize::MAX))?.play().clone();
            trails.extend(samples.stage.trail(&play.steps(self.dealt.exchange + 1), 0)?);
            plays.push(play);
        }
        let mut looks = Looks::default();
        let screens: Vec<Screen> = plays.iter().map(|play| Screen::new(text(play))).collect();
        for slot in screens[0].number_slots() {
            self.note(screens.iter().map(|screen| screen.read(slot)), &mut looks.shown);
        }
        let values: Vec<_> = trails.iter().map(|trail| trail.values(usize::MAX)).collect();
        for name in values.first().into_iter().flat_map(|first| first.keys()) {
            let number =
                |value: Option<&&Value>| if let Some(Value::Number(number)) = value { Some(*number) } else { None };
            self.note(values.iter().map(|values| number(values.get(name))), &mut looks.held);
        }
        looks.is_dropped = values.len() == SHARES.len() && values.iter().all(|other| *other == values[0]);
        let draws = |play: &Play| play.exchanges.get(self.dealt.exchange).map_or(0, |exchange| exchange.draws.len());
        looks.draws_again = plays.iter().any(|play| draws(play) > draws(&plays[2]));
        Ok(looks)
    }

    fn changes_no_screen(&self, player: Player, samples: &mut Samples) -> Result<bool, Halt> {
        for case in samples.cases.iter().filter(|case| case.draws.len() > self.index) {
            let mut screens = BTreeSet::new();
            for forced in SHARES.map(|share| Some((self.index, share))).into_iter().chain([None]) {
                let player = Player { deal: Deal { forced, ..self.deal }, ..player };
                screens.insert(text(player.type_lines(samples.stage, case, &lines_of(case, usize::MAX))?.play()));
            }
            if screens.len() > 1 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Keeps the range of values at [`SHARES`], if they are whole, in step with the draw, and start about right.
    fn note(&self, values: impl Iterator<Item = Option<f64>>, ranges_used: &mut Vec<UsedRange>) {
        let Some(&[low, high, between]) = values.collect::<Option<Vec<f64>>>().as_deref() else { return };
        let used = UsedRange::between(low, high);
        let is_whole = [low, high, between].iter().all(|value| value.fract() == 0.0);
        let is_in_step = high > low && (low + SHARES[2] * used.size - between - 0.5).abs() <= 1.0;
        let is_near = (low - *self.wanted.start() as f64).abs() <= 1.0;
        if is_whole && is_in_step && is_near && !ranges_used.contains(&used) {
            ranges_used.push(used);
        }
    }
}
