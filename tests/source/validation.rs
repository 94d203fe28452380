use corrige::check::source::validate;
use corrige::model::Language::{Java, Python};
use corrige::rubric;

#[test]
fn the_built_in_rules_are_valid() {
    for rubric in ["luces", "camellos"].map(|name| rubric::load(name).unwrap()) {
        let results: Vec<_> =
            rubric.checks.iter().filter_map(|check| Some(validate(check.source.as_ref()?, &rubric.runtimes))).collect();
        assert!(results.len() >= 2 && results.iter().all(Result::is_ok), "{results:?}");
    }
}

#[test]
fn each_mistake_is_named_with_its_key() {
    for (rule, expected) in [
        ("{}", "the rule is empty"),
        ("forbid: [{names: [x]}]", "forbid[0]: give a `construct` or a `query`"),
        ("note: [{construct: try}, {construct: try, query: x}]", "note[1]: give a `construct` or a `query`, not both"),
        (
            r#"forbid: [{query: "(block\n  (whle) @use)"}]"#,
            "at line 2, column 4 of the query: Python has no node `whle`",
        ),
        ("forbid: [{query: '(block'}]", "invalid syntax"),
        ("forbid: [{query: '(block)'}]", "captures nothing"),
        ("forbid: [{query: ''}]", "captures nothing"),
        ("forbid: [{query: '((block) @a (#same? @a x))'}]", "unknown predicate `#same?`"),
        ("forbid: [{query: '(list) @use'}]", "if it is for Python alone, set `language`"),
        ("forbid: [{construct: builtins, language: java}]", "applies to no language"),
        ("forbid: [{construct: loops, names: [whlie]}]", "forbid[0].names: unknown name `whlie`"),
        ("forbid: [{construct: loops, at_least: 2}]", "forbid[0].at_least"),
        ("require: [{construct: loops, values: ['1']}]", "require[0].values"),
        ("{cap: 5, forbid: [{construct: try}]}", "cap: "),
        ("{penalty: 5, note: [{construct: try}]}", "penalty: "),
        ("style: {parts: [], full_at: 90}", "style.parts"),
        ("style: {parts: [naming], full_at: 0.9}", "style.full_at"),
        ("style: {parts: [comments], full_at: 90, topics: {menu: [menu]}}", "unknown topic `menu`"),
        ("{style: {parts: [naming], full_at: 90}, forbid: [{construct: try}]}", "use two checks"),
    ] {
        let error = validate(&serde_yaml::from_str(rule).unwrap(), &[Python, Java]).unwrap_err();
        assert!(error.contains(expected) && !error.contains('\n'), "{rule}: {error}");
    }
    let for_python = serde_yaml::from_str("forbid: [{query: '(list) @use', language: python}]").unwrap();
    assert_eq!(validate(&for_python, &[Python, Java]), Ok(()));
}
