use corrige::rubric;

use crate::{load, load_text};

/// `»` marks where the error must point.
#[track_caller]
pub fn refused(marked: &str, words: &str) {
    let (before, _) = marked.split_once('»').unwrap();
    let error = load_text(&marked.replace('»', "")).expect_err(marked);
    let at = error.problems()[0].location.as_ref().unwrap();
    let expected = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    assert_eq!((at.line, at.column), expected, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn mistakes_in_keys_and_values_are_pointed_at() {
    for (change, words) in [
        ("»dedline: x", "did you mean `deadline`?"),
        ("»zzz: 1", "the keys here are format, extends"),
        ("format: »2\nnovelty: 1", "install a newer corrige"),
        ("format: »0", "must be 1"),
        ("»extends: luces", "is given twice"),
        ("title: {es: ñandú, en: x}\nruntimes: [»pyton]", "did you mean `python`?"),
        ("»runtimes: []", "needs `python`"),
        ("id: »two words", "a short word"),
        ("ci: {reveal: »verdict}", "`verdicts`"),
        ("limits: »[1]", "expected keys with their values, but found a list"),
        ("limits: {turn_cpu_seconds: »0}", "must be from 0.01"),
        ("limits: {files: »-1}", "a whole number"),
        ("»scale: {min: 20, max: 10}", "must be below"),
        ("camellos: {rules: {holes: [{chance: »160, advance: 1}]}}", "from 0 to 100"),
        ("camellos: {rules: {holes: [»{chance: 60}]}}", "`advance` is missing"),
        ("checks:\n- id: track\n  points: »2,5", "a dot for decimals"),
        ("checks:\n- id: »trak\n  points: 2", "did you mean `track`?"),
        ("checks:\n- {id: track}\n- {id: »track}", "two checks"),
        ("checks:\n- {id: »track, script: {steps: []}}", "exactly one of"),
        ("checks:\n- {id: track, depends_on: [builds, »style]}", "only on checks above it"),
        ("checks:\n- {id: track, depends_on: »build}", "did you mean `builds`?"),
        ("checks:\n- {id: x, probe: »luces.counts}", "needs a `luces` section"),
        ("checks:\n- {id: x, probe: »track}", "`camellos.track`"),
        ("checks:\n- {id: x, source: {forbid: [{query: »'(nonsense)'}]}}", "forbid[0].query"),
        ("checks:\n- {id: delivery, delivery: {folder_pattern: »'('}}", "unclosed group"),
        ("reference: »missing.py", "there is no file missing.py"),
        ("samples: [{path: »notes.txt}]", "not a .py or .java file"),
        ("title: a»: b", "put quotes around"),
        ("---\n»id: x", "one YAML document"),
    ] {
        refused(&format!("extends: camellos\n{change}\n"), words);
    }
    refused("extends: »camelos", "did you mean `camellos`?");
    refused("»", "the rubric is empty");
    refused("»- a", "not a rubric");
}

#[test]
fn mistakes_in_scripts_are_pointed_at() {
    for (script, words) in [
        ("»steps: [{send: 1}]", "expects nothing"),
        ("steps: [{send: »$gues, then: end}], cases: {guess: 1}", "did you mean `guess`?"),
        ("steps: [{send: $a, then: end}], cases: [{a: 1}, »{b: 1}]", "`$a` has no value"),
        ("steps: [{then: end}, {send: »1}]", "after `then: end`"),
        ("steps: [{send: »\"1\\n2\", then: end}]", "give a list"),
        ("steps: [{regex: »'[a'}]", "regular expression"),
        ("steps: [{expect: »''}]", "found on every screen"),
        ("steps: [{numbers: {equals: »reference}}]", "no reference solution"),
        ("steps: [{numbers: {equals: »many}}]", "not a number"),
        ("steps: {then: end}, draws: [{value: »7, from: 1, to: 6}]", "from 1 to 6"),
        ("steps: {then: end}, generate: {count: »99999999999, values: {}}", "at most 1000 cases"),
        ("steps: {then: end}, generate: {count: 1, values: {»a: {from: 2, to: 1}}}", "no values to choose"),
    ] {
        refused(&format!("extends: luces\nchecks:\n- id: x\n  script: {{{script}}}\n"), words);
    }
}

#[test]
fn hostile_rubrics_are_refused() {
    let level = |n: usize| format!("a{}: &a{} [{}]\n", n + 1, n + 1, format!("*a{n},").repeat(9));
    let chain = |n: usize| format!("a{}: &a{} [*a{n}]\n", n + 1, n + 1);
    for (text, words) in [
        (format!("a0: &a0 [x]\n{}", (0..20).map(level).collect::<String>()), "aliases are expanded"),
        (format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(1000)), "aliases are expanded"),
        (format!("a0: &a0 [x]\n{}", (0..500).map(chain).collect::<String>()), "levels deep"),
        ("a: &a [*a]".to_owned(), "inside itself"),
        ("[".repeat(100_000), "levels deep"),
        ("- ".repeat(100_000), "levels deep"),
        ("#".repeat((1 << 20) + 1), "the limit is 1 MiB"),
        ("PK\x03\x04\0\0x".to_owned(), "not a text file"),
    ] {
        let error = load_text(&text).unwrap_err().to_string();
        assert!(error.contains(words) && error.len() < 1000, "{words}: {error}");
    }
}

#[test]
fn a_damaged_rubric_loads_or_is_explained() {
    let text = rubric::built_in("luces").unwrap().text.as_bytes();
    let mut dice = fastrand::Rng::with_seed(1);
    let mut explained = 0;
    for _ in 0..300 {
        let mut bytes = text[..if dice.bool() { text.len() } else { dice.usize(1..text.len()) }].to_vec();
        for _ in 0..dice.usize(1..4) {
            let at = dice.usize(..bytes.len());
            bytes[at] = dice.choice(*b":-[]{}&*!|>'\"#\t\n\r 09\xff\xc3\x1b").unwrap();
        }
        if let Err(error) = load(&[("r.yaml", &bytes)]) {
            assert!(error.to_string().contains("r.yaml:"), "{error}");
            explained += 1;
        }
    }
    assert!(explained > 100);
}
