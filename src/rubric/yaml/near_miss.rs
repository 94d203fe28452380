//! Suggesting the word that was meant.

/// Comparing takes time in the square of the length.
const LONGEST_WORD: usize = 100;
/// More than half of the letters are right.
const LEAST_LIKENESS: f64 = 0.55;

/// "did you mean `x`?", when one of `known` is close to `word`.
pub fn near_miss<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word: String = crate::model::fold(word).chars().take(LONGEST_WORD).collect();
    let closeness = |name: &str| match name.rsplit_once('.') {
        Some((_, last)) if last == word => 1.0,
        _ => strsim::normalized_damerau_levenshtein(&word, name),
    };
    let scored = known.into_iter().map(|name| (closeness(name), name)).filter(|&(score, _)| score >= LEAST_LIKENESS);
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| format!("did you mean `{name}`?"))
}
