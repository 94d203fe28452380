//! The names that a game declares, and what may be done with each.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::{Derived, Model};
use crate::rubric::Flaw;
use crate::rubric::yaml::near_miss;

pub const MOST_NAMES: usize = 100;
const RESERVED: &[&str] = &[
    "any", "asked", "true", "false", "True", "False", "and", "or", "not", "if", "else", "in", "is", "for", "while",
    "pass", "break", "continue", "return", "class", "def", "del", "from", "import", "try", "with", "lambda", "raise",
];

#[derive(Default)]
pub struct Names {
    pub model: Model,
    pub tables: BTreeMap<String, Arc<[f64]>>,
    /// The slots below this can be assigned.
    pub assignable: usize,
    pub statements: usize,
    /// The rule whose text is being read.
    pub rule: usize,
}

impl Names {
    pub fn check_new(&self, name: &str) -> Result<(), Flaw> {
        let is_a_word = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let fault = if !is_a_word {
            format!("`{name}` is not a name: use letters, digits and `_`, starting with a letter")
        } else if RESERVED.contains(&name) {
            format!("`{name}` has a meaning of its own in expressions; choose another name")
        } else if self.find(name).is_some() || self.tables.contains_key(name) {
            format!("`{name}` is declared twice; choose another name")
        } else if self.model.names.len() + self.tables.len() >= MOST_NAMES {
            format!("a game has at most {MOST_NAMES} names")
        } else {
            return Ok(());
        };
        Err(Flaw::new("", fault))
    }

    pub fn declare(&mut self, name: &str, initial: f64) -> Result<usize, Flaw> {
        self.check_new(name)?;
        Ok(self.add(name, initial))
    }

    /// A slot that needs no checking, as no expression names it.
    pub fn add(&mut self, name: &str, initial: f64) -> usize {
        self.model.names.push(name.to_owned());
        self.model.initial.push(initial);
        self.model.names.len() - 1
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.model.names.iter().position(|known| known == name)
    }

    pub fn slot(&self, name: &str) -> Result<usize, Flaw> {
        if self.tables.contains_key(name) && self.find(name).is_none() {
            return Err(Flaw::new("", format!("`{name}` is a table")).help(format!("its first number is `{name}[0]`")));
        }
        self.find(name).ok_or_else(|| {
            let known = self.model.names.iter().chain(self.tables.keys()).map(String::as_str);
            let help = near_miss(name, known).unwrap_or_else(|| {
                "declare it under `state`, `memory` or `values`, or draw it in an earlier rule".into()
            });
            Flaw::new("", format!("`{name}` is not declared")).help(help)
        })
    }

    pub fn derived(&mut self, kind: Derived, state: usize) -> usize {
        let known = self.model.derived.iter().find(|(other, _, of)| (*other, *of) == (kind, state)).map(|it| it.1);
        known.unwrap_or_else(|| {
            let slot = self.add("", 0.0);
            self.model.derived.push((kind, slot, state));
            slot
        })
    }

    pub fn border(&mut self) -> usize {
        self.model.borders.push(self.rule);
        self.model.borders.len() - 1
    }
}
