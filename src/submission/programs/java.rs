//! Java programs. Files are outlined from their tokens, which unlike a syntax tree survive a missing brace.

use std::collections::{BTreeSet, HashMap};

use super::code::{Code, MOST_PROGRAMS, Sureness};
use super::stub::is_stub;
use crate::model::Language;
use crate::submission::{Candidate, Encoding, RepairKind, Unit, names};
use crate::syntax::{self, is_word};

/// These bound the work on a hostile file, and no program comes near them.
const LONGEST_NAME_IN_PARTS: usize = 32;
const DEEPEST_CLASS: usize = 16;
const MOST_MAINS: usize = 16;

#[derive(Default)]
struct Outline<'a> {
    is_empty: bool,
    package: String,
    imports: Vec<String>,
    /// The top-level types.
    types: Vec<&'a str>,
    public_type: Option<&'a str>,
    /// The binary names, without the package, of the classes with `main`; empty for a file that declares none.
    mains: Vec<String>,
    /// The names that may refer to a type of another file.
    mentions: BTreeSet<&'a str>,
    /// The words that stand before a dot, among which are the packages of qualified names.
    qualifiers: BTreeSet<&'a str>,
}

pub fn candidates(codes: &[&Code]) -> Vec<(Sureness, Candidate)> {
    let outlines: Vec<Outline> = codes.iter().map(|code| outline(&code.text)).collect();
    let mut declared: HashMap<&str, Vec<usize>> = HashMap::new();
    for (file, outline) in outlines.iter().enumerate() {
        outline.types.iter().for_each(|name| declared.entry(name).or_default().push(file));
    }
    let needed: Vec<Vec<usize>> = (0..codes.len())
        .filter(|&file| !outlines[file].mains.is_empty())
        .take(MOST_PROGRAMS)
        .map(|file| needs(file, codes, &outlines, &declared))
        .collect();
    // Beside an editor's stub, a file whose `main` is misspelt is still the work.
    let any_main =
        needed.iter().any(|files| !is_stub(Language::Java, files.iter().map(|&file| codes[file].text.as_str())));
    let is_unstarted = |file: usize| !any_main && !needed.iter().any(|files| files.contains(&file));
    let mut found = Vec::new();
    for (file, outline) in outlines.iter().enumerate() {
        if found.len() >= MOST_PROGRAMS || outline.is_empty || (outline.mains.is_empty() && !is_unstarted(file)) {
            continue;
        }
        let mut candidate =
            Candidate { language: Language::Java, units: Vec::new(), entry: String::new(), repairs: Vec::new() };
        for needed in needs(file, codes, &outlines, &declared) {
            add(&mut candidate, codes[needed], &outlines[needed]);
        }
        let unnamed = [outline.public_type.or(outline.types.first().copied()).unwrap_or_default().to_owned()];
        for class in if outline.mains.is_empty() { &unnamed[..] } else { &outline.mains } {
            let class = if class.is_empty() { names::stem(&candidate.units[0].name) } else { class };
            let entry =
                if outline.package.is_empty() { class.to_owned() } else { format!("{}.{class}", outline.package) };
            found.push((codes[file].sureness(!outline.mains.is_empty()), Candidate { entry, ..candidate.clone() }));
        }
    }
    found
}

/// `start` and the files that declare the types it uses; of several, the nearest.
fn needs(start: usize, codes: &[&Code], outlines: &[Outline], declared: &HashMap<&str, Vec<usize>>) -> Vec<usize> {
    let mut files = vec![start];
    let mut next = 0;
    while let Some(&user) = files.get(next) {
        next += 1;
        for name in &outlines[user].mentions {
            let providers = declared.get(name).into_iter().flatten().copied();
            let visible: Vec<usize> = providers.filter(|&file| outlines[user].sees(&outlines[file], name)).collect();
            let nearness = |&file: &usize| {
                let (here, there) = (names::parent(codes[user].path), names::parent(codes[file].path));
                let shared = here.split('/').zip(there.split('/')).take_while(|(left, right)| left == right).count();
                (here == there, shared, names::base(codes[file].path) == format!("{name}.java"))
            };
            if !visible.iter().any(|file| files.contains(file)) {
                files.extend(visible.into_iter().rev().max_by_key(nearness));
            }
        }
    }
    files
}

fn add(candidate: &mut Candidate, code: &Code, outline: &Outline) {
    let stem = names::stem(code.path);
    let own_name = Some(stem).filter(|stem| is_word(stem) && tokens(stem).len() == 1);
    let class = outline.public_type.or(own_name).or(outline.types.first().copied()).unwrap_or("Main");
    let mut name = format!("{class}.java");
    let renaming = if !code.path.ends_with(".java") {
        Some(RepairKind::Extension { name: name.clone() })
    } else {
        outline.public_type.filter(|&class| class != stem).map(|_| RepairKind::ClassName { name: name.clone() })
    };
    // javac reads windows-1252 on the computers that save it, but never a byte order mark.
    candidate.repairs.extend(code.repairs(renaming, matches!(code.encoding, Encoding::Utf16 | Encoding::Utf8WithBom)));
    if candidate.units.iter().any(|unit| unit.name == name) {
        name = format!("{}/{name}", candidate.units.len());
    }
    candidate.units.push(Unit { name, source: code.source() });
}

impl Outline<'_> {
    /// Whether `name` here can mean the type that `other` declares.
    fn sees(&self, other: &Self, name: &str) -> bool {
        let imported = self.imports.iter().find_map(|import| import.strip_suffix(name)?.strip_suffix('.'));
        match imported {
            Some(package) => package == other.package,
            None => {
                self.package == other.package || other.package.split('.').all(|part| self.qualifiers.contains(part))
            }
        }
    }
}

fn tokens(text: &str) -> Vec<&str> {
    syntax::tokens(Language::Java, text).map(|token| token.text).collect()
}

pub fn has_backticks(text: &str) -> bool {
    tokens(text).windows(3).any(|three| three == ["`"; 3] || three == ["~"; 3])
}

fn outline(text: &str) -> Outline<'_> {
    const BEFORE_A_TYPE: &[&str] = &["new", "extends", "implements", "throws", "instanceof", "permits"];
    let tokens = tokens(text);
    let at = |index: usize| tokens.get(index).copied().unwrap_or_default();
    let dotted = |from: usize| -> String {
        let mut name = String::from(at(from));
        for pair in tokens
            .get(from + 1..)
            .unwrap_or_default()
            .chunks_exact(2)
            .take_while(|pair| pair[0] == ".")
            .take(LONGEST_NAME_IN_PARTS)
        {
            name.extend([".", pair[1]]);
        }
        name
    };
    let mut outline = Outline { is_empty: tokens.is_empty(), ..Outline::default() };
    // The types that enclose the current token, each with the depth of braces outside it.
    let mut enclosing: Vec<(&str, usize)> = Vec::new();
    let mut declared_here = BTreeSet::new();
    let (mut depth, mut public) = (0_usize, false);
    for (index, &token) in tokens.iter().enumerate() {
        let (previous, next) = (at(index.wrapping_sub(1)), at(index + 1));
        match token {
            "{" => depth += 1,
            "}" => {
                depth = depth.saturating_sub(1);
                enclosing.pop_if(|(_, outside)| *outside >= depth);
            }
            "public" => public = true,
            "package" if depth == 0 && is_word(next) => outline.package = dotted(index + 1),
            "import" if depth == 0 => outline.imports.push(dotted(index + 1)),
            "class" | "interface" | "enum" | "record" if previous != "." && is_word(next) => {
                if depth == 0 {
                    outline.types.push(next);
                    outline.public_type = outline.public_type.or(public.then_some(next));
                }
                declared_here.insert(next);
                enclosing.push((next, depth));
            }
            "main" if previous == "void" && next == "(" && enclosing.len() < DEEPEST_CLASS => {
                let class = enclosing.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("$");
                if outline.mains.len() < MOST_MAINS && !outline.mains.contains(&class) {
                    outline.mains.push(class);
                }
            }
            _ if is_word(token) => {
                let follows_type = previous == "]" || (is_word(previous) && !BEFORE_A_TYPE.contains(&previous));
                if follows_type && matches!(next, "=" | ";" | "," | ")" | ":" | "(") {
                    declared_here.insert(token);
                }
                if next == "." {
                    outline.qualifiers.insert(token);
                }
                outline.mentions.insert(token);
            }
            _ => {}
        }
        public &= !matches!(token, "{" | "}" | ";");
    }
    // In a compact file every type is a member of the class that the file itself is.
    if outline.mains.iter().any(String::is_empty) {
        (outline.types, outline.public_type) = (Vec::new(), None);
    }
    outline.mentions.retain(|name| !declared_here.contains(name));
    outline
}
