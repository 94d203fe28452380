use crate::rubric::Flaw;
use crate::rubric::Then;
use crate::rubric::current::Rubric;
use crate::rubric::current::{Script, ScriptStep};
use crate::rubric::flaw::bad_regex;
use crate::rubric::script::MOST_CASES;

const MOST_STEPS: usize = 200;
/// Each is a play of its own, in every case.
const MOST_UNLIKE: usize = 10;

/// The first flaw, with a key that starts inside the script.
pub fn validate(script: &Script, rubric: &Rubric) -> Result<(), Flaw> {
    if script.steps.len() > MOST_STEPS {
        return Err(Flaw::new("steps", format!("a script has at most {MOST_STEPS} steps")));
    }
    let mut ended = false;
    for (index, step) in script.steps.iter().enumerate() {
        ended &= step.call.is_none();
        let flawless = validate_step(step, ended, rubric).and_then(|()| validate_call(script, index, rubric));
        flawless.map_err(|flaw| flaw.under(format_args!("steps.{index}")))?;
        ended |= step.then == Some(Then::End) || step.end_input || step.wants_an_ending() || step.returns.is_some();
    }
    if !script.steps.iter().any(expects_something) && !script.draws.iter().any(|draw| draw.required) {
        return Err(Flaw::new("steps", "this script expects nothing, so it cannot tell right from wrong")
            .help("give a step `expect`, `absent`, `regex`, `numbers`, `same_answer`, `message`, `unlike`, `then`, `exit`, `file`, `returns` or `raises`"));
    }
    for (index, row) in script.cases.iter().enumerate().filter(|_| !script.has_calls()) {
        if let Some((name, _)) = row.0.iter().find(|(_, value)| value.lines().is_none()) {
            return Err(Flaw::new(format!("cases.{index}.{name}"), "expected text, or a list of texts")
                .help("only a `call` takes maps, and lists inside lists"));
        }
    }
    if script.has_too_many_cases() {
        let key = if script.generate.as_ref().is_some_and(|generate| generate.count > 0) {
            "generate.count"
        } else {
            "cases"
        };
        return Err(Flaw::new(key, format!("a script has at most {MOST_CASES} cases")));
    }
    for (name, generator) in script.generate.iter().flat_map(|generate| &generate.values) {
        let is_list = !generator.one_of.is_empty() && generator.from.or(generator.to).is_none();
        let is_number = generator.one_of.is_empty() && generator.units().is_some();
        if !is_list && !is_number {
            return Err(Flaw::new(format!("generate.values.{name}"), format!("`{name}` has no values to choose from"))
                .help("give `one_of`, or `from` up to `to`, with at most 9 `decimals` and 15 digits in all"));
        }
    }
    for (index, case) in script.all_cases().iter().enumerate() {
        let filled = script.filled(case).map_err(|flaw| match index {
            // The script served for the first case, so this case is what is wrong.
            1.. if index < script.cases.len() => Flaw { key: format!("cases.{index}"), ..flaw },
            1.. => Flaw { key: "generate.values".into(), ..flaw },
            0 => flaw,
        })?;
        // Values are escaped, so one case is enough to try a pattern.
        for (number, step) in filled.steps.iter().enumerate().filter(|_| index == 0) {
            step.compiled_regex().map_err(|error| bad_regex(format!("steps.{number}.regex"), &error))?;
        }
    }
    Ok(())
}

fn expects_something(step: &ScriptStep) -> bool {
    *step
        != ScriptStep { send: step.send.clone(), label: step.label.clone(), exact: step.exact, ..ScriptStep::default() }
}

fn validate_step(step: &ScriptStep, ended: bool, rubric: &Rubric) -> Result<(), Flaw> {
    if step.send.is_empty() && !expects_something(step) {
        return Err(Flaw::new("", "this step does nothing").help("to send an empty line, write `send: \"\"`"));
    }
    if ended && !step.send.is_empty() {
        return Err(Flaw::new(
            "send",
            "nothing can be sent after `then: end`, `end_input`, `exit`, `raises` or `returns`",
        ));
    }
    let endings = [step.then.is_some(), step.exit.is_some(), !step.raises.is_empty(), step.returns.is_some()];
    let repeats_itself = step.then == Some(Then::End) && step.raises.is_empty();
    if endings.into_iter().filter(|&is_given| is_given).count() > 1 + usize::from(repeats_itself) {
        return Err(Flaw::new("", "a step has only one of `then`, `exit`, `raises` and `returns`"));
    }
    if step.end_input && step.then == Some(Then::Prompt) {
        return Err(Flaw::new("then", "a program cannot wait for a line once its input is closed"));
    }
    if !step.unlike.is_empty() && (step.end_input || step.file.is_some()) {
        return Err(Flaw::new("unlike", "`unlike` does not go with `end_input` or `file`"));
    }
    if step.expect.is_empty() && !step.instead_of.is_empty() {
        return Err(Flaw::new("instead_of", "`instead_of` goes with `expect`").help("to forbid words, use `absent`"));
    }
    if !step.unlike.is_empty() && step.send.is_empty() {
        return Err(Flaw::new("unlike", "`unlike` goes with `send`").help("it names other lines for the last one sent"));
    }
    if step.unlike.len() > MOST_UNLIKE {
        return Err(Flaw::new("unlike", format!("`unlike` has at most {MOST_UNLIKE} lines")));
    }
    match step.same_answer.len() {
        1 => return Err(Flaw::new("same_answer", "`same_answer` needs two or more possible answers")),
        2.. if rubric.reference.is_empty() => return Err(needs_reference("same_answer".into())),
        _ => {}
    }
    for (index, number) in step.numbers.iter().enumerate() {
        if !(0.0..f64::INFINITY).contains(&number.within) {
            return Err(Flaw::new(format!("numbers.{index}.within"), "`within` cannot be negative or infinite"));
        }
        if number.is_from_reference() && rubric.reference.is_empty() {
            return Err(needs_reference(format!("numbers.{index}.equals")));
        }
    }
    Ok(())
}

fn needs_reference(key: String) -> Flaw {
    Flaw::new(key, "there is no reference solution to compare with").help("name its file with `reference:` at the top")
}

fn validate_call(script: &Script, index: usize, rubric: &Rubric) -> Result<(), Flaw> {
    let (step, has_calls) = (&script.steps[index], script.has_calls());
    let kept: Vec<_> = script.steps[..index].iter().map(|earlier| earlier.kept_as.as_deref()).collect();
    let owner = step.call.as_ref().and_then(|call| call.split_once('.')).map(|(owner, _)| owner);
    let is_an_object = owner.is_some_and(|owner| owner.starts_with(char::is_lowercase));
    let mistakes = [
        (has_calls && index == 0 && step.call.is_none(), "", "a script that calls functions starts with a `call`"),
        (!step.with.is_empty() && step.call.is_none(), "with", "`with` goes with `call`"),
        (step.kept_as.is_some() && step.call.is_none(), "as", "`as` goes with `call`"),
        (step.returns.is_some() && !has_calls, "returns", "`returns` goes with `call`"),
        (
            step.within.is_some() && step.returns.is_none(),
            "within",
            "`within` goes with `returns`, or inside `numbers`",
        ),
        (step.within.is_some_and(|within| within < 0.0), "within", "`within` cannot be negative"),
        (!step.unlike.is_empty() && has_calls, "unlike", "`unlike` does not go in a script that calls functions"),
        (is_an_object && !kept.contains(&owner), "call", "no earlier step keeps this name with `as`"),
    ];
    match mistakes.into_iter().find(|(is_made, ..)| *is_made) {
        Some((_, key, message)) => Err(Flaw::new(key, message)),
        None if step.returns_as_reference() && rubric.reference.is_empty() => Err(needs_reference("returns".into())),
        None => Ok(()),
    }
}
