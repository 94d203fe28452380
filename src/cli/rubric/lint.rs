use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::model::{Language, Points, printable};
use crate::rubric::current::Loaded;
use crate::rubric::current::Script;
use crate::rubric::{self, ANY_EXCEPTION, Problem};
use crate::submission;

const EXCEPTION_ENDINGS: [(Language, &str, &str); 2] = [
    (Language::Python, "Error", "none of these is named as Python's exceptions are, such as ValueError"),
    (Language::Java, "Exception", "none of these is named as Java's exceptions are, such as IllegalArgumentException"),
];

pub fn run(names: &[String]) -> Exit {
    let mut exit = Exit::Done;
    for name in names {
        match lint(name) {
            Ok(summary) => terminal::print(&printable(&format!("{name}: {summary}\n"))),
            Err(error) => {
                terminal::tell(&error.to_string());
                exit = Exit::BadInput;
            }
        }
    }
    exit
}

fn lint(name: &str) -> Result<String, rubric::Error> {
    let loaded = rubric::current::inspect(name)?;
    let rubric = &loaded.rubric;
    if let Some(Err(error)) = rubric.deadline.as_deref().map(submission::parse_time) {
        return Err(loaded.problem("deadline", error.to_string()).into());
    }
    for warning in warnings(&loaded) {
        terminal::tell(&format!("{}\n", warning.as_warning()));
    }
    let points: Points = rubric.checks.iter().map(|check| check.points).sum();
    let checks = match rubric.checks.len() {
        1 => "1 check".to_owned(),
        count => format!("{count} checks"),
    };
    Ok(format!("valid, with {checks} worth {points} points"))
}

/// What loads, but is seldom meant.
fn warnings(loaded: &Loaded) -> Vec<Problem> {
    let rubric = &loaded.rubric;
    let mut warnings = Vec::new();
    let mut warn = |when: bool, key: &str, message: &str| {
        warnings.extend(when.then(|| loaded.problem(key, message.to_owned())));
    };
    warn(
        rubric.checks.iter().all(|check| check.points.is_zero()),
        "checks",
        "no check has `points`, so every score is 0",
    );
    warn(
        rubric.ci.reveal_after_deadline.is_some() && rubric.deadline.is_none(),
        "ci.reveal_after_deadline",
        "this has no effect without a `deadline`",
    );
    for (index, check) in rubric.checks.iter().enumerate() {
        if let Some(script) = &check.script {
            warn(
                cases_change_nothing(script),
                &format!("checks.{index}.script.steps"),
                "every case plays the same; write a case's values in the steps as `$name`",
            );
            warn(
                matches!(&script.args[..], [only] if only.contains(' ')),
                &format!("checks.{index}.script.args"),
                "this is one argument, spaces and all; for several, write a list",
            );
            for (nth, step) in script.steps.iter().enumerate().filter(|(_, step)| !step.raises.is_empty()) {
                let key = format!("checks.{index}.script.steps.{nth}.raises");
                for (language, ending, message) in EXCEPTION_ENDINGS {
                    let may_raise = |name: &String| name.ends_with(ending) || name == ANY_EXCEPTION;
                    warn(rubric.runtimes.contains(&language) && !step.raises.iter().any(may_raise), &key, message);
                }
            }
        }
    }
    warnings.extend(game_warnings(loaded));
    warnings
}

fn game_warnings(loaded: &Loaded) -> Vec<Problem> {
    let rubric = &loaded.rubric;
    // A built-in game may be graded in part.
    let Some(Ok(model)) = rubric.model().filter(|_| !rubric.has_built_in_game()) else { return Vec::new() };
    if !rubric.uses_game() {
        return vec![loaded.problem("game", "no check has `rules`, so the game is never played".to_owned())];
    }
    let is_assigned = |slot: usize| model.entries.iter().flat_map(|it| it.statements()).any(|it| it.slot == slot);
    let idle = (0..model.state.len()).filter(|&slot| !is_assigned(slot)).map(|slot| {
        let message = "no rule changes this state; if it is a constant, move it to `values`";
        loaded.problem(&format!("game.state.{}", model.names[slot]), message.to_owned())
    });
    let unpaid = model.rules.iter().filter(|rule| !rubric.checks.iter().any(|it| it.rules.contains(&rule.name)));
    let unpaid = unpaid.map(|rule| {
        loaded.problem("checks", format!("no check has `{}` in its `rules`, so a fault in it is free", rule.name))
    });
    idle.chain(unpaid).collect()
}

fn cases_change_nothing(script: &Script) -> bool {
    let cases = script.all_cases();
    let filled = |case| script.filled(case).ok();
    cases.len() > 1 && cases.windows(2).all(|pair| filled(&pair[0]) == filled(&pair[1]))
}
