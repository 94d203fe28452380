use std::sync::LazyLock;

use corrige::model::{Language, Limits, Source};
use corrige::runtime::{Build, CompileError, Draw, End, Event, Forecast, Options, Place, Program, Range, Runtimes};
use corrige::submission::{Candidate, Unit};

/// `CORRIGE_TEST_PYTHON` and `CORRIGE_TEST_JAVA_HOME` run the suite on other versions.
pub fn options() -> Options {
    Options {
        python: std::env::var_os("CORRIGE_TEST_PYTHON").map(Into::into),
        java_home: std::env::var_os("CORRIGE_TEST_JAVA_HOME").map(Into::into),
        sandbox: cfg!(target_os = "linux"),
        limits: Limits { turn_cpu_seconds: 1.0, memory_mib: 128, ..Limits::default() },
    }
}

pub static RUNTIMES: LazyLock<Runtimes> = LazyLock::new(|| Runtimes::new(options()).unwrap());

/// The first file is the entry point. Each is delivered under `entrega/`.
pub fn candidate(files: &[(&str, &str)]) -> Candidate {
    let first = files[0].0;
    let (language, entry) = match first.strip_suffix(".java") {
        Some(class) => (Language::Java, class.replace('/', ".")),
        None => (Language::Python, first.to_owned()),
    };
    let unit = |&(name, text): &(&str, &str)| Unit {
        name: name.into(),
        source: Source { path: format!("entrega/{name}"), language, text: text.into() },
    };
    Candidate { language, units: files.iter().map(unit).collect(), entry, repairs: Vec::new() }
}

pub fn build_with(runtimes: &Runtimes, files: &[(&str, &str)]) -> Program {
    match runtimes.build(&candidate(files)).unwrap() {
        Build::Ready(program) => program,
        Build::Broken(errors) => panic!("{errors:?}"),
    }
}

pub fn build(files: &[(&str, &str)]) -> Program {
    build_with(&RUNTIMES, files)
}

pub fn errors(files: &[(&str, &str)]) -> Vec<CompileError> {
    match RUNTIMES.build(&candidate(files)).unwrap() {
        Build::Ready(_) => panic!("it compiled"),
        Build::Broken(errors) => errors,
    }
}

pub fn python(source: &str) -> Program {
    build(&[("juego.py", source)])
}

/// A class whose `main` has `body`, from line 1.
pub fn java_source(body: &str) -> String {
    format!(
        "import java.util.*; public class Juego {{ public static void main(String[] args) throws Exception {{ {body}\n}} }}"
    )
}

pub fn java(body: &str) -> Program {
    build(&[("Juego.java", &java_source(body))])
}

pub fn place(file: &str, line: u32) -> Option<Place> {
    Some(Place { file: format!("entrega/{file}"), line })
}

pub fn integers(low: i64, count: u64) -> Range {
    Range::Integers { low, count }
}

#[derive(Debug, Default, PartialEq)]
pub struct Played {
    pub output: String,
    pub events: Vec<Event>,
}

impl Played {
    pub fn end(&self) -> Option<&End> {
        if let Some(Event::End(end)) = self.events.last() { Some(end) } else { None }
    }

    pub fn draws(&self) -> impl Iterator<Item = &Draw> {
        self.events.iter().filter_map(|event| if let Event::Draw(draw) = event { Some(draw) } else { None })
    }

    pub fn ranges(&self) -> Vec<Range> {
        self.draws().map(|draw| draw.range).collect()
    }

    pub fn has_fixed_seed(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::FixedSeed(_)))
    }

    #[track_caller]
    pub fn assert_exits_with(&self, output: &str) {
        assert_eq!((self.output.as_str(), self.end()), (output, Some(&End::Exited)));
    }
}

/// Plays with every draw at one half, until the program ends or wants more lines than there are.
pub fn play(program: &mut Program, lines: &[&str]) -> Played {
    play_ahead(program, &Forecast::default(), lines)
}

pub fn play_ahead(program: &mut Program, forecast: &Forecast, lines: &[&str]) -> Played {
    let (mut played, mut lines) = (Played::default(), lines.iter());
    program.begin(forecast).unwrap();
    loop {
        let event = program.advance(&mut played.output).unwrap();
        played.events.push(event.clone());
        match event {
            Event::Draw(draw) if draw.given.is_none() => program.answer_draw(0.5).unwrap(),
            Event::Read(read) if read.given.is_none() => match lines.next() {
                Some(line) => program.answer_read(line).unwrap(),
                None => return played,
            },
            Event::End(_) => return played,
            _ => {}
        }
    }
}

/// A process that has died but is not yet reaped does not count.
pub fn is_running(process: u32) -> bool {
    std::fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}
