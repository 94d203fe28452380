//! Telling an editor's template from work.

use crate::model::Language;
use crate::submission::Candidate;
use crate::syntax;

impl Candidate {
    /// A few lines that neither read nor draw, such as an editor writes in a new project.
    pub(crate) fn is_stub(&self) -> bool {
        is_stub(self.language, self.units.iter().map(|unit| unit.source.text.as_str()))
    }
}

pub(super) fn is_stub<'a>(language: Language, texts: impl Iterator<Item = &'a str>) -> bool {
    /// The longest template of the usual editors has about 70.
    const MOST_TOKENS: usize = 100;
    const SIGNS_OF_WORK: &str = "input stdin argv random Random Scanner BufferedReader console readln JOptionPane";
    let tokens: Vec<_> = texts.flat_map(|text| syntax::tokens(language, text)).take(MOST_TOKENS + 1).collect();
    tokens.len() <= MOST_TOKENS && !tokens.iter().any(|token| SIGNS_OF_WORK.split(' ').any(|sign| sign == token.text))
}
