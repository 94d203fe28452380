//! Looks up and reads any number of objects through two long-lived `git cat-file` processes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use super::repository::{Repository, missing_git};
use crate::submission::Error;
use crate::submission::store::Store;

pub struct Objects {
    headers: Batch,
    contents: Batch,
}

pub struct Object {
    pub id: String,
    pub is_blob: bool,
    pub size: u64,
}

impl Objects {
    pub fn new(repository: &Repository) -> Result<Self, Error> {
        Ok(Self { headers: Batch::start(repository, "--batch-check")?, contents: Batch::start(repository, "--batch")? })
    }

    pub fn find(&mut self, name: &str) -> Result<Option<Object>, Error> {
        self.headers.ask(name).map_err(|cause| Error::new(format!("git cannot read the repository: {cause}")))
    }

    pub fn at(&mut self, commit: &str, path: &str) -> Result<Option<Object>, Error> {
        // git would take the first for two questions, and stop at the second.
        if path.contains(char::is_control) || path.starts_with("./") || path.starts_with("../") {
            return Ok(None);
        }
        self.find(&format!("{commit}:{path}"))
    }
}

impl Store for Objects {
    type Key = String;

    fn copy(&mut self, id: &String, to: &mut dyn Write) -> io::Result<()> {
        let object = self.contents.ask(id)?.ok_or_else(|| io::Error::other("the clone lacks its contents"))?;
        let mut body = (&mut self.contents.answers).take(object.size);
        let copied = io::copy(&mut body, to);
        // Whatever is left, and the line end after it, stand before the next answer.
        io::copy(&mut body, &mut io::sink())?;
        self.contents.answers.read_exact(&mut [0])?;
        copied.map(drop)
    }
}

struct Batch {
    process: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Batch {
    fn start(repository: &Repository, mode: &str) -> Result<Self, Error> {
        let mut command = repository.command(&["cat-file", mode]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().map_err(missing_git)?;
        let (questions, answers) = process.stdin.take().zip(process.stdout.take()).expect("both were piped");
        Ok(Self { process, questions, answers: BufReader::new(answers) })
    }

    fn ask(&mut self, name: &str) -> io::Result<Option<Object>> {
        self.questions.write_all(format!("{name}\n").as_bytes())?;
        let mut line = String::new();
        if self.answers.read_line(&mut line)? == 0 {
            return Err(io::Error::other("git stopped at a damaged object"));
        }
        // A missing object is answered with the question and a word.
        Ok(match line.trim_end().split(' ').collect::<Vec<_>>()[..] {
            [id, kind, size] => {
                size.parse().ok().map(|size| Object { id: id.to_owned(), is_blob: kind == "blob", size })
            }
            _ => None,
        })
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
