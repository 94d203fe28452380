use std::path::Path;

use corrige::model::Points;
use corrige::rubric::{self, Reveal};

use crate::{load, load_text};

#[test]
fn maps_merge_and_checks_merge_by_id() {
    let rubric = load_text(
        "extends: camellos
camellos: {rules: {goal: 40, stumble: {chance: 5}, computer_steps: [2]}}
scale: null
checks:
  - {id: track, points: 3}
  - {id: style, remove: true}
  - {id: named, delivery: {file_name: Carrera.java}}",
    )
    .unwrap();
    let rules = &rubric.camellos.as_ref().unwrap().rules;
    assert_eq!((rules.goal, rules.stumble.chance, rules.stumble.turns_lost, rules.holes.len()), (40, 5.0, 2, 4));
    assert_eq!((&rules.computer_steps, rubric.scale), (&vec![2], None));
    let track = &rubric.checks[6];
    assert_eq!((&*track.id, track.points, track.required), ("track", Points::new(3.0), true));
    let last: Vec<&str> = rubric.checks.iter().rev().take(3).map(|check| &*check.id).collect();
    assert_eq!(last, ["named", "concepts", "computer"]);
    assert_eq!(rubric.sample_sources.len(), 2);
}

#[test]
fn an_exam_repository_needs_only_a_few_lines() {
    let text = "extends: camellos\nci: {reveal: delivery, reveal_after_deadline: everything}\n";
    let rubric = load_text(text).unwrap();
    assert_eq!([false, true].map(|late| rubric.ci.revealed(late)), [Reveal::Delivery, Reveal::Everything]);
    assert_eq!(rubric.hash(), rubric::load("camellos").unwrap().hash());
}

#[test]
fn paths_start_at_the_file_that_names_them_and_the_hash_covers_the_solution() {
    let with_solution = |solution: &[u8]| {
        let base = b"extends: luces\nreference: ./code/a.py\nsamples: [{path: b.py, expect: {style: fail}}]";
        let term = b"extends: ../base/r.yaml\nchecks: [{id: style, remove: yes}]";
        load(&[("term/r.yaml", term), ("base/r.yaml", base), ("base/code/a.py", solution), ("base/b.py", b"")]).unwrap()
    };
    let rubric = with_solution(b"print(1)\r\n");
    assert_eq!(rubric.files, ["term/r.yaml", "base/r.yaml", "base/code/a.py", "base/b.py"].map(Path::new));
    assert_eq!(rubric.sample_sources.len(), 3);
    assert_eq!(rubric.hash(), with_solution(b"print(1)\n").hash());
    assert_ne!(rubric.hash(), with_solution(b"print(2)\n").hash());
}

#[test]
fn an_error_points_into_the_file_that_has_it() {
    let (good, bad): (&[u8], &[u8]) = (b"limits: {files: 5}", b"limits: {memory_mib: 0}");
    for (top, base, file) in [(good, bad, "b.yaml"), (bad, good, "a.yaml")] {
        let (top, base) = ([b"extends: b.yaml\n", top].concat(), [b"extends: luces\n", base].concat());
        let error = load(&[("a.yaml", &top), ("b.yaml", &base)]).unwrap_err().to_string();
        assert!(error.contains(&format!("{file}:2:22")), "{error}");
    }
}

#[test]
fn a_circle_is_refused() {
    let error = load(&[("a.yaml", b"extends: x/b.yaml"), ("x/b.yaml", b"extends: ../a.yaml")]).unwrap_err();
    assert_eq!(error.problems()[0].message, "`extends` goes in a circle: a.yaml -> x/b.yaml -> a.yaml");
}

#[test]
fn every_way_of_saving_a_rubric_loads_the_same() {
    let text = rubric::built_in("camellos").unwrap().text;
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let savings = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        marked.into_bytes(),
        format!("```yaml\n{text}```\n").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        text.replace('\n', "\r").into_bytes(),
        text.replace("  ", "\u{a0} ").replace('ó', "o\u{301}").into_bytes(),
        format!("---\n{}\n---\n\x1a", text.replace('\n', "  \n")).into_bytes(),
    ];
    for (index, bytes) in savings.iter().enumerate() {
        assert_eq!(load(&[("r.yaml", bytes)]).unwrap().hash(), rubric::load("camellos").unwrap().hash(), "{index}");
    }
}

#[test]
fn anchors_merge_keys_and_unquoted_text_keep_their_meaning() {
    let rubric = load_text(
        "extends: luces
luces: {invalid_inputs: [no, 2.50, 007]}
checks:
  - &first {id: a, points: 2, script: {steps: {then: end}}}
  - {<<: *first, id: b}",
    )
    .unwrap();
    assert_eq!(rubric.luces.unwrap().invalid_inputs, ["no", "2.50", "007"]);
    assert_eq!(rubric.checks.last().map(|check| (&*check.id, check.points)), Some(("b", Points::new(2.0))));
}

#[test]
fn a_scale_with_its_own_range_inherits_no_pass_mark() {
    let scale = |text: &str| load_text(&format!("extends: luces\nscale: {text}")).unwrap().scale.unwrap();
    assert_eq!(scale("{min: 0, max: 100}").mark(Points::new(60.0), Points::new(100.0)), 60.0);
    assert_eq!(scale("{pass_at: 50}").pass_mark, Some(4.0));
}

#[test]
fn a_huge_number_is_echoed_briefly() {
    let error = load_text("extends: luces\nlimits: {turn_cpu_seconds: 1e300}").unwrap_err().to_string();
    assert!(error.contains("not 1e300"), "{error}");
}
