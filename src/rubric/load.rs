//! From a name or a path to a rubric that can be trusted.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::builtin::{BUILT_IN, built_in, race};
use super::decode::{decode, tidy};
use super::document::{FORMAT, Rubric};
use super::flaw::Flaw;
use super::merge::merge;
use super::problem::{Error, Location, Problem};
use super::script::Script;
use super::start::copied_from;
use super::validate::flaws;
use super::written::Row;
use super::yaml::{self, Mistake, Node, Spot, Value, near_miss};
use crate::model::{Attachment, Language, Source};

const LARGEST_FILE: usize = 1 << 20;
const LARGEST_PACKAGE: usize = 32 << 20;
/// All the files of one script, which must leave room in the scratch folder.
const LARGEST_DATA: usize = 8 << 20;
const LONGEST_CHAIN: usize = 16;
const MOST_NAMED_FILES: usize = 200;
const MOST_PROBLEMS: usize = 20;

/// Loads `luces`, `camellos` or a YAML file.
pub fn load(name_or_path: &str) -> Result<Rubric, Error> {
    inspect(name_or_path).map(|loaded| loaded.rubric)
}

/// Like [`load`], with every file coming from `reader`: the rubric, what it extends, its reference solution and
/// its samples. `reader` gets paths joined to the rubric's own, with `.` and `..` resolved.
pub fn load_with(
    name_or_path: impl AsRef<Path>,
    mut reader: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Rubric, Error> {
    Loader::new(&mut reader).load(name_or_path.as_ref()).map(|loaded| loaded.rubric)
}

/// Like [`load`], keeping what is needed to point at the rubric's lines.
pub fn inspect(name_or_path: &str) -> Result<Loaded, Error> {
    let mut from_disk = |path: &Path| {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(LARGEST_PACKAGE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    Loader::new(&mut from_disk).load(Path::new(name_or_path))
}

pub struct Loaded {
    pub rubric: Rubric,
    tree: Node,
    documents: Documents,
}

impl Loaded {
    /// A problem with the value at `key`, such as `deadline` or `checks.2.points`.
    pub fn problem(&self, key: &str, message: String) -> Problem {
        self.documents.show(Mistake::at(self.tree.locate(key), message))
    }
}

/// The rubric's YAML files, the one asked for first.
#[derive(Default)]
struct Documents(Vec<(PathBuf, String)>);

impl Documents {
    fn show(&self, Mistake { message, help, spot }: Mistake) -> Problem {
        let locate = |Spot { file, line, column, length }| {
            let (path, text) = &self.0[file];
            // An error at the very end is shown on the last line.
            let (shown, text) = (1..).zip(text.lines()).take(line.max(1)).last().unwrap_or((1, ""));
            let column = if shown < line { text.chars().count() } else { column } + 1;
            Box::new(Location { file: path.display().to_string(), line: shown, column, length, text: text.to_owned() })
        };
        Problem { message, help, location: spot.map(locate) }
    }
}

struct Loader<'a> {
    reader: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    documents: Documents,
    files: Vec<PathBuf>,
    samples: Vec<Source>,
}

impl<'a> Loader<'a> {
    fn new(reader: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self { reader, documents: Documents::default(), files: Vec::new(), samples: Vec::new() }
    }

    fn load(mut self, name: &Path) -> Result<Loaded, Error> {
        let (tree, rubric) = self.assemble(name).map_err(|mistake| self.documents.show(mistake))?;
        let show =
            |Flaw { key, message, help }| self.documents.show(Mistake { message, help, spot: Some(tree.locate(&key)) });
        let problems: Vec<Problem> = flaws(&rubric).into_iter().take(MOST_PROBLEMS).map(show).collect();
        if problems.is_empty() { Ok(Loaded { rubric, tree, documents: self.documents }) } else { Err(Error(problems)) }
    }

    fn assemble(&mut self, name: &Path) -> Result<(Node, Rubric), Mistake> {
        let tree = self.tree(name, None)?;
        let mut rubric: Rubric = tree.read()?;
        if rubric.camellos.is_some() && rubric.game.is_none() {
            rubric.game = race();
        }
        rubric.reference_sources = self.program(&rubric.reference, &tree, "reference")?;
        for (index, sample) in rubric.samples.iter_mut().enumerate() {
            let key = format!("samples.{index}.path");
            sample.sources = self.program(&sample.path, &tree, &key)?;
            self.samples.extend(sample.sources.iter().cloned());
            // A rubric that removes a check should not have to restate the samples that it inherits.
            if tree.locate(&key).file != 0 {
                sample.expect.retain(|id, _| rubric.checks.iter().any(|check| &check.id == id));
            }
        }
        for (key, path) in Language::ALL.into_iter().flat_map(|language| rubric.packages.files(language)) {
            rubric.attachments.push(self.attachment(path, tree.locate(&key), LARGEST_PACKAGE)?);
        }
        for (index, check) in rubric.checks.iter_mut().enumerate() {
            if let Some(script) = &mut check.script {
                keep_only_text(script);
                rubric.attachments.extend(self.data(script, &tree, &format!("checks.{index}.script.files"))?);
            }
        }
        rubric.sample_sources = std::mem::take(&mut self.samples);
        rubric.files = std::mem::take(&mut self.files);
        Ok((tree, rubric))
    }

    /// One document, merged over what it extends. `named_at` is the `extends` that led here.
    fn tree(&mut self, name: &Path, named_at: Option<Spot>) -> Result<Node, Mistake> {
        let mut tree = self.document(name, named_at)?;
        if !matches!(tree.value, Value::Map(_)) {
            return Err(Mistake::at(tree.spot, "this is not a rubric, which has keys such as `id` and `checks`")
                .help("`corrige rubric new` writes one to start from"));
        }
        // Before anything else, as a newer format may have keys that this one lacks.
        if let Some(format) = tree.get("format")
            && let newer @ 2.. = format.read::<u32>()?
        {
            return Err(Mistake::at(
                format.spot,
                format!("this rubric has format {newer}, and this corrige reads {FORMAT}"),
            )
            .help("install a newer corrige"));
        }
        let Some(extends) = tree.take("extends").filter(|extends| !extends.is_null()) else { return Ok(tree) };
        let mut base = self.tree(Path::new(&extends.read::<String>()?), Some(extends.spot))?;
        merge(&mut base, tree)?;
        Ok(base)
    }

    fn document(&mut self, name: &Path, named_at: Option<Spot>) -> Result<Node, Mistake> {
        let mistake = |message| Mistake { message, help: None, spot: named_at };
        let (path, text) = if let Some(rubric) = name.to_str().and_then(built_in) {
            self.samples.extend(rubric.sample_sources());
            (format!("{} (built in)", rubric.name).into(), rubric.text.to_owned())
        } else {
            let path = self.resolve(name, named_at);
            if self.files.contains(&path) {
                let chain = self.files.iter().chain([&path]).map(|path| path.display().to_string());
                return Err(mistake(format!("`extends` goes in a circle: {}", chain.collect::<Vec<_>>().join(" -> "))));
            }
            if self.files.len() == LONGEST_CHAIN {
                return Err(mistake(format!("`extends` goes through more than {LONGEST_CHAIN} files")));
            }
            let text = self.read(&path, LARGEST_FILE).and_then(|bytes| text_of(&path, &bytes)).map_err(|reason| {
                let near = near_miss(&name.to_string_lossy(), BUILT_IN.iter().map(|rubric| rubric.name));
                let help = near.unwrap_or_else(|| "a rubric is `luces`, `camellos` or a YAML file".into());
                mistake(reason).help(help)
            })?;
            (path, tidy(text))
        };
        let file = self.documents.0.len();
        self.documents.0.push((path, text));
        yaml::parse(&self.documents.0[file].1, file)
    }

    fn program(&mut self, paths: &[String], tree: &Node, key: &str) -> Result<Vec<Source>, Mistake> {
        let mut sources = Vec::new();
        for (index, written) in paths.iter().enumerate() {
            let spot = tree.locate(&format!("{key}.{index}"));
            let language = match written.rsplit_once('.') {
                Some((_, "py")) => Language::Python,
                Some((_, "java")) => Language::Java,
                _ => {
                    return Err(Mistake::at(spot, format!("`{written}` is not a .py or .java file"))
                        .help("for a program of several files, list them all"));
                }
            };
            let (path, bytes) = self.named_file(written, spot, LARGEST_FILE)?;
            let text = text_of(&path, &bytes).map_err(|reason| Mistake::at(spot, reason))?;
            sources.push(Source { path: written.replace('\\', "/"), language, text });
        }
        Ok(sources)
    }

    /// The files that a script copies, in any of its cases.
    fn data(&mut self, script: &mut Script, tree: &Node, key: &str) -> Result<Vec<Attachment>, Mistake> {
        let mut attachments: Vec<Attachment> = Vec::new();
        let is_valid = !script.files.is_empty() && !script.has_too_many_cases();
        for case in is_valid.then(|| script.all_cases()).iter().flatten().map(Row::case) {
            for (name, written) in &script.files {
                let Some(path) = copied_from(written, &case).filter(|it| !script.copied.contains_key(it)) else {
                    continue;
                };
                let spot = tree.locate(&format!("{key}.{name}"));
                let attachment = self.attachment(&path, spot, LARGEST_FILE)?;
                script.copied.insert(path, attachment.content());
                attachments.push(attachment);
                if attachments.iter().map(|it| it.bytes.len()).sum::<usize>() > LARGEST_DATA {
                    return Err(Mistake::at(spot, format!("a script copies at most {} MiB", LARGEST_DATA >> 20)));
                }
            }
        }
        Ok(attachments)
    }

    fn attachment(&mut self, written: &str, spot: Spot, largest: usize) -> Result<Attachment, Mistake> {
        Ok(Attachment::new(written, self.named_file(written, spot, largest)?.1))
    }

    fn named_file(&mut self, written: &str, spot: Spot, largest: usize) -> Result<(PathBuf, Vec<u8>), Mistake> {
        if self.files.len() >= MOST_NAMED_FILES {
            return Err(Mistake::at(spot, format!("a rubric can name at most {MOST_NAMED_FILES} files")));
        }
        let path = self.resolve(Path::new(written), Some(spot));
        let bytes = self.read(&path, largest).map_err(|reason| {
            Mistake::at(spot, reason).help("the path starts from the folder of the rubric that names it")
        })?;
        Ok((path, bytes))
    }

    /// A path as seen from the file in which it was written.
    fn resolve(&self, path: &Path, written_at: Option<Spot>) -> PathBuf {
        let joined = match written_at.and_then(|spot| self.documents.0[spot.file].0.parent()) {
            Some(folder) => folder.join(path.to_string_lossy().replace('\\', "/")),
            None => path.to_owned(),
        };
        let mut resolved = PathBuf::new();
        for part in joined.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if resolved.file_name().is_some() => drop(resolved.pop()),
                _ => resolved.push(part),
            }
        }
        if resolved.as_os_str().is_empty() { ".".into() } else { resolved }
    }

    fn read(&mut self, path: &Path, largest: usize) -> Result<Vec<u8>, String> {
        let name = path.display();
        let bytes = (self.reader)(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!("there is no file {name}"),
            io::ErrorKind::IsADirectory => format!("{name} is a folder"),
            _ => format!("cannot read {name}: {error}"),
        })?;
        if bytes.len() > largest {
            return Err(format!("{name} is too large: the limit is {} MiB", largest >> 20));
        }
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.to_owned());
        }
        Ok(bytes)
    }
}

fn text_of(path: &Path, bytes: &[u8]) -> Result<String, String> {
    decode(bytes).ok_or_else(|| format!("{} is not a text file", path.display()))
}

/// Only a call tells `21` from `"21"`. Elsewhere the two are one, also for the rubric's hash.
fn keep_only_text(script: &mut Script) {
    if !script.has_calls() {
        let rows = script.cases.iter_mut().filter(|row| row.case().0.len() == row.0.len());
        rows.for_each(|row| *row = Row::from(&row.case()));
    }
}
