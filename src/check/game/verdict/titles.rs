//! What messages call the parts of a game: the rubric's own titles.

use crate::check::current::Context;
pub(super) use crate::messages::tidy;
use crate::model::Lang;
use crate::rubric::Probe;
use crate::rubric::current::Check;
use crate::rubric::game::Model;

pub struct Titles<'a> {
    pub lang: Lang,
    model: &'a Model,
    checks: &'a [Check],
}

/// To a tenth of a point.
pub fn percent(value: f64) -> String {
    tidy((value * 10.0).round() / 10.0)
}

impl<'a> Titles<'a> {
    pub fn new(model: &'a Model, context: Context<'a>) -> Self {
        Self { lang: context.lang, model, checks: &context.rubric.checks }
    }

    pub fn state(&self, state: usize) -> String {
        self.model.state[state].title.get(self.lang).to_owned()
    }

    /// The title of the check that pays for it, in quotes.
    pub fn rule(&self, rule: usize) -> String {
        let name = &self.model.rules[rule].name;
        let pays =
            |check: &&Check| check.rules.contains(name) || check.probe.and_then(Probe::rule_of_race) == Some(name);
        let title = self.checks.iter().find(pays).and_then(|check| check.title.as_ref());
        say!(self.lang, "game-quoted", title = title.map_or(name.as_str(), |title| title.get(self.lang)))
    }

    pub fn entry(&self, entry: usize) -> String {
        let entry = &self.model.entries[entry];
        entry.title.as_ref().map_or_else(|| self.rule(entry.rule), |title| title.get(self.lang).to_owned())
    }

    pub fn ending(&self, ending: usize) -> String {
        let ending = &self.model.endings[ending];
        ending.title.as_ref().map_or_else(|| self.rule(ending.rule), |title| title.get(self.lang).to_owned())
    }

    /// With the move after it, where there are several.
    pub fn with_move(&self, what: String, chosen: Option<usize>) -> String {
        match chosen.and_then(|it| self.model.moves.get(it)).filter(|_| self.model.moves.len() > 1) {
            Some(chosen) => format!("{what} ({})", chosen.title.get(self.lang)),
            None => what,
        }
    }
}
