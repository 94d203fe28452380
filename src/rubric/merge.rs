//! What `extends` means: maps merge, checks merge by id, null removes a key, and anything else replaces.

use super::yaml::{Mistake, Node, Value, near_miss};

pub fn merge(base: &mut Node, mut changes: Node) -> Result<(), Mistake> {
    if let (Some(Value::List(_)), Value::Map(entries)) =
        (changes.get("checks").map(|list| &list.value), &mut base.value)
        && let Some((_, Node { value: Value::List(checks), .. })) =
            entries.iter_mut().find(|(key, _)| key.text() == Some("checks"))
        && let Some(Node { value: Value::List(changed), .. }) = changes.take("checks")
    {
        merge_checks(checks, changed)?;
    } else if let Some(checks) = changes.get("checks").filter(|_| base.get("checks").is_some()) {
        if !checks.is_null() {
            return Err(Mistake::at(checks.spot, "`checks` is a list").help("start each check with `- id:`"));
        }
        changes.take("checks");
    }
    // A pass mark means nothing on another range.
    if changes.get("scale").is_some_and(|scale| scale.get("min").or(scale.get("max")).is_some()) {
        base.take("scale");
    }
    merge_value(base, changes);
    Ok(())
}

fn merge_value(base: &mut Node, changes: Node) {
    base.spot = changes.spot;
    match (&mut base.value, changes.value) {
        (Value::Map(entries), Value::Map(changed)) => {
            for (key, value) in changed {
                match entries.iter().position(|(name, _)| name.text() == key.text()) {
                    Some(index) if value.is_null() => drop(entries.remove(index)),
                    Some(index) => {
                        entries[index].0 = key;
                        merge_value(&mut entries[index].1, value);
                    }
                    None => entries.push((key, value)),
                }
            }
        }
        (old, new) => *old = new,
    }
}

fn id(check: &Node) -> Option<&str> {
    check.get("id")?.text()
}

fn merge_checks(checks: &mut Vec<Node>, changed: Vec<Node>) -> Result<(), Mistake> {
    let mut seen = Vec::new();
    for mut change in changed {
        let name = id(&change).ok_or_else(|| Mistake::at(change.spot, "the key `id` is missing"))?.to_owned();
        let spot = change.locate("id");
        if seen.contains(&name) {
            return Err(Mistake::at(spot, format!("two checks have the id `{name}`")));
        }
        let remove = change.take("remove").map(|flag| flag.read()).transpose()?.unwrap_or(false);
        let has_kind = ["rules", "probe", "script", "source", "delivery"].iter().any(|kind| change.get(kind).is_some());
        match checks.iter().position(|check| id(check) == Some(&name)) {
            Some(index) if remove => drop(checks.remove(index)),
            Some(index) => merge_value(&mut checks[index], change),
            None if has_kind && !remove => checks.push(change),
            None => {
                let help = near_miss(&name, checks.iter().filter_map(id));
                return Err(Mistake::at(spot, format!("the rubric that this one extends has no check `{name}`")).help(
                    help.unwrap_or_else(|| "a new check needs rules, a probe, script, source or delivery".into()),
                ));
            }
        }
        seen.push(name);
    }
    Ok(())
}
