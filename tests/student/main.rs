//! What a student meets: `check`, `replay`, a pull request's feedback and Gradescope.

mod check;
mod ci;
mod gradescope;
mod init;
mod replay;
mod reveal;
mod support;
mod workflows;
