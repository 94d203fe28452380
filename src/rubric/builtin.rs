//! The rubrics inside the binary.

use std::sync::LazyLock;

use super::game::Game;
use super::yaml;
use crate::model::{Language, Source, spaced_words};

/// One idea in common may be chance.
const TELLING_IDEAS: usize = 2;

pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
    language: Language,
    /// The path and text of each public sample.
    samples: [(&'static str, &'static str); 2],
    /// Each group is one idea of its game, in the starts of the words that programs use for it.
    ideas: &'static [&'static [&'static str]],
    /// A language that no other built-in rubric takes.
    own_language: Option<Language>,
}

macro_rules! sample {
    ($path:literal) => {
        (concat!("samples/", $path), include_str!(concat!("../../rubrics/samples/", $path)))
    };
}

pub static BUILT_IN: [BuiltIn; 2] = [
    BuiltIn {
        name: "luces",
        text: include_str!("../../rubrics/luces.yaml"),
        language: Language::Python,
        samples: [sample!("luces/d01/luces_laboratorio.py"), sample!("luces/d02/luces_laboratorio.py")],
        ideas: &[
            &["luces", "luz", "light"],
            &["encendid", "prendid", "lit"],
            &["apagad", "unlit"],
            &["sala", "habitacion", "room"],
            &["laboratorio"],
            &["adyacen", "vecin", "neighbo"],
        ],
        own_language: None,
    },
    BuiltIn {
        name: "camellos",
        text: include_str!("../../rubrics/camellos.yaml"),
        language: Language::Java,
        samples: [sample!("camellos/w01/Dunas.java"), sample!("camellos/w02/Feria.java")],
        ideas: &[
            &["camel", "dromedar", "joroba", "🐫", "🐪"],
            &["agujero", "hoyo", "hueco", "orificio", "hole"],
            &["carrera", "race"],
            &["casilla", "square", "avan", "advance"],
            &["tropi", "tropez", "stumbl"],
        ],
        own_language: Some(Language::Java),
    },
];

pub fn built_in(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|rubric| rubric.name == name)
}

/// The name of the one whose game `text` speaks of. `languages` are those that the text is written in.
pub fn spoken_of(text: &str, languages: &[Language]) -> Option<&'static str> {
    let words = format!(" {}", spaced_words(text));
    let is_said = |starts: &&&[&str]| starts.iter().any(|start| words.contains(&format!(" {start}")));
    let counts = BUILT_IN.each_ref().map(|rubric| (rubric, rubric.ideas.iter().filter(is_said).count()));
    let leads = |&(rubric, mine): &(&BuiltIn, usize)| {
        let is_its_language = rubric.own_language.is_some_and(|language| languages.contains(&language));
        let mut others = counts.iter().filter(|(other, _)| other.name != rubric.name);
        mine >= if is_its_language { 1 } else { TELLING_IDEAS }
            && others.all(|&(_, theirs)| theirs < TELLING_IDEAS || mine >= theirs + TELLING_IDEAS)
    };
    counts.iter().copied().find(leads).map(|(rubric, _)| rubric.name)
}

impl BuiltIn {
    pub(super) fn sample_sources(&self) -> impl Iterator<Item = Source> {
        self.samples.iter().map(|&(path, text)| Source {
            path: path.into(),
            language: self.language,
            text: text.into(),
        })
    }
}

/// The game of the built-in `camellos`.
pub fn race() -> Option<Game> {
    static RACE: LazyLock<Option<Game>> =
        LazyLock::new(|| yaml::parse(built_in("camellos")?.text, 0).ok()?.get("game")?.read().ok());
    RACE.clone()
}
