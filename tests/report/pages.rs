//! What the report and the feedback pages say.

use std::fs;

use corrige::messages::{FluentArgs, render};
use corrige::model::{Evidence, Lang, Note, Picture, Step};
use regex::Regex;

use crate::class::{Graded, assert_no_control_characters, class, of, perfect, with_hostile};

#[test]
fn the_report_says_what_the_instructor_must_know() {
    let report = Graded::new(&class()).read("report.html");
    for said in [
        "A student can set a commit",
        "These points are a suggestion",
        "The instructor decided this.",
        "This decision is not applied",
        "  waive: foreign_files\n",
        "  waive: forbidden\n",
        "  deadline: 2026-11-22T13:21:00Z\n",
        "</var> rojasCarlos finish --evidence 2<",
        "The 46 earlier lines",
        "Square 54 of 60",
        "stale and pr-7 come from one login.",
        "<dt>Mean</dt><dd>90.8</dd>",
        "<dt>Median</dt><dd>100</dd>",
        "<dt>Pending</dt><dd>3</dd>",
    ] {
        assert!(report.contains(said), "{said}");
    }
}

#[test]
fn a_feedback_page_shows_nobody_elses_work_or_name() {
    let mut results = class();
    let for_the_instructor = Note { message: "The same login opened another.".into(), review: true, ..Note::default() };
    results.submissions.iter_mut().for_each(|submission| submission.notes.push(for_the_instructor.clone()));
    let graded = Graded::new(&results);
    for submission in &results.submissions {
        let page = graded.read(&format!("feedback/{}.html", submission.id));
        assert!(page.contains(&format!("# the work of {}", submission.id)));
        let others = results.submissions.iter().filter(|other| other.id != submission.id);
        let names = others.flat_map(|other| other.student.names.iter().chain([&other.id])).map(String::as_str);
        for private in names.chain(["same login", "corrige replay", "overrides.yaml", "a sample"]) {
            assert!(!page.contains(private), "{} sees {private}", submission.id);
        }
    }
    assert!(graded.read("feedback/pr-7.html").contains("Your work changes files that are not yours."));
    assert!(graded.read("feedback/vegaEva.html").contains("Played by hand, like that of […]."));
}

#[test]
fn pages_are_self_contained_and_printable_in_both_languages() {
    let elsewhere = Regex::new(r##"(?:href|src)="(?:[^#f]|f[^e])|url\(|@import|report-[a-z]"##).unwrap();
    for (language, word) in [(Lang::Es, "Se esperaba"), (Lang::En, "Expected")] {
        let graded = Graded::new(&corrige::model::Results { language, ..with_hostile() });
        let feedback = fs::read_dir(graded.path("feedback")).unwrap().map(|entry| entry.unwrap().path());
        for path in feedback.chain([graded.path("report.html")]) {
            let page = fs::read_to_string(path).unwrap();
            assert_no_control_characters(&page);
            assert_eq!(elsewhere.find(&page).map(|found| &page[found.start()..found.end() + 20]), None);
        }
        assert!(graded.read("feedback/nunezBea.html").contains(word));
    }
}

#[test]
fn every_message_that_a_template_names_exists() {
    let named = Regex::new(r#"say\("([a-z-]+)"\)"#).unwrap();
    let templates = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/templates")).unwrap();
    let text: String = templates.filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()).collect();
    assert!(named.is_match(&text));
    for found in named.captures_iter(&text) {
        assert_ne!(render(Lang::Es, &found[1], &FluentArgs::new()), found[1]);
    }
}

#[test]
fn a_flood_of_source_or_output_makes_a_small_page() {
    let mut flood = perfect("flood");
    flood.sources[0].text = "x".repeat(200_000) + &"\n".repeat(200_000);
    let steps = vec![Step::Output { text: "y\n".repeat(50_000) + &"z".repeat(200_000) }];
    let picture = Some(Picture::Track { goal: 0, expected: i64::MIN, seen: Some(i64::MAX) });
    flood.checks[0].evidence = vec![Evidence::Play { steps, expected: String::new(), seen: String::new(), picture }];
    let page = Graded::new(&of(vec![flood])).read("feedback/flood.html");
    assert!(page.len() < 60_000, "{} bytes", page.len());
    assert!(page.contains("197000 lines are left out."));
}

#[test]
fn an_empty_class_has_a_report() {
    assert!(Graded::new(&of(Vec::new())).read("report.html").contains("There is nothing to review."));
}
