//! Finds the places on the screen that always hold a value, and the screens that have none of them.

use std::collections::HashSet;

use super::sample::Sample;
use crate::check::game::bind::Link;
use crate::check::game::lab::digest;
use crate::rubric::game::Moment;
use crate::screen::{Number, Screen, Slot, wording};

/// The screens that are searched for new places.
const MOST_SEARCHES: usize = 24;
/// The numbers of one screen that are tried for one view.
const MOST_FITTING: usize = 8;
/// Further decimals are not compared.
const MOST_DECIMALS: usize = 3;
const JUST_UNDER: f64 = 0.999;

/// One way to print a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    scale: f64,
    shift: f64,
    /// The value before the step.
    lags: bool,
}

impl View {
    /// As it is or with the other sign, a turn late, off by up to `shift`, or as the program keeps it.
    pub fn all(shift: u8, link: Option<Link>) -> Vec<Self> {
        let shifts = (1..=shift).flat_map(|by| [-f64::from(by), f64::from(by)]).map(|shift| (1.0, shift, false));
        let own = link.filter(|link| link.scale != 1.0).map(|link| (1.0 / link.scale, link.own(0.0)));
        let own = own.into_iter().flat_map(|(scale, shift)| [(scale, shift, false), (scale, shift, true)]);
        let views = [(1.0, 0.0, false)]
            .into_iter()
            .chain(shifts)
            .chain([(1.0, 0.0, true), (-1.0, 0.0, false)])
            .chain((shift > 0).then_some((1.0, 1.0, true)))
            .chain(own);
        views.map(|(scale, shift, lags)| Self { scale, shift, lags }).collect()
    }

    /// A number may be rounded or cut to the decimals that it has.
    fn fits(self, sample: &Sample, number: &Number) -> bool {
        let written = &sample.step().screen.lines()[number.line][number.span.clone()];
        let decimals = written.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let unit = 10f64.powi(-(decimals.min(MOST_DECIMALS) as i32));
        let values = if self.lags { [sample.before, f64::NAN] } else { [sample.value, sample.also] };
        values.iter().any(|value| (self.scale * value + self.shift - number.value).abs() < unit * JUST_UNDER)
    }
}

/// A number's names on any screen, and one by the shape of its line, for a row of a drawing that has no words.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name {
    Slot(Slot),
    Shape(u64, usize),
}

fn shape(screen: &Screen, number: &Number) -> Name {
    let nth = screen
        .numbers()
        .iter()
        .filter(|other| other.line == number.line && other.span.start < number.span.start)
        .count();
    Name::Shape(digest(&wording(&screen.lines()[number.line])), nth)
}

fn read(screen: &Screen, name: Name) -> Option<&Number> {
    match name {
        Name::Slot(slot) => screen.number(slot),
        Name::Shape(..) => screen.numbers().iter().find(|number| shape(screen, number) == name),
    }
}

/// The samples that some faithful place covers, and the view of the first place that was seen to follow the value.
fn cover(samples: &[&Sample], views: &[View]) -> (Vec<bool>, Option<View>) {
    let (mut covered, mut following) = (vec![false; samples.len()], None);
    let is_constant = samples.iter().all(|it| it.value == samples[0].value);
    let spread = samples.iter().map(|it| (it.value - samples[0].value).abs()).fold(0.0, f64::max);
    let (mut tried, mut searches) = (HashSet::new(), 0);
    let mut steady: Vec<Vec<usize>> = Vec::new();
    // The later screens have the more telling values.
    for index in (0..samples.len()).rev() {
        if covered[index]
            || (searches >= MOST_SEARCHES)
            || (following.is_some() && samples[index].may_be_left_out() && !samples[index].is_last())
        {
            continue;
        }
        searches += 1;
        let screen = &samples[index].step().screen;
        for (nth, view) in views.iter().enumerate() {
            for number in screen.numbers().iter().filter(|number| view.fits(samples[index], number)).take(MOST_FITTING)
            {
                for name in number
                    .slots
                    .map(Name::Slot)
                    .into_iter()
                    .chain([shape(screen, number)])
                    .filter(|&name| tried.insert((name, nth)))
                {
                    if covered[index] && matches!(name, Name::Shape(..)) {
                        continue;
                    }
                    let mut present = Vec::new();
                    let is_faithful =
                        samples.iter().enumerate().all(|(at, sample)| match read(&sample.step().screen, name) {
                            Some(number) => {
                                (present.push(at), view.fits(sample, number) || (view.lags && sample.before.is_nan())).1
                            }
                            None => true,
                        });
                    let varies = || {
                        present
                            .iter()
                            .any(|&at| (samples[at].value - samples[present[0]].value).abs() >= (spread / 2.0).min(1.0))
                    };
                    if is_faithful && (is_constant || varies()) {
                        following.get_or_insert(*view);
                        present.into_iter().for_each(|at| covered[at] = true);
                    } else if is_faithful && following.is_none_or(|it| it == *view) {
                        steady.push(present);
                    }
                }
            }
        }
    }
    // A rare wording may have been seen with one value only.
    steady.into_iter().flatten().for_each(|at| covered[at] |= following.is_some());
    (covered, following)
}

fn split<'s, 'a>(samples: &'s [Sample<'a>]) -> (Vec<&'s Sample<'a>>, Vec<&'s Sample<'a>>) {
    samples.iter().partition(|sample| !sample.is_last())
}

/// What is added to the value, if some number follows it.
pub fn followed(samples: &[Sample], views: &[View]) -> Option<f64> {
    let (turns, ends) = split(samples);
    let varies = |samples: &[&Sample]| samples.iter().any(|it| it.value != samples[0].value);
    let view = [turns, ends].into_iter().filter(|it| varies(it)).find_map(|samples| cover(&samples, views).1)?;
    let lags: Vec<f64> = samples.iter().map(|it| if view.lags { it.before - it.value } else { 0.0 }).collect();
    let least_lag = lags.into_iter().filter(|lag| !lag.is_nan()).min_by(|a, b| a.abs().total_cmp(&b.abs()));
    Some(if view.scale == 1.0 { view.shift + least_lag.unwrap_or(0.0) } else { 0.0 })
}

/// The samples on which the value is not shown, and whether it is on any. `None` if there are none to go by.
pub fn unshown<'s, 'a>(samples: &'s [Sample<'a>], views: &[View], at: Moment) -> Option<(Vec<&'s Sample<'a>>, bool)> {
    let (turns, ends) = split(samples);
    let missing = |samples: Vec<&'s Sample<'a>>, views: &[View], is_end: bool| {
        let (covered, view) = cover(&samples, views);
        let missing = samples
            .iter()
            .zip(covered)
            .filter(|(it, covered)| !covered && (is_end || view.is_none() || !it.may_be_left_out()));
        (!samples.is_empty()).then(|| (missing.map(|(it, _)| *it).collect::<Vec<_>>(), view.is_some()))
    };
    let timely: Vec<View> = views.iter().copied().filter(|view| !view.lags).collect();
    match at {
        Moment::Turn => missing(turns, views, false),
        Moment::End => missing(ends, &timely, true),
        Moment::Any => match missing(turns, views, false) {
            Some((missing, true)) if missing.is_empty() => Some((missing, true)),
            on_turns => {
                let varies = ends.iter().any(|it| it.value != ends[0].value);
                let at_the_end = missing(ends, &timely, true).filter(|(_, is_shown)| *is_shown && varies);
                at_the_end.map(|_| (Vec::new(), true)).or(on_turns)
            }
        },
    }
}
