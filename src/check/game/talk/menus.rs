//! Finds which questions of the game's loop ask for the move, and every way of answering them.

use std::collections::BTreeSet;

use super::entrance::Entrance;
use super::labels;
use crate::check::game::lab::{Action, Dice, HIGHEST, Happening, LOWEST, Lab, Plan, Role, digest, is_broken};
use crate::check::game::rules::Valid;
use crate::check::game::rules::has_draws_of_its_own;
use crate::play::{Asks, Halt};
use crate::rubric::game::Model;
use crate::runtime::Site;

const MOST_MENUS: usize = 6;
const MOST_KEYS: usize = 24;
/// Options besides the game's moves that a menu may have, such as help or leaving.
const SPARE_OPTIONS: usize = 2;
/// The ways to write no and yes that are tried, in pairs.
const SPELLINGS_OF_YES: usize = 3;
/// Answers that no menu wants.
const NONSENSE_NUMBER: &str = "97";
const NONSENSE_WORD: &str = "zq";

/// One way through the menus.
#[derive(Clone, Debug, Default)]
pub struct Offer {
    pub action: Action,
    /// What was typed at the last menu.
    pub key: String,
    /// The words beside the options taken, folded.
    pub label: String,
    /// The program treats it as it treats nonsense.
    pub is_like_nonsense: bool,
}

/// What one turn did with some answers.
#[derive(Clone, Default, PartialEq)]
pub struct Reaction {
    /// The questions that came, up to the next turn.
    questions: Vec<Site>,
    text: u64,
    /// Its draws, its questions and its words, without numbers.
    pub shape: u64,
    is_refused: bool,
    /// The question that began the next turn.
    next: Option<Site>,
}

impl Reaction {
    pub fn leads_to(&self, question: Site) -> bool {
        self.next == Some(question)
    }
}

pub fn respond(lab: &mut Lab, entrance: &Entrance, action: &Action, from: Site) -> Result<Reaction, Halt> {
    lab.manner_mut().conduct.actions = vec![action.clone()];
    let mut reaction = Reaction { is_refused: true, ..Reaction::default() };
    for dice in [entrance.dice.clone(), Dice::all(LOWEST), Dice::all(HIGHEST)] {
        let run = lab.play(&Plan::uncut(&dice))?;
        let step = &run.steps[0];
        let is_at = |at: &[Site], it: &Happening| matches!(it, Happening::Read(site, ..) if at.contains(site));
        let Some(start) = step.happenings.iter().position(|(_, it)| is_at(&[from], it)) else { continue };
        let ends_turn: Vec<Site> = entrance.looping.iter().take(1).copied().chain([from]).collect();
        let length = step.happenings[start + 1..].iter().position(|(_, it)| is_at(&ends_turn, it));
        let turn = &step.happenings[start..length.map_or(step.happenings.len(), |length| start + 1 + length)];
        let end = length.map_or(step.screen.raw().len(), |length| step.happenings[start + 1 + length].0);
        let text = &step.screen.raw()[turn[0].0..end];
        let sites = turn.iter().filter_map(|(_, it)| match it {
            Happening::Read(site, ..) => Some((true, *site)),
            Happening::Draw(drawn, _) => Some((false, drawn.draw.site)),
            _ => None,
        });
        let sites: Vec<(bool, Site)> = sites.collect();
        let comes_straight_back = sites.len() == 1
            && step.happenings[start..].iter().all(|(_, it)| match it {
                Happening::Read(site, _, has_news) => {
                    *site == from && (!has_news || std::ptr::eq(it, &turn[0].1) || is_second(step, start, it))
                }
                Happening::Draw(..) => false,
                _ => true,
            });
        // A crash at a further menu is the fault of the answer guessed there.
        let breaks_later = length.is_none()
            && step.ending.as_ref().is_some_and(is_broken)
            && sites[1..].last().is_some_and(|&(is_read, _)| is_read);
        let breaks = length.is_none()
            && !breaks_later
            && step.ending.as_ref().is_some_and(|end| is_broken(end) || sites.len() == 1);
        reaction.is_refused &= (comes_straight_back && length.is_some()) || breaks;
        for &(is_read, site) in &sites[1..] {
            if is_read && (length.is_some() || breaks_later) && !reaction.questions.contains(&site) {
                reaction.questions.push(site);
            }
        }
        if let Some((_, Happening::Read(next, ..))) = length.map(|length| &step.happenings[start + 1 + length]) {
            reaction.next.get_or_insert(*next);
        }
        reaction.text = digest(&(reaction.text, text, &sites));
        reaction.shape = digest(&(reaction.shape, crate::screen::wording(text), &sites));
    }
    Ok(reaction)
}

/// The read that follows the one at `start`: its news is only the answer itself, kept in a variable.
fn is_second(step: &crate::check::game::lab::Step, start: usize, happening: &Happening) -> bool {
    let second = step.happenings[start + 1..].iter().find(|(_, it)| matches!(it, Happening::Read(..)));
    second.is_some_and(|(_, second)| std::ptr::eq(second, happening))
}

/// Gives the questions of the loop their roles. There is at least one offer.
pub fn explore(lab: &mut Lab, model: &Model, entrance: &Entrance, numbers: &[Valid]) -> Result<Vec<Offer>, Halt> {
    let mut offers = vec![Offer::default()];
    if let (true, Some(&first)) = (model.takes_input(), entrance.looping.first()) {
        let mut explorer = Explorer { lab, model, entrance, numbers, explored: BTreeSet::new(), typed: 0 };
        offers = explorer.expand(Offer::default(), first, true)?;
        explorer.fall_back();
    }
    let manner = lab.manner_mut();
    let in_use: BTreeSet<Site> = entrance.run.steps[0].reads().collect();
    manner.questions.retain(|site, it| it.is_for_a_move() || in_use.contains(site));
    manner.conduct.actions = offers.iter().map(|offer| offer.action.clone()).collect();
    let for_moves = entrance.looping.iter().find(|site| manner.questions[site].is_for_a_move());
    manner.first_question = for_moves.or(entrance.looping.first()).copied();
    Ok(offers)
}

struct Explorer<'a, 'b> {
    lab: &'a mut Lab<'b>,
    model: &'a Model,
    entrance: &'a Entrance,
    numbers: &'a [Valid],
    explored: BTreeSet<Site>,
    /// The questions for numbers found so far.
    typed: usize,
}

impl Explorer<'_, '_> {
    fn text(&self, site: Site) -> String {
        self.lab.manner().questions[&site].text.clone()
    }

    fn asks(&self, site: Site) -> Asks {
        self.lab.manner().asks(&self.text(site))
    }

    fn set_role(&mut self, site: Site, role: Role, answer: Option<&str>) {
        self.lab.manner_mut().questions.entry(site).and_modify(|question| {
            question.role = role;
            question.answers.splice(..0, answer.map(String::from));
        });
    }

    fn respond(&mut self, action: &Action, site: Site, line: &str) -> Result<Reaction, Halt> {
        let mut action = action.clone();
        action.insert(site, line.to_owned());
        respond(self.lab, self.entrance, &action, site)
    }

    /// The ways on from `site`. Each question is explored once, on the first way that reaches it.
    fn expand(&mut self, so_far: Offer, site: Site, is_first: bool) -> Result<Vec<Offer>, Halt> {
        self.explored.insert(site);
        let is_idle =
            matches!(self.asks(site), Asks::Pause | Asks::Name) || self.lab.manner().has_aside_for(&self.text(site));
        let is_the_only_one = is_first && self.entrance.looping.len() == 1;
        let branches = match () {
            () if is_idle => Vec::new(),
            () if self.take_as_number(&so_far.action, site, is_the_only_one)? || self.model.moves.is_empty() => {
                Vec::new()
            }
            () => self.branches(&so_far, site)?,
        };
        if let Some((first, _)) = branches.iter().find(|(offer, _)| !offer.is_like_nonsense).or(branches.first()) {
            self.set_role(site, Role::Choice, Some(&first.action[&site].clone()));
        }
        let branches = match branches.is_empty() {
            true if is_the_only_one => return Ok(vec![so_far]),
            true => vec![(so_far.clone(), respond(self.lab, self.entrance, &so_far.action, site)?.questions)],
            false => branches,
        };
        let mut offers = Vec::new();
        for (offer, questions) in branches {
            match questions.into_iter().find(|next| !self.explored.contains(next)) {
                Some(next) if self.explored.len() < MOST_MENUS => offers.extend(self.expand(offer, next, false)?),
                _ => offers.push(offer),
            }
        }
        Ok(offers)
    }

    fn take_as_number(&mut self, action: &Action, site: Site, is_the_only_one: bool) -> Result<bool, Halt> {
        let (text, typed) = (self.text(site), &self.model.typed);
        let question = self.lab.manner().reading(&text).prompt.question();
        let named = typed.iter().position(|it| it.words.found_in(&question));
        let has_menu = !self.model.moves.is_empty() && labels::options(&text).len() > 1 && !self.has_choice();
        if typed.is_empty() || self.asks(site) == Asks::YesOrNo || (named.is_none() && has_menu) {
            return Ok(false);
        }
        let nth = named.unwrap_or(self.typed.min(typed.len() - 1));
        let Valid { least, usual, greatest } = self.numbers[nth];
        let [least, usual, greatest] = [least, usual, greatest].map(|number| number.to_string());
        let is_plain = is_the_only_one && self.model.moves.is_empty();
        if !is_plain {
            let (low, high) = (self.respond(action, site, &least)?, self.respond(action, site, &greatest)?);
            if low.text == high.text || self.respond(action, site, &usual)?.is_refused {
                return Ok(false);
            }
        }
        self.typed += 1;
        self.set_role(site, Role::Number(nth), Some(&usual));
        Ok(true)
    }

    fn has_a_move_without_luck(&self) -> bool {
        (0..self.model.moves.len()).any(|chosen| !has_draws_of_its_own(self.model, chosen))
    }

    fn has_choice(&self) -> bool {
        self.lab.manner().questions.values().any(|question| question.role == Role::Choice)
    }

    /// The answers that a menu accepts, each with the questions that follow it. None if it is no menu.
    fn branches(&mut self, so_far: &Offer, site: Site) -> Result<Vec<(Offer, Vec<Site>)>, Halt> {
        let (text, is_yes_or_no) = (self.text(site), self.asks(site) == Asks::YesOrNo);
        let mut nonsense = None;
        let mut accepted_alike = Vec::new();
        for keys in self.kinds_of_key(&text, is_yes_or_no) {
            let is_numeric = keys.first().is_some_and(|(key, _)| key.parse::<u32>().is_ok());
            let mut accepted: Vec<(Offer, Reaction)> = Vec::new();
            for (key, label) in keys.into_iter().take(MOST_KEYS) {
                let mut reaction = self.respond(&so_far.action, site, &key)?;
                // A move may change nothing at the start, such as resting with full energy.
                let required = || self.model.moves.iter().filter(|it| !it.optional);
                let is_a_move = required().any(|it| it.words.found_in(&label) || it.keys.contains(&key))
                    || (!label.is_empty()
                        && key.parse().is_ok_and(|nth: usize| (1..=required().count()).contains(&nth)));
                reaction.is_refused &= !(is_a_move && reaction.leads_to(site) && self.has_a_move_without_luck());
                let is_fixed = self.model.moves.iter().any(|it| !it.optional && it.keys.contains(&key));
                if nonsense.is_none() && !is_fixed && !is_yes_or_no && !reaction.is_refused {
                    nonsense = Some(self.nonsense(so_far, site, is_numeric)?);
                }
                let like = nonsense.as_ref().filter(|it: &&Reaction| !is_fixed && it.shape == reaction.shape);
                let is_asked_again =
                    reaction.questions.iter().any(|it| self.lab.manner().questions[it].original == site);
                let is_listed = is_numeric || is_fixed || (key.len() == 1 && !label.is_empty());
                let is_known = !is_listed && accepted.iter().any(|(_, known)| known.text == reaction.text);
                if !reaction.is_refused
                    && !is_asked_again
                    && !is_known
                    && (like.is_none() || is_numeric || !label.is_empty())
                {
                    let mut action = so_far.action.clone();
                    action.insert(site, key.clone());
                    let label = format!("{} {label}", so_far.label);
                    accepted.push((Offer { action, key, label, is_like_nonsense: like.is_some() }, reaction));
                }
            }
            let differs = accepted.iter().any(|(_, it)| it.text != accepted[0].1.text);
            let is_real = accepted.iter().any(|(offer, _)| !offer.is_like_nonsense);
            let ways = accepted.into_iter().map(|(offer, reaction)| (offer, reaction.questions)).collect();
            if differs && is_real {
                return Ok(if is_yes_or_no { keep_key(ways, so_far) } else { ways });
            } else if accepted_alike.is_empty() {
                accepted_alike = ways;
            }
        }
        // The program may ignore the choice, or make it with nothing to show.
        let is_a_menu = !is_yes_or_no
            && !self.has_choice()
            && (self.asks(site) == Asks::Move || labels::options(&text).len() > 1 || self.entrance.looping.len() == 1);
        Ok(if is_a_menu { accepted_alike } else { Vec::new() })
    }

    /// How a menu takes an answer that it cannot want. A question that only this leads to asks for the move again.
    fn nonsense(&mut self, so_far: &Offer, site: Site, is_numeric: bool) -> Result<Reaction, Halt> {
        let known: BTreeSet<Site> = self.lab.manner().questions.keys().copied().collect();
        let reaction = self.respond(&so_far.action, site, if is_numeric { NONSENSE_NUMBER } else { NONSENSE_WORD })?;
        let again =
            reaction.questions.first().filter(|again| !known.contains(again) && self.asks(**again) != Asks::Pause);
        if let Some(&again) = again {
            self.explored.insert(again);
            self.set_role(again, Role::Choice, None);
            self.lab.manner_mut().questions.entry(again).and_modify(|question| question.original = site);
        }
        Ok(reaction)
    }

    /// Sets of answers to try, each with its label: the assignment's own, digits, letters, then words.
    fn kinds_of_key(&self, text: &str, is_yes_or_no: bool) -> Vec<Vec<(String, String)>> {
        let (manner, moves) = (self.lab.manner(), &self.model.moves);
        if is_yes_or_no {
            let question = manner.reading(text).prompt.question();
            let spellings = manner.no_then_yes(text);
            let pair = |pair: &[String]| vec![(pair[0].clone(), String::new()), (pair[1].clone(), question.clone())];
            return spellings.chunks_exact(2).take(SPELLINGS_OF_YES).map(pair).collect();
        }
        let (options, words) = (labels::options(text), labels::words(text));
        let label = |key: &str| {
            options.iter().find(|(it, _)| *it == key.to_lowercase()).map_or(String::new(), |it| it.1.clone())
        };
        let labelled = |key: String| (key.clone(), label(&key));
        let fixed = moves
            .iter()
            .all(|it| !it.keys.is_empty())
            .then(|| moves.iter().map(|it| labelled(it.keys[0].clone())).collect());
        let zero = options.iter().any(|(key, _)| key == "0").then_some(0);
        let digits = zero.into_iter().chain(1..=moves.len() + SPARE_OPTIONS).map(|digit| labelled(digit.to_string()));
        let letters = || options.iter().filter(|(key, _)| key.starts_with(char::is_alphabetic));
        let named = words.iter().filter(|(_, folded)| moves.iter().any(|it| it.words.found_in(folded)));
        let stems = moves.iter().flat_map(|it| it.keys.iter().map(String::as_str).chain(it.words.stems()));
        vec![
            fixed.unwrap_or_default(),
            digits.collect(),
            letters().cloned().collect(),
            letters().map(|(key, label)| (key.to_uppercase(), label.clone())).collect(),
            named.cloned().chain(stems.map(|stem| (stem.to_owned(), stem.to_owned()))).collect(),
            words.iter().rev().take(MOST_KEYS).rev().map(|(word, _)| (word.clone(), String::new())).collect(),
        ]
    }

    /// Where no answer was seen to matter, the likeliest question still asks for the number.
    fn fall_back(&mut self) {
        let open =
            self.entrance.looping.iter().copied().find(|&it| matches!(self.asks(it), Asks::Move | Asks::Unknown));
        if let (Some(site), false, true) = (open, self.lab.manner().asks_for_moves(), self.model.moves.is_empty()) {
            let usual = self.numbers[0].usual.to_string();
            self.set_role(site, Role::Number(0), Some(&usual));
        }
    }
}

/// A question of yes or no leaves the move chosen before it as it was, when the answer is no.
fn keep_key(mut ways: Vec<(Offer, Vec<Site>)>, so_far: &Offer) -> Vec<(Offer, Vec<Site>)> {
    if let Some((declined, _)) = ways.first_mut().filter(|_| !so_far.key.is_empty()) {
        declined.key.clone_from(&so_far.key);
    }
    ways
}
