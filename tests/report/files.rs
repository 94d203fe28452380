//! Writing the results folder, and reading it back.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use corrige::report::{class_table, read_results, write_all};

use crate::class::{Graded, class, columns, of, perfect, with_hostile};

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    files
        .filter(|path| path.is_file())
        .map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read(path).unwrap()))
        .collect()
}

#[test]
fn results_come_back_as_they_were_and_render_the_same_anywhere() {
    let graded = Graded::new(&with_hostile());
    assert_eq!(read_results(graded.folder()).unwrap(), with_hostile());
    let again = Graded::new(&read_results(&graded.path("results.json")).unwrap());
    assert!(contents(graded.folder()) == contents(again.folder()));
}

#[test]
fn unreadable_results_name_the_cause_and_the_fix() {
    let graded = Graded::new(&class());
    let whole = graded.read("results.json");
    for (text, cause) in [
        (&whole[..200], "is damaged"),
        ("", "is damaged"),
        (&"[".repeat(100_000), "is damaged"),
        (&whole.replace("\"decimals\": 1", "\"decimals\": 250"), "`decimals` (250)"),
        (r#"{"format": 2, "everything": "else"}"#, "install a newer corrige"),
        (&whole.replace("\"format\": 1", "\"format\": 2"), "has format 2"),
    ] {
        graded.save("results.json", text);
        let error = read_results(graded.folder()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("results.json"), "{error}");
    }
    assert!(read_results(&graded.path("feedback")).unwrap_err().to_string().contains("corrige grade --out"));
}

#[test]
fn a_document_with_only_the_contracts_fields_is_rendered() {
    let graded = Graded::new(&of(Vec::new()));
    let check = r#"{"id": "adjacency", "verdict": "partial", "points": 20, "max": 25, "message": "", "evidence": []}"#;
    let submission = r#""id": "s01", "status": "graded", "late": false, "score": 75, "max": 100, "bonus": 0"#;
    let head = r#""format": 1, "rubric": {"id": "luces", "hash": ""}"#;
    graded.save(
        "results.json",
        format!(r#"{{{head}, "submissions": [{{{submission}, "checks": [{check}], "deductions": []}}]}}"#),
    );
    let results = read_results(graded.folder()).unwrap();
    assert_eq!(columns(&Graded::new(&results).read("grades.csv"), &["id", "score", "adjacency"]), ["s01|75|20"]);
    assert!(class_table(&results, 80).contains("1 adjacency"));
}

#[test]
fn only_our_own_stale_feedback_is_removed() {
    let graded = Graded::new(&of(vec![perfect("s01"), perfect("s02")]));
    graded.save("feedback/notes.html", "<p>mine</p>");
    graded.save("feedback/s02-kept.html", graded.read("feedback/s02.html"));
    graded.save("overrides.yaml", "[]");
    write_all(&of(vec![perfect("s01")]), graded.folder()).unwrap();
    let names: Vec<PathBuf> = contents(graded.folder()).into_keys().collect();
    let kept = "feedback/notes.html feedback/s01.html feedback/s02-kept.html grades.csv overrides.yaml report.html results.json";
    assert_eq!(names, kept.split(' ').map(PathBuf::from).collect::<Vec<_>>());
}

#[test]
fn a_failure_at_any_file_leaves_all_the_earlier_results_whole() {
    let graded = Graded::new(&of(vec![perfect("perezAna")]));
    let fails = |cause: &str| {
        let before = contents(graded.folder());
        let error = write_all(&class(), graded.folder()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("nothing was replaced"), "{error}");
        assert!(contents(graded.folder()) == before);
    };
    graded.save("feedback/vegaEva.html", "the instructor's own");
    fails("was not written by corrige");
    fs::remove_file(graded.path("feedback/vegaEva.html")).unwrap();
    fs::remove_file(graded.path("results.json")).unwrap();
    fs::create_dir(graded.path("results.json")).unwrap();
    fails("results.json");
}

#[test]
fn every_id_gets_its_own_page_inside_the_folder() {
    let long = "ñ".repeat(300);
    let ids = ["../out", "..", "", "a/b", "a_b", "Ana", "ana", ".hidden", &long, &format!("{long}2")];
    let graded = Graded::new(&of(ids.map(perfect).into()));
    let files = contents(graded.folder());
    let pages = files.keys().filter(|path| path.parent() == Some(Path::new("feedback")));
    let distinct: std::collections::HashSet<String> = pages.map(|path| path.to_string_lossy().to_lowercase()).collect();
    assert_eq!((distinct.len(), files.len()), (ids.len(), ids.len() + 3));
}
