//! Plants one fault at a time in a correct program, at each number and each comparison.

use super::syntax::{File, Node};
use crate::model::Source;

const NUMBERS: [&str; 4] = ["integer", "float", "decimal_integer_literal", "decimal_floating_point_literal"];
const COMPARISONS: [&str; 2] = ["comparison_operator", "binary_expression"];
/// Each comparison with the slip that a beginner makes of it.
const SLIPS: [(&str, &str); 6] = [("<", "<="), ("<=", "<"), (">", ">="), (">=", ">"), ("==", "!="), ("!=", "==")];
/// A change of one in a larger number may be within the tolerance of a chance.
const SMALL: f64 = 10.0;
/// What is added to a larger or decimal number, as a share of it.
const CHANGE: f64 = 0.3;

/// A program with one fault.
pub(crate) struct Planted {
    pub path: String,
    pub line: usize,
    pub right: String,
    pub wrong: String,
    pub sources: Vec<Source>,
}

pub(crate) fn plant(sources: &[Source]) -> Vec<Planted> {
    let mut planted = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let Some(file) = File::parse(&source.path, source.language, &source.text) else { continue };
        for (node, wrong) in file.nodes().filter_map(|node| Some((node, slip(node)?))) {
            let mut sources = sources.to_vec();
            if source.text.get(node.bytes()) == Some(node.text()) {
                sources[index].text.replace_range(node.bytes(), &wrong);
                let (path, line, right) = (source.path.clone(), node.row() + 1, node.text().to_owned());
                planted.push(Planted { path, line, right, wrong, sources });
            }
        }
    }
    planted
}

fn slip(node: Node) -> Option<String> {
    if NUMBERS.contains(&node.kind()) {
        return other_number(node.text());
    }
    let (_, wrong) = SLIPS.iter().find(|(right, _)| node.is_leaf() && node.kind() == *right)?;
    COMPARISONS.contains(&node.parent().kind()).then(|| (*wrong).to_owned())
}

/// A number of the same type that is clearly another.
fn other_number(text: &str) -> Option<String> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let (number, suffix): (f64, _) = (digits.replace('_', "").parse().ok()?, &text[digits.len()..]);
    Some(match digits.contains(['.', 'e', 'E']) {
        true if number == 0.0 => format!("1.0{suffix}"),
        true => format!("{:?}{suffix}", (number * (1.0 + CHANGE) * 1e6).round() / 1e6),
        false if number < SMALL => format!("{}{suffix}", number + 1.0),
        false => format!("{}{suffix}", (number * (1.0 + CHANGE)).round()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Language;

    fn faults(language: Language, text: &str) -> Vec<String> {
        let planted = plant(&[Source { path: "game".into(), language, text: text.into() }]);
        planted.iter().map(|it| it.sources[0].text.clone()).collect()
    }

    #[test]
    fn each_number_and_comparison_gets_one_fault() {
        let planted = faults(Language::Python, "x = 60 if y < 0.1 else '7 < 8'  # 9");
        let expected = ["78 if y < 0.1", "60 if y <= 0.1", "60 if y < 0.13"];
        assert_eq!(planted, expected.map(|it| format!("x = {it} else '7 < 8'  # 9")));
    }

    #[test]
    fn java_keeps_its_types_and_its_generics() {
        let planted = faults(Language::Java, "class A { List<B> b; long c = 2L; float d = 0f; }");
        assert!(planted.len() == 2 && planted[0].contains("= 3L;") && planted[1].contains("= 1f;"), "{planted:?}");
    }
}
