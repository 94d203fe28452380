//! Puts the numbers of a `camellos` section into the game that describes the race.

use super::written::{Game, Move, Numbers};
use crate::model::Text;
use crate::rubric::{Camellos, Lines, Vocabulary, Words};

/// What the game already has is left as it is.
pub fn with_race(mut game: Game, race: &Camellos, vocabulary: &Vocabulary) -> Game {
    let rules = &race.rules;
    let values = [
        ("goal", vec![rules.goal.into()]),
        ("misses_to_restart", vec![rules.misses_to_restart.into()]),
        ("stumble_chance", vec![rules.stumble.chance]),
        ("turns_lost", vec![rules.stumble.turns_lost.into()]),
        ("turn_limit", vec![rules.turn_limit.into()]),
        ("computer_steps", rules.computer_steps.iter().map(|&step| step.into()).collect()),
        ("tolerance", vec![race.tolerance]),
        ("stumble_tolerance", vec![race.stumble_tolerance]),
    ];
    for (name, numbers) in values {
        game.values.entry(name.into()).or_insert(Numbers(numbers));
    }
    for (name, words) in
        [("square", &vocabulary.position), ("rival", &vocabulary.computer), ("turn", &vocabulary.turns)]
    {
        if let Some(state) = game.state.get_mut(name).filter(|state| state.0.words == Words::default()) {
            state.0.words = words.clone();
        }
    }
    if game.moves.is_empty() {
        game.moves.extend((1..).zip(&rules.holes).map(|(number, hole): (u32, _)| Move {
            name: format!("hole{number}"),
            title: Some(Text::Translated { es: format!("agujero {number}"), en: format!("hole {number}") }),
            keys: Lines(vec![number.to_string()]),
            words: Words::default(),
            with: [("odds".into(), hole.chance), ("advance".into(), hole.advance.into())].into(),
            optional: false,
        }));
    }
    game
}
