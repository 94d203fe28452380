//! Level 2: another game is offered, and leaving shows a right summary.

use corrige_reference::luces::Board;

use super::attempts::Total;
use super::games::{answer_for_another_game, answer_for_leaving, start_another};
use super::lab::{Lab, typed_by};
use super::lines::LAST_TURN;
use super::optional;
use super::study::{Study, Walk};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::messages::tidy;
use crate::play::{Answers, Asks, Dialogue, Dice, Halt, Record, State, Trail};
use crate::rubric::{Probe, Vocabulary, Words};
use crate::runtime::End;
use crate::screen::{Number, Screen, ends_a_sentence};

/// Rounding or cutting an average to one decimal is fine.
const ROUNDING: f64 = 0.07;
/// A last screen with fewer numbers is no summary.
const FEWEST_FIGURES: usize = 3;

/// Several games in one run, and what the program showed on leaving.
pub struct Sitting {
    pub record: Record,
    pub summary: Screen,
}

impl Sitting {
    /// Leaves after the last game, by way of the menu's summary if it has one.
    pub fn leave(mut dialogue: Dialogue<Dice>, refusal: &str, words: &Vocabulary) -> Result<Self, Halt> {
        let last_move = dialogue.moves();
        let summary_option = |dialogue: &Dialogue<Dice>| {
            let answers = dialogue.answers();
            let by_word = || answers.word(&words.summary).filter(|_| answers.asks() != Asks::YesOrNo);
            dialogue.waiting().and(answers.option(&words.summary).or_else(by_word))
        };
        if dialogue.answers().asks() == Asks::YesOrNo || summary_option(&dialogue).is_none() {
            dialogue.send(refusal)?;
        }
        if let Some(option) = summary_option(&dialogue) {
            dialogue.send(&option)?;
        }
        dialogue.leave()?;
        let record = dialogue.finish();
        let text_from =
            |turn: usize| record.turns[turn..].iter().map(|turn| turn.screen.raw()).collect::<Vec<_>>().join("\n");
        // Some programs keep the summary up to date after every game instead.
        let on_leaving = Screen::new(text_from(last_move + 1));
        let summary =
            if on_leaving.numbers().len() >= FEWEST_FIGURES { on_leaving } else { Screen::new(text_from(last_move)) };
        Ok(Self { record, summary })
    }

    /// On the way out it met a question that neither the game nor the end of `one_game` has.
    pub fn is_held_up(&self, lab: &Lab, one_game: &Record) -> bool {
        let state = &self.record.last().state;
        *state != one_game.last().state
            && matches!(*state, State::Question(site) if lab.setup.dialect.role(site).is_none())
    }
}

/// After its game the program asks something that is no offer of another, and no wait to keep the window open.
pub fn ends_at_an_unknown_question(lab: &Lab, game: &Record) -> bool {
    let output = game.play.last_output();
    matches!(game.last().state, State::Question(_))
        && Answers::to(output, lab.words).asks() != Asks::YesOrNo
        && !ends_a_sentence(output)
}

/// The numbers of the first summary that show `values` in every sitting.
pub fn showing<'a>(summaries: &[&'a Screen], values: &[f64], margin: f64) -> Vec<&'a Number> {
    let follows = |slot| {
        summaries
            .iter()
            .zip(values)
            .all(|(summary, value)| summary.read(slot).is_some_and(|it| (it - value).abs() <= margin))
    };
    summaries[0].numbers().iter().filter(|number| number.slots.into_iter().any(follows)).collect()
}

/// The words that go with a number: those before it, unless its line starts with a number.
pub fn label<'a>(summary: &'a Screen, number: &Number) -> &'a str {
    let first = summary.numbers().iter().find(|other| other.line == number.line).unwrap_or(number);
    let (before, after) = summary.around(number);
    if summary.around(first).0.contains(char::is_alphabetic) { before } else { after }
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let (lang, words) = (lab.lang, lab.words);
    let expects_a_new_game = || say!(lang, "statistics-expect-new-game");
    let games = study.won_games(lab, &[4, 5, 6, 7, 8])?;
    let Some(first) = games.first() else {
        // A board that starts dark may still show that there is more after a win.
        let dark = study.start_of(Board::DARK).map(|start| lab.play(&start.dice, &[])).transpose()?;
        let goes_on = dark.is_some_and(|record| matches!(record.last().state, State::Question(_)));
        let proof = Proof::in_state(&lab.setup.opening, 0, say!(lang, "statistics-no-win"), expects_a_new_game(), lang);
        return Ok(if goes_on { Ruling::undecided(proof) } else { optional::unmet(lab, Probe::Statistics, proof) });
    };
    let Some(again) = answer_for_another_game(lab, study, first)? else {
        let proof = |id: &str| Proof::in_state(&first.record, LAST_TURN, say!(lang, id), expects_a_new_game(), lang);
        let asks = Answers::to(first.record.play.last_output(), words).asks();
        return Ok(match first.record.last().state {
            State::Question(_) if asks == Asks::YesOrNo => {
                Ruling::fails(proof("statistics-no-new-game").found_by(Trail::last))
            }
            _ if ends_at_an_unknown_question(lab, &first.record) => {
                Ruling::undecided(proof("statistics-unknown-question"))
            }
            State::Ended(End::Exited) => Ruling::absent(proof("statistics-absent")),
            _ => optional::unmet(lab, Probe::Statistics, proof("statistics-absent")),
        });
    };
    let refusal = answer_for_leaving(lab, first)?;
    let total = Total::find(lab, study, &games);
    let (mut sittings, mut counted) = (Vec::new(), [Vec::new(), Vec::new()]);
    // The best game comes in the middle of one sitting and last in the other, and neither average is whole.
    for order in [&[3, 0, 4][..], &[2, 1]] {
        let chosen: Vec<&Walk> = order.iter().map(|&nth| &games[nth % games.len()]).collect();
        let mut dialogue = lab.open(&chosen[0].start.dice)?;
        let mut shown = Vec::new();
        for (nth, game) in chosen.iter().enumerate() {
            if nth > 0 {
                start_another(&mut dialogue, &again, game)?;
            }
            let before = dialogue.moves();
            dialogue.make_moves(&game.presses)?;
            if dialogue.moves() - before != game.presses.len() || !matches!(dialogue.turn().state, State::Question(_)) {
                let (record, message) = (dialogue.finish(), say!(lang, "statistics-bad-new-game", game = nth + 1));
                let proof = Proof::in_state(&record, LAST_TURN, message, expects_a_new_game(), lang);
                let typed = typed_by(&record, before);
                return Ok(Ruling::fails(proof.since(typed).found_by(Trail::first_test)));
            }
            shown.push(
                total.as_ref().and_then(|total| total.read(dialogue.turn())).unwrap_or(game.presses.len() as f64),
            );
        }
        counted[0].push(chosen.iter().map(|game| game.presses.len() as f64).collect::<Vec<_>>());
        // A miscount of attempts is charged to `attempts`: a summary that follows from it is right too.
        counted[1].push(shown);
        sittings.push(Sitting::leave(dialogue, &refusal, words)?);
    }
    if let Some(sitting) = sittings.iter().find(|sitting| sitting.record.last().state != State::Ended(End::Exited)) {
        let expected = say!(lang, "statistics-expect-summary");
        let proof = Proof::in_state(&sitting.record, LAST_TURN, say!(lang, "statistics-cannot-leave"), expected, lang);
        return Ok(match sitting.is_held_up(lab, &first.record) {
            true => Ruling::undecided(proof.explained(say!(lang, "statistics-unknown-question"), true)),
            false => Ruling::fails(proof.found_by(Trail::first_test)),
        });
    }
    Ok(judge_summaries(lab, &sittings, &counted))
}

/// `counted` holds the attempts of each game of each sitting, in each way that they may be counted.
fn judge_summaries(lab: &Lab, sittings: &[Sitting], counted: &[Vec<Vec<f64>>]) -> Ruling {
    let (lang, words) = (lab.lang, lab.words);
    let summaries: Vec<&Screen> = sittings.iter().map(|sitting| &sitting.summary).collect();
    let with_points: Vec<Screen> =
        summaries.iter().map(|summary| Screen::new(summary.raw().replace(',', "."))).collect();
    let with_points: Vec<&Screen> = with_points.iter().collect();
    let named = |number: &Number, wanted: &Words, others: &[&Words]| {
        let label = label(summaries[0], number);
        wanted.found_in(label) && !others.iter().any(|other| other.found_in(label))
    };
    let is_followed_by = |number: &Number, wanted: &Words| {
        let after = summaries[0].around(number).1;
        wanted.found_in(after) && !after.contains([':', '='])
    };
    let Vocabulary { played, won, best, average, turns, hint, .. } = words;
    let sum = |games: &[f64]| games.iter().sum::<f64>();
    type Statistic<'a> = (&'a str, &'a dyn Fn(&[f64]) -> f64, &'a Words, &'a [&'a Words]);
    let figures: [Statistic; 5] = [
        ("played", &|games| games.len() as f64, played, &[won, best, average]),
        ("won", &|games| games.len() as f64, won, &[hint, best, average, turns]),
        ("best", &|games| games.iter().copied().fold(f64::MAX, f64::min), best, &[]),
        ("total", &sum, turns, &[best, average, won, played]),
        ("average", &|games| sum(games) / games.len() as f64, average, &[]),
    ];
    let mut ruling = Ruling::in_parts(figures.len(), say!(lang, "statistics-pass"));
    for (figure, of, name, others) in figures {
        let values = |way: &Vec<Vec<f64>>| way.iter().map(|games| of(games)).collect::<Vec<_>>();
        let margin = if figure == "average" { ROUNDING } else { 0.0 };
        let found = |way| {
            Some(showing(&summaries, &values(way), margin))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| showing(&with_points, &values(way), margin))
        };
        let right: Vec<&Number> = counted.iter().map(found).find(|it| !it.is_empty()).unwrap_or_default();
        let labelled: Vec<&Number> =
            summaries[0].numbers().iter().filter(|number| named(number, name, others)).collect();
        // Played and won are equal here, so each needs a number of its own, and the words break the tie.
        let is_right = match figure {
            "played" | "won"
                if right.iter().any(|number| labelled.contains(number) || is_followed_by(number, name)) =>
            {
                true
            }
            "played" | "won" => labelled.is_empty() && right.len() >= 2,
            _ => !right.is_empty(),
        };
        if !is_right {
            let wanted = values(&counted[0]);
            let shown = |sitting: usize| {
                labelled.first().and_then(|number| number.slots.iter().find_map(|&slot| summaries[sitting].read(slot)))
            };
            let sitting = (0..sittings.len())
                .rev()
                .find(|&sitting| shown(sitting).is_none_or(|it| (it - wanted[sitting]).abs() > margin))
                .unwrap_or(0);
            let (name, right) = (say!(lang, "statistics-figure", figure = figure), tidy(wanted[sitting]));
            let games = crate::messages::list(lang, counted[0][sitting].iter().map(|&moves| tidy(moves)));
            let expected = say!(lang, "statistics-expected", games = games, name = name.clone(), right = right.clone());
            let message = match shown(sitting) {
                Some(shown) => say!(lang, "statistics-wrong", name = name, shown = tidy(shown), right = right),
                None => say!(lang, "statistics-missing", name = name, right = right),
            };
            let proof =
                Proof::at_turn(&sittings[sitting].record, LAST_TURN, message.clone(), expected, message).since(0);
            ruling.charge([
                proof.about_number(summaries[sitting], labelled.first().map_or(&[][..], |number| &number.slots))
            ]);
        }
    }
    ruling
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels_showing(summaries: [&str; 2], values: [f64; 2], margin: f64) -> Vec<String> {
        let screens = summaries.map(|text| Screen::new(text.to_owned()));
        let found = showing(&screens.each_ref(), &values, margin);
        found.into_iter().map(|number| label(&screens[0], number).trim().to_owned()).collect()
    }

    #[test]
    fn a_figure_must_be_right_in_every_sitting() {
        let summaries = ["Jugadas: 3\nMejor: 3", "Jugadas: 2\nMejor: 5"];
        assert_eq!(labels_showing(summaries, [3.0, 2.0], 0.0), ["jugadas:"]);
        assert!(labels_showing(summaries, [3.0, 4.0], 0.0).is_empty());
    }

    #[test]
    fn an_average_may_be_rounded_but_not_cut_to_a_whole_number() {
        assert_eq!(labels_showing(["Media: 6.3", "Media: 5.5"], [19.0 / 3.0, 5.5], 0.05).len(), 1);
        assert!(labels_showing(["Media: 6", "Media: 5"], [19.0 / 3.0, 5.5], 0.05).is_empty());
    }

    #[test]
    fn a_line_that_starts_with_a_number_names_each_one_after_it() {
        assert_eq!(labels_showing(["3 ganadas 1 con pista", "4 ganadas 3 con pista"], [1.0, 3.0], 0.0), ["con pista"]);
    }
}
