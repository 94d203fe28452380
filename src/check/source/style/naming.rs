//! Whether names follow the language's conventions and say something.

use std::collections::BTreeMap;

use super::count::{Count, StyledFile};
use crate::check::source::remark::excerpt;
use crate::check::source::variables::{Declaration, Declared, Variables};
use crate::model::{Lang, fold};

/// Two letters that are a word, or an abbreviation that every course uses.
const SHORT_WORDS: &str = "ai at br dx dy go ia id in io ir kb me mi no ok on op pc pi sb sc si to tu up va ya yo";
const PLACEHOLDERS: &str =
    "abc abcd algo asd asdf baz bla blabla cosa cosas foo prueba qwe qwerty stuff thing var variable xyz";

/// Where the handout has so many `numbered` names, such as `s1` to `s9`, a family like `l1` to `l9` is as good.
pub fn measure(units: &[StyledFile], numbered: Option<usize>, lang: Lang) -> Count {
    let mut measure = Count::default();
    for (file, variables) in units {
        // Numbered names are one choice of name, made once.
        let mut families: BTreeMap<(&str, bool), BTreeMap<&str, Declaration>> = BTreeMap::new();
        for declared in variables.declarations.iter().filter(|declared| !declared.name.on_broken_row()) {
            let name = declared.name.text();
            let imposed = file.is_java() && matches!(name, "main" | "args" | "serialVersionUID");
            if !imposed && !name.trim_matches('_').is_empty() {
                let family = families.entry((stem(name), declared.role == Declared::Class)).or_default();
                family.entry(name).or_insert(*declared);
            }
        }
        let mut faults = Vec::new();
        for family in families.values() {
            measure.total += 1;
            let follows_handout = numbered.is_some_and(|count| family.len() >= count);
            faults.extend(family.values().find_map(|declared| {
                let meaningless = !follows_handout && is_meaningless(declared, variables);
                let fault = if meaningless { Some("meaningless") } else { broken_convention(declared, variables) };
                Some((declared.name, fault?))
            }));
        }
        faults.sort_by_key(|(name, _)| name.index);
        for (name, fault) in faults {
            measure.fault(file, name.row(), || say!(lang, "source-name", fault = fault, name = excerpt(name.text())));
        }
    }
    measure
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
}

fn is_meaningless(declared: &Declaration, variables: &Variables) -> bool {
    let name = declared.name.text();
    let word = fold(stem(name).trim_start_matches('_'));
    let is_handouts = word == "s" && name.len() > 1;
    let names_its_value = || variables.literal(declared.name) == Some(name);
    if declared.role == Declared::Passing || is_handouts || names_its_value() || is_loop_counter(name, variables) {
        return false;
    }
    let listed = |list: &str| list.split(' ').any(|entry| entry == word);
    let one_letter_repeated = word.chars().all(|letter| word.starts_with(letter));
    one_letter_repeated || listed(PLACEHOLDERS) || (word.chars().count() == 2 && !listed(SHORT_WORDS))
}

/// A name that steps by one inside a loop whose heading mentions it.
fn is_loop_counter(name: &str, variables: &Variables) -> bool {
    let mut steps = variables.writes_to(name).iter().filter(|write| {
        matches!(write.operator, "+" | "-") && write.value.is_none_or(|value| value.number() == Some(1.0))
    });
    steps.any(|write| {
        let mut conditions =
            write.whole.ancestors().filter(|outer| outer.is_loop()).filter_map(|it| it.field("condition"));
        conditions.any(|condition| condition.contents().any(|node| node.text() == name))
    })
}

fn broken_convention(declared: &Declaration, variables: &Variables) -> Option<&'static str> {
    let name = declared.name.text().trim_matches('_');
    let no_capitals = !name.contains(char::is_uppercase);
    let all_capitals = !name.contains(char::is_lowercase);
    // An underscore before a number, as in `hole_1`, does not join two words.
    let joined = !stem(name).contains('_');
    let capitalised = name.starts_with(char::is_uppercase);
    let value = variables.only_value(declared.name.text());
    let never_changes = declared.role != Declared::Variable || variables.writes_to(declared.name.text()).len() <= 1;
    match declared.role {
        Declared::Class => (!capitalised || !joined).then_some("class"),
        _ if declared.is_variable() && all_capitals && never_changes => None,
        Declared::Constant if value.is_some_and(|value| value.literal().is_some()) => Some("constant"),
        Declared::Constant | Declared::Final if capitalised || !joined => Some("constant"),
        _ if declared.name.file.is_java() => (capitalised || !joined).then_some("camel"),
        _ => (!no_capitals).then_some("snake"),
    }
}
