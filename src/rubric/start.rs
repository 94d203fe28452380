//! What a script gives a program before it starts: arguments, files and the date.

use jiff::civil::Date;

use super::flaw::Flaw;
use super::lines::Case;
use super::script::Script;
use super::written::Written;
use crate::model::{Content, Start};

const MOST_FILES: usize = 100;
const LONGEST_FILE_NAME: usize = 200;
/// Those that both languages' clocks can show.
const YEARS: std::ops::RangeInclusive<i16> = 1900..=2200;

impl Script {
    pub(super) fn start(&self, case: &Case) -> Result<Start, Flaw> {
        let args = case.fill_lines(&self.args).map_err(|name| name.at("args", case))?.0;
        if args.iter().any(|argument| argument.contains('\0')) {
            return Err(Flaw::new("args", "an argument cannot hold a null character"));
        }
        if self.files.len() > MOST_FILES {
            return Err(Flaw::new("files", format!("a script has at most {MOST_FILES} files")));
        }
        let mut files: Vec<(String, Content)> = Vec::new();
        for (name, written) in &self.files {
            let key = format!("files.{name}");
            let name = file_name(&key, case.fill(name, str::to_owned).map_err(|name| name.at(&key, case))?)?;
            let holds = |outer: &str, inner: &str| format!("{inner}/").starts_with(&format!("{outer}/"));
            if let Some((other, _)) = files.iter().find(|(other, _)| holds(other, &name) || holds(&name, other)) {
                return Err(Flaw::new(key, format!("`{name}` and `{other}` cannot both be files")));
            }
            files.push((name, self.content(&key, written, case)?));
        }
        let today = self.today.as_ref().map(|text| case.fill(text, str::to_owned));
        let today = today.transpose().map_err(|name| name.at("today", case))?.as_deref().map(date).transpose()?;
        Ok(Start { args, files, today, calls: self.has_calls(), ..Start::default() })
    }

    fn content(&self, key: &str, written: &Written, case: &Case) -> Result<Content, Flaw> {
        let copied = copied_from(written, case).and_then(|path| self.copied.get(&path));
        let lines = written.lines().map(|lines| case.fill_lines(&lines)).transpose().map_err(|it| it.at(key, case))?;
        match (copied, lines.as_deref()) {
            (Some(content), _) => Ok(content.clone()),
            (_, Some([text])) if written.text().is_some() => Ok(Content::Text(text.clone())),
            (_, Some(lines)) => Ok(Content::Text(lines.iter().flat_map(|line| [line, "\n"]).collect())),
            (None, None) => Err(Flaw::new(key, "a file is a text, a list of lines, or `{from: PATH}`")
                .help("a `$name` in the path needs a value in every case")),
        }
    }
}

/// The path in `{from: PATH}`.
pub fn copied_from(written: &Written, case: &Case) -> Option<String> {
    let Written::Map(entries) = written else { return None };
    let [(key, path)] = &entries[..] else { return None };
    case.fill(path.text().filter(|_| key.text() == Some("from"))?, str::to_owned).ok()
}

/// `name`, if it stays inside the folder that the program runs in.
pub fn file_name(key: &str, name: String) -> Result<String, Flaw> {
    let name = name.strip_prefix("./").unwrap_or(&name);
    let is_inside = name.split('/').all(|part| !matches!(part, "" | "." | ".."));
    if is_inside && name.len() <= LONGEST_FILE_NAME && !name.contains(|c: char| c.is_control() || c == '\\') {
        return Ok(name.to_owned());
    }
    Err(Flaw::new(key, format!("`{name}` is not a file in the program's folder"))
        .help("write a short name such as `out.txt` or `data/in.csv`, with no `..` and no `/` in front"))
}

pub fn date(text: &str) -> Result<Date, Flaw> {
    let date = Date::strptime("%Y-%m-%d", text).ok().filter(|date| YEARS.contains(&date.year()));
    let (first, last) = (YEARS.start(), YEARS.end());
    date.ok_or_else(|| {
        Flaw::new("today", format!("`{text}` is not a date from {first} to {last}")).help("write it as 2030-03-01")
    })
}
