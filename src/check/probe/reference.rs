//! The reference game that a rubric's probes stand on.

use crate::rubric::current::Rubric;
use crate::runtime::Reference;

/// Finer than this, in percentage points, a tolerance is below what can be measured.
const SAFE_TOLERANCE: f64 = 1.0;

/// `None` for a rubric with no built-in game.
pub fn reference_game(rubric: &Rubric) -> Option<Reference> {
    let luces = rubric.luces.as_ref().map(|game| Reference::Luces(game.rules.clone()));
    luces.or_else(|| rubric.camellos.as_ref().map(|game| Reference::Camellos(game.rules.clone())))
}

/// Other neighbours or limits can spoil a planned game of luces, and that must not look like a student's fault. The
/// test suite proves the built-in rules.
pub fn has_own_rules(rubric: &Rubric) -> bool {
    rubric.luces.as_ref().is_some_and(|game| game.rules != Default::default() || game.tolerance < SAFE_TOLERANCE)
}
