//! Holds the imports of `src/` to the order in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::Visit;
use walkdir::WalkDir;

/// The module of a file, such as `["check", "game"]`.
type Module = Vec<String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// They stand outside the order: the adapters, and what the fuzzer calls.
const UNORDERED: [&str; 2] = ["released", "fuzzing"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The paths that a file names, apart from those of its inline modules, which are tests.
#[derive(Default)]
struct Paths {
    found: Vec<Vec<String>>,
    prefix: Vec<String>,
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_use_tree(&mut self, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => {
                self.prefix.push(path.ident.to_string());
                self.visit_use_tree(&path.tree);
                self.prefix.pop();
            }
            syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.found.push([&self.prefix[..], &[ident.to_string()]].concat());
            }
            syn::UseTree::Glob(_) => self.found.push(self.prefix.clone()),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.visit_use_tree(tree)),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.found.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

/// The file that `path` leads to, as written in `from`. A path of another crate leads back to `from`.
fn target(from: &Module, path: &[String], files: &BTreeMap<Module, String>) -> Module {
    let mut module = from.clone();
    for segment in path {
        match segment.as_str() {
            "crate" => module.clear(),
            "self" => {}
            "super" => drop(module.pop()),
            _ if files.contains_key(&[&module[..], std::slice::from_ref(segment)].concat()) => {
                module.push(segment.clone());
            }
            _ => break,
        }
    }
    module
}

fn imports(files: &BTreeMap<Module, String>) -> Imports {
    let of_file = |(module, text): (&Module, &String)| {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(text).unwrap());
        let targets = paths.found.iter().map(|path| target(module, path, files));
        (module.clone(), targets.filter(|target| target != module).collect())
    };
    files.iter().map(of_file).collect()
}

fn library_files() -> BTreeMap<Module, String> {
    let source = root().join("src");
    let paths = WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    let is_of_the_library = |path: &PathBuf| path.extension() == Some("rs".as_ref()) && *path != source.join("main.rs");
    let read = |path: PathBuf| {
        let stem = path.strip_prefix(&source).unwrap().with_extension("");
        let names = stem.iter().map(|name| name.to_str().unwrap().to_owned());
        (names.filter(|name| name != "mod" && name != "lib").collect(), fs::read_to_string(&path).unwrap())
    };
    paths.filter(is_of_the_library).map(read).collect()
}

fn pairs(imports: &Imports, is_wanted: impl Fn(&Module, &Module) -> bool) -> Vec<String> {
    let all = imports.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)));
    all.filter(|(from, to)| is_wanted(from, to))
        .map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::")))
        .collect()
}

fn mutual(imports: &Imports) -> Vec<String> {
    pairs(imports, |from, to| from < to && imports[to].contains(from))
}

/// The first column of the page's table of modules, from the top.
fn documented_order() -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| *line != "| Modules | Job |").take_while(|line| line.starts_with('|'));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    names.map(str::to_owned).collect()
}

#[test]
fn no_two_files_import_each_other() {
    let found = mutual(&imports(&library_files()));
    assert!(found.is_empty(), "import from the file that defines the name, or move what both need: {found:#?}");
}

#[test]
fn a_module_imports_only_from_below_and_from_its_right() {
    let order = documented_order();
    let place = |module: &Module| {
        let name = module.first().filter(|name| !UNORDERED.contains(&name.as_str()))?;
        Some(order.iter().position(|it| it == name).unwrap_or_else(|| panic!("the table of modules lacks {name}")))
    };
    let upwards = pairs(&imports(&library_files()), |from, to| place(from).zip(place(to)).is_some_and(|(a, b)| b < a));
    assert!(upwards.is_empty(), "{upwards:#?}");
}

#[test]
fn an_import_through_the_parent_counts_as_one_of_the_parent() {
    let with_child = |child: &str| {
        let files = [("a", "use self::shared::Count; fn f() { child::run() }"), ("a/shared", ""), ("a/child", child)];
        let files = files.map(|(path, text)| (path.split('/').map(str::to_owned).collect(), text.to_owned()));
        mutual(&imports(&files.into()))
    };
    assert_eq!(with_child("use super::Count;"), ["a -> a::child"]);
    assert_eq!(with_child("fn run(_: crate::a::Count) {}"), ["a -> a::child"]);
    assert_eq!(with_child("use super::{shared::Count}; pub(super) fn run() {}"), [""; 0]);
}
