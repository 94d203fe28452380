//! What the types alone cannot refuse.

mod script;

use std::ops::RangeInclusive;

use corrige_reference::InvalidRules;

use super::check::{Check, Kind, Probe};
use super::document::{FORMAT, Rubric};
use super::filled::can_be_typed;
use super::flaw::{Flaw, bad_regex};
use super::game::Model;
use super::yaml::near_miss;

/// An id names files and columns.
pub const LONGEST_ID: usize = 64;

pub fn flaws(rubric: &Rubric) -> Vec<Flaw> {
    let mut results = vec![
        unless(rubric.format == FORMAT, "format", "`format` must be 1"),
        name("id", &rubric.id),
        unless(!rubric.runtimes.is_empty(), "runtimes", "`runtimes` needs `python`, `java` or both"),
        unless(!rubric.checks.is_empty(), "checks", "a rubric needs at least one check"),
    ];
    results.extend(rubric.scale.map(|scale| scale.validate().map_err(|fault| Flaw::new("scale", fault))));
    results.push(rubric.versions.validate());
    results.push(rubric.packages.validate());
    results.extend(rubric.today.as_deref().map(|today| super::start::date(today).map(drop)));
    results
        .extend(rubric.assignment.iter().map(|it| it.recogniser().map(drop).map_err(|flaw| flaw.under("assignment"))));
    results.extend(limits(rubric));
    results.extend(games(rubric));
    if results.iter().all(Result::is_ok) && (rubric.uses_game() || rubric.game != super::builtin::race()) {
        results.extend(rubric.model().map(|model| paid_rules(&model?, &rubric.checks)));
    }
    for (index, check) in rubric.checks.iter().enumerate() {
        let result = validate_check(check, &rubric.checks[..index], rubric);
        results.push(result.map_err(|flaw| flaw.under(format_args!("checks.{index}"))));
    }
    for (index, aside) in rubric.asides.iter().enumerate() {
        let has_words = !aside.when.is_empty() && aside.when.iter().all(|word| !word.trim().is_empty());
        results.push(unless(has_words, format!("asides.{index}.when"), "`when` needs the words of the question"));
        results.push(unless(can_be_typed(&aside.send), format!("asides.{index}.send"), "this is not one short line"));
    }
    for (index, sample) in rubric.samples.iter().enumerate() {
        results.push(unless(!sample.path.is_empty(), format!("samples.{index}.path"), "a sample needs a file"));
        let known = |id: &String| known_check(format!("samples.{index}.expect.{id}"), id, &rubric.checks);
        results.extend(sample.expect.keys().map(known));
    }
    results.into_iter().filter_map(Result::err).collect()
}

fn unless(holds: bool, key: impl Into<String>, message: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::new(key, message)) }
}

fn within(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), Flaw> {
    let (name, low, high) = (key.rsplit('.').next().unwrap_or(key), range.start(), range.end());
    let shown = Some(value.to_string()).filter(|plain| plain.len() <= 20).unwrap_or_else(|| format!("{value:e}"));
    unless(range.contains(&value), key, &format!("`{name}` must be from {low} to {high}, not {shown}"))
}

/// Ids become column names, file names and anchors.
fn name(key: &str, id: &str) -> Result<(), Flaw> {
    let sound = id.len() <= LONGEST_ID
        && id.starts_with(char::is_alphanumeric)
        && id.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.'));
    unless(sound, key, "an id is a short word of letters, digits, `_`, `-` and `.`")
        .map_err(|flaw| flaw.help("free text goes in `title`"))
}

fn known_check(key: String, id: &str, checks: &[Check]) -> Result<(), Flaw> {
    if checks.iter().any(|check| check.id == id) {
        return Ok(());
    }
    let help = near_miss(id, checks.iter().map(|check| check.id.as_str()));
    Err(Flaw { key, message: format!("there is no check `{id}`"), help })
}

fn limits(rubric: &Rubric) -> [Result<(), Flaw>; 8] {
    let limits = rubric.limits;
    [
        within("limits.source_kib", limits.source_kib as f64, 1.0..=65_536.0),
        within("limits.files", limits.files as f64, 1.0..=1_000_000.0),
        within("limits.archive_mib", limits.archive_mib as f64, 1.0..=65_536.0),
        within("limits.archive_depth", limits.archive_depth as f64, 0.0..=10.0),
        within("limits.turn_cpu_seconds", limits.turn_cpu_seconds, 0.01..=600.0),
        within("limits.submission_cpu_seconds", limits.submission_cpu_seconds, 0.01..=3600.0),
        within("limits.output_kib", limits.output_kib as f64, 1.0..=65_536.0),
        within("limits.memory_mib", limits.memory_mib as f64, 32.0..=65_536.0),
    ]
}

fn games(rubric: &Rubric) -> Vec<Result<(), Flaw>> {
    let rules = |game: &str, error: InvalidRules| Flaw::new(format!("{game}.rules.{}", error.key), error.to_string());
    let mut results = Vec::new();
    if let Some(luces) = &rubric.luces {
        results.push(luces.rules.validate().map_err(|error| rules("luces", error)));
        results.push(within("luces.tolerance", luces.tolerance, 0.0..=50.0));
        for (index, line) in luces.invalid_inputs.iter().enumerate() {
            let key = format!("luces.invalid_inputs.{index}");
            results.push(unless(can_be_typed(line), &key, "this is not one short line"));
            results.push(unless(
                !matches!(line.as_bytes(), [b'1'..=b'9']),
                key,
                "this is a room, so it is valid input",
            ));
        }
    }
    if let Some(camellos) = &rubric.camellos {
        results.push(camellos.rules.validate().map_err(|error| rules("camellos", error)));
        results.push(within("camellos.tolerance", camellos.tolerance, 0.0..=100.0));
        results.push(within("camellos.stumble_tolerance", camellos.stumble_tolerance, 0.0..=100.0));
    }
    results
}

fn paid_rules(model: &Model, checks: &[Check]) -> Result<(), Flaw> {
    for (index, check) in checks.iter().enumerate() {
        let listed = check.rules.iter().enumerate().map(|(nth, name)| (format!("rules.{nth}"), name.as_str()));
        let probed = check.probe.and_then(Probe::rule_of_race).map(|name| ("probe".into(), name));
        if let Some((key, name)) = listed.chain(probed).find(|(_, name)| model.rule_named(name).is_none()) {
            let help = near_miss(name, model.rules.iter().map(|rule| rule.name.as_str()));
            return Err(Flaw {
                key: format!("checks.{index}.{key}"),
                message: format!("the game has no rule `{name}`"),
                help,
            });
        }
    }
    Ok(())
}

fn validate_check(check: &Check, earlier: &[Check], rubric: &Rubric) -> Result<(), Flaw> {
    let id = &check.id;
    name("id", id)?;
    unless(earlier.iter().all(|other| other.id != *id), "id", &format!("two checks have the id `{id}`"))?;
    unless(check.level >= 1, "level", "levels start at 1")?;
    for (index, needed) in check.depends_on.iter().enumerate() {
        let key = format!("depends_on.{index}");
        known_check(key.clone(), needed, &rubric.checks)?;
        let is_earlier = earlier.iter().any(|other| other.id == *needed);
        unless(is_earlier, key, &format!("`{id}` can depend only on checks above it, and `{needed}` is not"))?;
    }
    let lacks = |game: &str| {
        Flaw::new("probe", format!("this probe needs a `{game}` section"))
            .help(format!("add `extends: {game}` at the top"))
    };
    match check.kind() {
        None => Err(Flaw::new(
            "id",
            format!("`{id}` needs exactly one of `rules`, `probe`, `script`, `source` and `delivery`"),
        )
        .help("to change the kind of an inherited check, set the old one to null")),
        Some(Kind::Probe(probe)) if probe.is_luces() && rubric.luces.is_none() => Err(lacks("luces")),
        Some(Kind::Probe(probe)) if probe.is_camellos() && rubric.camellos.is_none() => Err(lacks("camellos")),
        Some(Kind::Probe(_)) => Ok(()),
        Some(Kind::Rules(_)) => unless(rubric.game.is_some(), "rules", "`rules` needs a `game` section")
            .map_err(|flaw| flaw.help("`corrige rubric new --game` writes one to start from")),
        Some(Kind::Script(script)) => script::validate(script, rubric).map_err(|flaw| flaw.under("script")),
        Some(Kind::Source(rule)) => rule.validate(&rubric.runtimes).map_err(|fault| {
            let (key, message) = fault.split_once(": ").unwrap_or(("", &fault));
            Flaw::new(key.replace('[', ".").replace(']', ""), format!("`{key}`: {message}")).under("source")
        }),
        Some(Kind::Delivery(rule)) => match rule.folder_pattern.as_deref().map(regex::Regex::new) {
            Some(Err(error)) => Err(bad_regex("delivery.folder_pattern".into(), &error)),
            _ => Ok(()),
        },
    }
}
