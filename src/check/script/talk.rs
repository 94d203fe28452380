//! Types a script's lines, and answers the questions that the script does not foresee.

use std::collections::{BTreeMap, HashSet};

use super::dealer::{Deal, Dealer};
use super::used_range::UsedRanges;
use crate::check::current::Context;
use crate::model::END_OF_INPUT;
use crate::play::{Answers, Asks, Halt, Play, Session, Stage};
use crate::rubric::Vocabulary;
use crate::rubric::current::FilledScript;
use crate::runtime::{End, Site, Told};
use crate::screen::{Prompt, visible, wording};

const MOST_ASIDES: usize = 20;
/// The ways of saying no that are tried at a last question.
const MOST_REFUSALS: usize = 5;

/// What experiment has found of some questions: the answer to an extra one, or `None` for one of the script's.
pub type Questions = BTreeMap<Site, Option<String>>;

/// All that a play of a script depends on, besides the script.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub context: Context<'a>,
    pub vocabulary: &'a Vocabulary,
    pub questions: &'a Questions,
    pub ranges_used: &'a UsedRanges,
    pub deal: Deal,
}

/// What the program printed after a line, up to its next real question or its end.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub screen: String,
    /// The screen without its last line, if that is the opening question over again.
    pub answer: String,
    /// The lines of the answer that the opening screen did not have.
    pub news: String,
    /// `None` while the program waits for a line. A function that returns or raises has ended too.
    pub end: Option<End>,
    pub waiting: Option<Site>,
    /// It waits at a question that the script has not answered before.
    pub new_question: bool,
    /// The exchanges of the play up to here.
    pub exchanges: usize,
    /// How the call ended, or more of how the program did.
    pub told: Option<Told>,
}

/// A question that a play met.
#[derive(Clone)]
pub struct Asked {
    pub site: Site,
    pub output: String,
    /// Its words alone made it seem none of the script's.
    pub is_by_words: bool,
}

pub struct Talk<'a> {
    pub session: Session<'a>,
    player: Player<'a>,
    pub dealer: Dealer<'a>,
    opening: String,
    /// The questions that got one of the script's lines, by site and by wording.
    answered: Vec<(Site, String)>,
    /// Each once, but for those whose answer is settled.
    pub asked: Vec<Asked>,
    /// The extra questions that came before the first line. To meet one after the last means that it is all over.
    openers: HashSet<Site>,
    pub lines_left: usize,
    pub reply: Reply,
}

impl<'a> Player<'a> {
    pub fn open(self, stage: &'a mut Stage, case: &'a FilledScript, lines_left: usize) -> Result<Talk<'a>, Halt> {
        let (session, dealer) = (stage.open_with(&case.start)?, Dealer::new(&case.draws, self.ranges_used, self.deal));
        let (opening, answered, asked, openers, reply) = Default::default();
        let mut talk = Talk { session, player: self, dealer, opening, answered, asked, openers, lines_left, reply };
        talk.listen()?;
        talk.opening = talk.reply.screen.clone();
        Ok(talk)
    }

    /// Types the lines for as long as the program asks.
    pub fn type_lines(self, stage: &'a mut Stage, case: &'a FilledScript, lines: &[&str]) -> Result<Talk<'a>, Halt> {
        let mut talk = self.open(stage, case, lines.len())?;
        for line in lines {
            talk.send(line)?;
        }
        Ok(talk)
    }

    pub fn reading(self, output: &str) -> Answers<'a> {
        Answers::to(output, self.vocabulary)
    }
}

impl Talk<'_> {
    /// `false` if the program has ended.
    pub fn send(&mut self, line: &str) -> Result<bool, Halt> {
        let Some(site) = self.reply.waiting else { return Ok(false) };
        self.answered.push((site, Prompt::new(&self.reply.screen).wording()));
        self.lines_left = self.lines_left.saturating_sub(1);
        self.session.send(line)?;
        self.listen()?;
        Ok(true)
    }

    pub fn end_input(&mut self) -> Result<(), Halt> {
        if self.reply.waiting.is_some() {
            self.session.send(END_OF_INPUT)?;
            self.listen()?;
        }
        Ok(())
    }

    /// The reply is then all that the program printed after its last line, before its input ended and after.
    pub fn end_input_and_join(&mut self) -> Result<(), Halt> {
        let before = self.reply.clone();
        self.end_input()?;
        if before.waiting.is_some() {
            let join = |before: &str, after: &str| format!("{}\n{after}", before.trim_end_matches('\n'));
            self.reply.screen = join(&before.screen, &self.reply.screen);
            self.reply.answer = join(&before.answer, &self.reply.answer);
            self.reply.news = join(&before.news, &self.reply.news);
        }
        Ok(())
    }

    /// `false` if the last call is not over, or the program is.
    pub fn call(&mut self, call: &str) -> Result<bool, Halt> {
        if !self.session.is_between_calls() {
            return Ok(false);
        }
        self.session.send(call)?;
        self.listen()?;
        Ok(true)
    }

    /// Declines another go, or presses Enter at a last question. Says whether the program then ends.
    pub fn leave(&mut self) -> Result<bool, Halt> {
        let (reply, question) = (self.reply.clone(), self.player.reading(&self.reply.screen));
        let answers = match question.asks() {
            Asks::YesOrNo if question.confirms_leaving() => question.yes(),
            Asks::YesOrNo => question.no(),
            _ => question.option(&self.player.vocabulary.quit).into_iter().chain([String::new()]).collect(),
        };
        for answer in answers.iter().take(MOST_REFUSALS) {
            if self.play().waiting() == reply.waiting {
                self.session.send(answer)?;
                self.listen()?;
            }
        }
        Ok(std::mem::replace(&mut self.reply, reply).end == Some(End::Exited))
    }

    pub fn play(&self) -> &Play {
        self.session.play()
    }

    /// How many different questions have had a line of the script.
    pub fn questions_answered(&self) -> usize {
        self.answered.iter().map(|(site, _)| site).collect::<HashSet<_>>().len()
    }

    fn listen(&mut self) -> Result<(), Halt> {
        let mut screen = String::new();
        for asides in 0.. {
            let exchange = self.play().exchanges.len();
            let site = self.session.wait(&mut |draw| self.dealer.share(draw, exchange))?;
            let (site, output) = (site.filter(|_| !self.session.is_between_calls()), visible(self.session.printed()));
            screen += &output;
            match site.filter(|_| asides < MOST_ASIDES).and_then(|site| self.aside(site, &output)) {
                Some(answer) if self.answered.is_empty() => {
                    self.openers.extend(site);
                    self.session.send(&answer)?;
                }
                Some(answer)
                    if self.lines_left > 0
                        || answer.is_empty()
                        || site.is_some_and(|it| !self.openers.contains(&it)) =>
                {
                    self.session.send(&answer)?;
                }
                _ => break,
            }
            screen.push('\n');
        }
        let has_returned = self.session.is_between_calls();
        let (waiting, last_line) = (self.play().waiting().filter(|_| !has_returned), wording(last_line(&screen)));
        let asks_again =
            waiting.is_some() && !last_line.is_empty() && last_line == wording(self::last_line(&self.opening));
        let answer =
            if asks_again { screen.trim_end().rsplit_once('\n').map_or("", |(above, _)| above) } else { &screen };
        let standing: HashSet<&str> = self.opening.lines().map(str::trim).collect();
        let news: Vec<&str> = answer.lines().filter(|line| !standing.contains(line.trim())).collect();
        let question = Prompt::new(&screen).wording();
        let known =
            |site| self.answered.iter().any(|(at, words)| *at == site || (*words == question && !words.is_empty()));
        self.reply = Reply {
            answer: answer.to_owned(),
            news: news.join("\n"),
            end: if has_returned { self.session.crash().or(Some(End::Exited)) } else { self.play().end.clone() },
            told: self.session.told().cloned(),
            waiting,
            new_question: waiting.is_some_and(|site| !known(site)),
            exchanges: self.play().exchanges.len(),
            screen,
        };
        Ok(())
    }

    /// What to answer, if this is none of the script's questions.
    fn aside(&mut self, site: Site, output: &str) -> Option<String> {
        if let Some(settled) = self.player.questions.get(&site) {
            return settled.clone();
        }
        if self.answered.iter().any(|&(answered, _)| answered == site) {
            return None;
        }
        let (question, asides) = (self.player.reading(output), &self.player.context.rubric.asides);
        let answer = match (question.aside(asides).or(question.aside_above(asides)), question.asks()) {
            (Some(aside), _) => Some(aside.send.clone()),
            (None, Asks::Pause) => Some(String::new()),
            (None, Asks::Name) if self.answered.is_empty() => question.onward("").into_iter().next(),
            _ => None,
        };
        if self.asked.iter().all(|asked| asked.site != site) {
            self.asked.push(Asked { site, output: output.to_owned(), is_by_words: answer.is_some() });
        }
        answer
    }
}

fn last_line(screen: &str) -> &str {
    screen.trim_end().lines().next_back().unwrap_or_default()
}
