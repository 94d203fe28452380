use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use corrige::model::{Lang, Language};
use corrige::submission::{Candidate, Class, Request, Submission, collect, parse_time};
use jiff::Timestamp;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

pub const GAME: &str = "nombre = input('¿Nombre? ')\nprint('Hola', nombre)\n";

/// A Python program that differs from everyone else's.
pub fn game(author: &str) -> String {
    format!("{GAME}print('{author}')\n")
}

pub fn java(class: &str) -> String {
    format!(
        "public class {class} {{\n    public static void main(String[] args) {{\n        System.out.println(\"¡Ya!\");\n    }}\n}}\n"
    )
}

/// A time on the day of the exam.
pub fn at(clock: &str) -> Timestamp {
    parse_time(&format!("2030-03-01T{clock}Z")).unwrap()
}

pub fn write(root: &Path, path: &str, contents: impl AsRef<[u8]>) {
    let path = root.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, contents).unwrap();
}

pub fn folder<C: AsRef<[u8]>>(files: &[(&str, C)]) -> TempDir {
    let root = tempfile::Builder::new().prefix("class").tempdir().unwrap();
    files.iter().for_each(|(path, contents)| write(root.path(), path, contents));
    root
}

pub fn empty() -> TempDir {
    folder::<&str>(&[])
}

pub fn zip<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn request(path: impl AsRef<Path>) -> Request {
    let paths = vec![path.as_ref().to_owned()];
    Request { paths, delivery_folder: Some("entregas".into()), lang: Lang::En, ..Request::default() }
}

pub fn class(path: impl AsRef<Path>) -> Class {
    collect(&request(path)).unwrap()
}

pub fn ids(class: &Class) -> Vec<&str> {
    class.submissions.iter().map(|submission| submission.id.as_str()).collect()
}

pub fn student<'a>(class: &'a Class, id: &str) -> &'a Submission {
    class.submissions.iter().find(|submission| submission.id == id).unwrap_or_else(|| panic!("{id}: {:?}", ids(class)))
}

pub fn paths(submission: &Submission) -> Vec<&str> {
    submission.files.iter().map(|file| file.path.as_str()).collect()
}

pub fn programs(submission: &Submission) -> Vec<Candidate> {
    submission.programs(&[Language::Java, Language::Python])
}

/// The text of the only program's first file.
pub fn source(submission: &Submission) -> String {
    let [program] = &programs(submission)[..] else { panic!("{submission:#?}") };
    program.units[0].source.text.clone()
}

pub fn notes(submission: &Submission) -> String {
    submission.notes.iter().map(|note| note.message.as_str()).collect::<Vec<_>>().join("\n")
}

/// Every path under `root` with its time of change and its bytes.
pub fn snapshot(root: &Path) -> BTreeMap<PathBuf, (std::time::SystemTime, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap);
    let state = |path: &Path| (path.metadata().unwrap().modified().unwrap(), std::fs::read(path).unwrap_or_default());
    entries.map(|entry| (entry.path().to_owned(), state(entry.path()))).collect()
}

pub struct Repo(pub PathBuf);

impl Repo {
    pub fn new(path: impl AsRef<Path>) -> Self {
        std::fs::create_dir_all(&path).unwrap();
        let repo = Self(path.as_ref().to_owned());
        repo.git(&["init", "-q", "-b", "main"]);
        repo
    }

    /// An exam's repository, as the instructor publishes it.
    pub fn exam(path: impl AsRef<Path>) -> Self {
        let repo = Self::new(path);
        repo.commit("teacher", "08:00", &[("README.md", "The exam\n"), ("entregas/README.md", "Hand in here\n")]);
        repo
    }

    pub fn fork(&self, path: impl AsRef<Path>) -> Self {
        self.git(&["clone", "-q", ".", path.as_ref().to_str().unwrap()]);
        Self(path.as_ref().to_owned())
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        self.git_as("nobody", "07:00", arguments)
    }

    pub fn git_as(&self, author: &str, clock: &str, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            git.env(format!("GIT_{role}_NAME"), author)
                .env(format!("GIT_{role}_EMAIL"), format!("{author}@example.org"));
            git.env(format!("GIT_{role}_DATE"), at(clock).to_string());
        }
        let output = git.args(["-c", "maintenance.auto=false"]).args(arguments).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn commit<C: AsRef<[u8]>>(&self, author: &str, clock: &str, files: &[(&str, C)]) {
        files.iter().for_each(|(path, contents)| write(&self.0, path, contents));
        self.git(&["add", "-A"]);
        self.git_as(author, clock, &["commit", "-q", "-m", "Work"]);
    }

    /// Commits the student's program in their own folder.
    pub fn hand_in(&self, author: &str, clock: &str) {
        self.commit(author, clock, &[(&format!("entregas/{author}/juego.py"), game(author))]);
    }

    pub fn open_pull_request(&self, number: u32, fork: &Self) {
        self.git(&["fetch", "-q", fork.0.to_str().unwrap(), &format!("+HEAD:refs/pull/{number}/head")]);
    }

    pub fn merge_pull_request(&self, number: u32, login: &str) {
        let (message, head) =
            (format!("Merge pull request #{number} from {login}/main"), format!("pull/{number}/head"));
        self.git_as("teacher", "20:00", &["merge", "-q", "--no-ff", "-m", &message, &head]);
    }

    /// What GitHub's "Sync fork" does.
    pub fn sync(&self, author: &str, clock: &str) {
        self.git(&["fetch", "-q", "origin"]);
        self.git_as(author, clock, &["merge", "-q", "-m", "Merge branch 'teacher:main' into main", "origin/main"]);
    }
}

/// An exam after the event: `upstream`, and in `forks` the clones `f1` to `f3` of students `s01` to `s03`.
/// The first was merged; the second then merged the upstream, with the answer and the first's work; the third did neither.
pub struct Exam {
    pub root: TempDir,
    pub upstream: Repo,
    pub forks: Vec<Repo>,
}

impl Exam {
    pub fn new() -> Self {
        let root = empty();
        let upstream = Repo::exam(root.path().join("upstream"));
        let mut forks = Vec::new();
        for number in 1..=3 {
            let fork = upstream.fork(root.path().join(format!("forks/f{number}")));
            fork.hand_in(&format!("s0{number}"), &format!("10:0{number}"));
            upstream.open_pull_request(number, &fork);
            forks.push(fork);
        }
        upstream.commit("teacher", "19:00", &[("entregas/solucionesDelCurso/juego.py", game("teacher"))]);
        upstream.merge_pull_request(1, "login1");
        forks[1].sync("s02", "22:00");
        upstream.open_pull_request(2, &forks[1]);
        Self { root, upstream, forks }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }
}

/// Each of the exam's three students has their own file and nothing else.
pub fn assert_own_files(class: &Class) {
    let files: Vec<_> = class.submissions.iter().map(paths).collect();
    assert_eq!(files, [["entregas/s01/juego.py"], ["entregas/s02/juego.py"], ["entregas/s03/juego.py"]]);
}
