//! The theories that differ from one in a single doubtful choice.

use super::choices::Theory;
use crate::check::game::acquaintance::Acquaintance;
use crate::check::game::luck::{Footing, Lever, SurveyOptions};
use crate::check::game::study::Study;

/// One of each kind comes first. `amiss` are the rules that the theory does not find to hold.
pub fn neighbours(study: &Study, acquaintance: &Acquaintance, theory: &Theory, amiss: &[usize]) -> Vec<Theory> {
    if study.hangs() {
        return Vec::new();
    }
    let model = study.model;
    let with_other_links = |state: usize| -> Vec<Theory> {
        let may_be_missing = model.is_optional_state(state) && !study.has_luck_of_its_own(state);
        let others = acquaintance.instead(&theory.each, state, may_be_missing).into_iter();
        let options = SurveyOptions { footing: theory.options.footing, ..SurveyOptions::default() };
        others.map(|(each, unlikeness)| Theory { each, options: options.clone(), unlikeness }).collect()
    };
    let is_concerned = |state: &usize| amiss.iter().any(|&rule| model.state_touched_by(rule).contains(state));
    let mut kinds: Vec<Vec<Theory>> = (0..model.state.len()).filter(is_concerned).map(with_other_links).collect();
    let with =
        |options: Vec<SurveyOptions>| options.into_iter().map(|options| Theory { options, ..theory.clone() }).collect();
    let vetoes = vetoes(study, &theory.options);
    if !vetoes.is_empty() || amiss.iter().any(|&rule| study.has_a_stuck_draw(rule)) {
        kinds.splice(..0, [with(other_surveys(study)), with(vetoes)]);
    }
    let longest = kinds.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest).flat_map(|nth| kinds.iter().filter_map(move |kind| kind.get(nth).cloned())).collect()
}

/// A draw is easier to tell once the faults around it are known, or from a turn with other luck.
fn other_surveys(study: &Study) -> Vec<SurveyOptions> {
    let assumed = study.diagnosis.variant.exact();
    let informed = (!assumed.0.is_empty()).then(|| SurveyOptions { assumed, ..SurveyOptions::default() });
    let footings = [Footing::Low, Footing::High].map(|footing| SurveyOptions { footing, ..SurveyOptions::default() });
    informed.into_iter().chain(footings).collect()
}

/// For each lever that fitted only with a fault, the hints that forbid it.
fn vetoes(study: &Study, options: &SurveyOptions) -> Vec<SurveyOptions> {
    let model = study.model;
    let has_another =
        |draw| (0..model.draws.len()).any(|it| it != draw && model.phase_of_draw(it) == model.phase_of_draw(draw));
    let is_open = |lever: &&Lever| lever.is_doubtful && has_another(lever.draw);
    let mut found: Vec<SurveyOptions> = Vec::new();
    for lever in study.surveyor.levers.all.iter().filter(is_open) {
        let vetoes = options.vetoes.iter().copied().chain(lever.key.map(|key| (key.site, lever.draw))).collect();
        found.extend(Some(SurveyOptions { vetoes, ..options.clone() }).filter(|new| !found.contains(new)));
    }
    found
}
