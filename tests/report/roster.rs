//! Tying submissions to the students of a roster.

use crate::class::{Graded, class, columns, of, perfect};

const ROSTER: &str = "\
Nombre,Apellidos,Correo electrónico,Usuario de GitHub,Grupo
Ana María,Pérez Gómez,ana@example.org,,A
BEA,NÚÑEZ,bea@example.org,,A
Dora,Díaz,dora@example.org,@DDiaz,B
Olga,Mora,olga@example.org,,B
";

fn tied(graded: &Graded, options: &str) -> (Vec<String>, String) {
    let (csv, told) = graded.export(format!("csv . --roster roster.csv {options}").trim_end(), 0);
    (columns(&csv, &["name", "id", "status", "score"]), told)
}

#[test]
fn folders_and_logins_find_their_students_and_the_rest_is_listed() {
    let graded = Graded::new(&class());
    graded.save("roster.csv", ROSTER);
    let (rows, told) = tied(&graded, "");
    assert_eq!(
        rows,
        [
            "Ana María Pérez Gómez|perezAna|graded|100",
            "BEA NÚÑEZ|nunezBea|graded|72.5",
            "Dora Díaz|pr-7|rejected|0",
            "Olga Mora||missing|",
            "|crashed|error|",
            "|rojasCarlos|graded|",
            "|stale|graded|",
            "|vegaEva|graded|100",
        ]
    );
    for listed in ["perezAna is Ana María Pérez Gómez", "found (1):\n  Olga Mora", "(4):\n  crashed\n"] {
        assert!(told.contains(listed), "{told}");
    }
}

#[test]
fn a_roster_reads_the_same_however_a_spreadsheet_saved_it() {
    let graded = Graded::new(&class());
    graded.save("roster.csv", ROSTER);
    let expected = tied(&graded, "");
    let excel = format!("sep=;\nLista de clase;;;;\n;;;;\n{}\n;;;;\n", ROSTER.replace(',', ";")).replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{}", ROSTER.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 5] = [
        encoding_rs::WINDOWS_1252.encode(&excel).0.into(),
        utf16,
        format!("\u{feff}{}", ROSTER.replace('\n', "\r")).into(),
        ROSTER.replace(',', " , ").into(),
        format!("{ROSTER}{ROSTER}").into(),
    ];
    for bytes in saved {
        graded.save("roster.csv", &bytes);
        assert_eq!(tied(&graded, ""), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn one_name_for_two_students_is_never_guessed() {
    let graded = Graded::new(&of(vec![perfect("perezAna")]));
    graded.save("roster.csv", "Name\nAna Pérez\nAna Pérez Gómez\n");
    let (rows, told) = tied(&graded, "");
    assert_eq!(rows, ["Ana Pérez||doubtful|", "Ana Pérez Gómez||doubtful|", "|perezAna|graded|100"]);
    assert!(told.contains("perezAna: Ana Pérez | Ana Pérez Gómez"), "{told}");

    graded.save("roster.csv", "Name,Submission\nAna Pérez,\nAna Pérez Gómez,perezAna\n");
    assert_eq!(tied(&graded, "").0, ["Ana Pérez||missing|", "Ana Pérez Gómez|perezAna|graded|100"]);
}

#[test]
fn two_submissions_of_one_student_are_never_chosen_between() {
    let graded = Graded::new(&of(vec![perfect("pr-3"), perfect("pr-9")]));
    graded.save("roster.csv", "Student;Email;Pull request\nPérez, Ana;ana@example.org;#3, 9\n");
    let (rows, told) = tied(&graded, "");
    assert_eq!(rows, ["Pérez, Ana||several|"]);
    assert!(told.contains("--leave-out ID (1):\n  Pérez, Ana: pr-3, pr-9"), "{told}");
    assert_eq!(tied(&graded, "--leave-out pr-3").0, ["Pérez, Ana|pr-9|graded|100"]);

    graded
        .save("sheet.csv", "Identifier,Email address,Grade,Last modified (grade)\nParticipant 1,ANA@example.org,,-\n");
    let grades =
        |options| columns(&graded.export(&format!("moodle . --worksheet sheet.csv {options}"), 0).0, &["Grade"]);
    assert_eq!(grades("--roster roster.csv"), [""]);
    assert_eq!(grades("--roster roster.csv --leave-out pr-3"), ["100"]);
}

#[test]
fn a_roster_that_cannot_be_trusted_is_refused_at_its_line() {
    let graded = Graded::new(&class());
    for (roster, cause) in [
        ("Ana Pérez,A\nBea Núñez,A\n", "needs a heading such as name"),
        ("name,email\n", "lists no students"),
        ("name,email\n\nPérez, Ana,ana@example.org\n", "roster.csv:3: this row has more cells"),
        ("name,email\n\"Ana Pérez,a@example.org\nBea Núñez,b@example.org\n", "roster.csv:2: a quote opens here"),
        ("name,pr\nAna Pérez,soon\n", "roster.csv:2: \"soon\" is not a pull request"),
    ] {
        graded.save("roster.csv", roster);
        let (_, told) = graded.export("csv . --roster roster.csv", 2);
        assert!(told.contains(cause), "{told}");
    }
}
