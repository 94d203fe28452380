//! `corrige` grades interactive console programs: it plays each one through a pseudo-terminal,
//! decides every random draw, and compares what it sees with a reference.
//!
//! A program needs four things: [`rubric::load`], [`grade::Grader`], [`submission::collect`] and
//! [`report::write_all`]. The results are the types of [`model`].
//!
//! ```no_run
//! use corrige::grade::{Grader, Settings};
//! use corrige::{report, rubric, submission};
//!
//! let grader = Grader::new(rubric::load("luces")?, Settings::default())?;
//! let class = submission::collect(&grader.request(vec!["forks".into()]))?;
//! let graded = class.submissions.iter().map(|work| grader.grade(work)).collect::<Result<_, _>>()?;
//! report::write_all(&grader.results(graded), "marks".as_ref())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The other public modules are the grader's machinery. They keep working, but nothing is added to them, and the
//! published docs leave them out. Modules import one way; `docs/architecture.md` has the map.

// Hidden under `docsrs` alone, as `cargo semver-checks` does not check what is hidden.
#[macro_use]
#[cfg_attr(docsrs, doc(hidden))]
pub mod messages;

#[cfg_attr(docsrs, doc(hidden))]
pub mod check;
#[cfg_attr(docsrs, doc(hidden))]
pub mod cli;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
pub mod grade;
pub mod model;
#[cfg_attr(docsrs, doc(hidden))]
pub mod play;
#[cfg_attr(docsrs, doc(hidden))]
pub mod pty;
mod released;
pub mod report;
mod review;
pub mod rubric;
#[cfg_attr(docsrs, doc(hidden))]
pub mod runtime;
#[cfg_attr(docsrs, doc(hidden))]
pub mod sandbox;
#[cfg_attr(docsrs, doc(hidden))]
pub mod screen;
pub mod submission;
mod syntax;
