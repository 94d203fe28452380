use crate::check::game::bind::Binding;
use crate::check::game::luck::SurveyOptions;

/// The choices that the experiments on a program rest on.
#[derive(Clone, PartialEq)]
pub struct Theory {
    pub each: Vec<Binding>,
    pub options: SurveyOptions,
    /// The likeness that its links lack, beside the likeliest.
    pub unlikeness: f64,
}
