//! Types a script's lines, and answers the questions that the script does not foresee.

use super::dealer::Dealer;
use super::words::Wording;
use crate::model::printable;
use crate::play::{Halt, Play, Session, Stage};
use crate::rubric::current::Rubric;
use crate::runtime::{End, Forecast, Site};
use crate::screen::{Prompt, wording};

const MOST_ASIDES: usize = 20;
const NAME: &str = "Alumno";
const ASKS_A_NAME: [&str; 4] = ["nombre", "llamas", "llama", "name"];
const NO: [&str; 2] = ["n", "no"];
const PRESS: [&str; 6] = ["puls*", "presion*", "apriet*", "oprim*", "press", "hit"];
const KEY: [&str; 5] = ["enter", "intro", "return", "tecla", "key"];

/// What the program printed after a line, up to its next real question or its end.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub screen: String,
    /// The screen without its last line, if that is the opening question over again.
    pub answer: String,
    /// The lines of the answer that the opening screen did not have.
    pub news: String,
    /// `None` while the program waits for a line.
    pub end: Option<End>,
    /// It waits at a question that the script has not answered before.
    pub new_question: bool,
    /// The exchanges of the play up to here.
    pub exchanges: usize,
}

impl Reply {
    pub fn asks_yes_or_no(&self) -> bool {
        let yes = |word: &str| ["s", "si", "y", "yes"].contains(&word);
        self.end.is_none() && Prompt::new(&self.screen).is_yes_or_no(&yes, &|word| NO.contains(&word))
    }
}

pub struct Talk<'a> {
    session: Session<'a>,
    rubric: &'a Rubric,
    pub dealer: Dealer<'a>,
    /// Answer a first question about the player's name, and pauses, without using the script's lines.
    courteous: bool,
    pub used_courtesy: bool,
    opening: String,
    /// The questions that got one of the script's lines, by site and by wording.
    answered: Vec<(Site, String)>,
    pub reply: Reply,
}

impl<'a> Talk<'a> {
    pub fn open(stage: &'a mut Stage, rubric: &'a Rubric, dealer: Dealer<'a>, courteous: bool) -> Result<Self, Halt> {
        let session = stage.open(&Forecast::default())?;
        let (opening, answered, reply) = Default::default();
        let mut talk = Self { session, rubric, dealer, courteous, used_courtesy: false, opening, answered, reply };
        talk.listen()?;
        talk.opening = talk.reply.screen.clone();
        Ok(talk)
    }

    /// `false` if the program has ended.
    pub fn send(&mut self, line: &str) -> Result<bool, Halt> {
        let Some(site) = self.play().waiting() else { return Ok(false) };
        self.answered.push((site, wording(last_line(&self.reply.screen))));
        self.session.send(line)?;
        self.listen()?;
        Ok(true)
    }

    /// Declines another go, or presses Enter at a last question. Says whether the program then ends.
    pub fn leave(&mut self) -> Result<bool, Halt> {
        let (asked, reply) = (self.play().waiting(), self.reply.clone());
        let answers = if reply.asks_yes_or_no() { refusals(&reply.screen) } else { vec![String::new()] };
        for answer in answers {
            if self.play().waiting() == asked {
                self.session.send(&answer)?;
                self.listen()?;
            }
        }
        self.reply = reply;
        Ok(self.play().end == Some(End::Exited))
    }

    pub fn play(&self) -> &Play {
        self.session.play()
    }

    fn listen(&mut self) -> Result<(), Halt> {
        let mut screen = String::new();
        for asides in 0.. {
            let reads = self.play().exchanges.len();
            let site = self.session.wait(&mut |draw| self.dealer.share(draw, reads))?;
            let output = printable(self.play().last_output());
            screen += &output;
            match site.filter(|_| asides < MOST_ASIDES).and_then(|site| self.aside(site, last_line(&output))) {
                Some(answer) => self.session.send(answer)?,
                None => break,
            }
            screen.push('\n');
        }
        let (waiting, question) = (self.play().waiting(), wording(last_line(&screen)));
        let asks_again = waiting.is_some() && !question.is_empty() && question == wording(last_line(&self.opening));
        let answer =
            if asks_again { screen.trim_end().rsplit_once('\n').map_or("", |(above, _)| above) } else { &screen };
        let standing: std::collections::HashSet<&str> = self.opening.lines().map(str::trim).collect();
        let news: Vec<&str> = answer.lines().filter(|line| !standing.contains(line.trim())).collect();
        let known =
            |site| self.answered.iter().any(|(at, words)| *at == site || (*words == question && !words.is_empty()));
        self.reply = Reply {
            answer: answer.to_owned(),
            news: news.join("\n"),
            end: self.play().end.clone(),
            new_question: waiting.is_some_and(|site| !known(site)),
            exchanges: self.play().exchanges.len(),
            screen,
        };
        Ok(())
    }

    fn aside(&mut self, site: Site, question: &str) -> Option<&'a str> {
        if self.answered.iter().any(|&(answered, _)| answered == site) {
            return None;
        }
        let question = Wording::new(question, false);
        if let Some(aside) = self.rubric.asides.iter().find(|aside| question.has(&aside.when)) {
            return Some(&aside.send);
        }
        let vocabulary = &self.rubric.vocabulary;
        let answer = if (question.has(&PRESS) && question.has(&KEY)) || vocabulary.pause.found_in(question.text()) {
            Some("")
        } else {
            let asks_a_name = question.has(&ASKS_A_NAME) || vocabulary.name.found_in(question.text());
            (asks_a_name && self.answered.is_empty()).then_some(NAME)
        };
        let answer = answer.filter(|_| self.courteous);
        self.used_courtesy |= answer.is_some();
        answer
    }
}

/// Ways to say no, those that the question offers first.
fn refusals(screen: &str) -> Vec<String> {
    let prompt = Prompt::new(screen);
    let mut spelt: Vec<String> =
        prompt.words().into_iter().filter(|word| NO.contains(&&*word.to_lowercase())).collect();
    spelt.sort_by_key(String::len);
    let digit = prompt.option(&|label| label.trim_matches(|c: char| !c.is_alphabetic()) == "no");
    digit.into_iter().chain(spelt).chain(NO.map(String::from)).collect()
}

fn last_line(screen: &str) -> &str {
    screen.trim_end().lines().next_back().unwrap_or_default()
}
