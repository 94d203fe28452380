use corrige::submission::{Candidate, RepairKind};

use crate::support::{self, GAME, class, folder, java, student};

fn found<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Vec<Candidate> {
    let root = support::empty();
    files.iter().for_each(|(path, contents)| support::write(&root.path().join("s01"), path, contents));
    support::programs(student(&class(root.path()), "s01"))
}

fn only<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Candidate {
    let mut found = found(files);
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

fn repairs(program: &Candidate) -> Vec<RepairKind> {
    program.repairs.iter().map(|repair| repair.kind.clone()).collect()
}

fn delivered(program: &Candidate) -> Vec<&str> {
    program.units.iter().map(|unit| unit.source.path.as_str()).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_text_and_a_repair_only_where_the_tools_reject_it() {
    for (name, text) in [("juego.py", GAME.to_owned()), ("Carrera.java", java("Carrera"))] {
        let is_java = name.ends_with("java");
        let marked = format!("\u{feff}{text}");
        for (bytes, rejected) in [
            (text.replace('\n', "\r\n").into_bytes(), None),
            (text.replace('\n', "\r").into_bytes(), None),
            (marked.clone().into_bytes(), is_java.then_some("UTF-8 BOM")),
            (windows_1252(&text), (!is_java).then_some("windows-1252")),
            (utf16(&marked, u16::to_le_bytes), Some("UTF-16")),
            (utf16(&marked, u16::to_be_bytes), Some("UTF-16")),
            (utf16(&text, u16::to_le_bytes), Some("UTF-16")),
        ] {
            let program = only(&[(name, bytes)]);
            assert_eq!(program.units[0].source.text, text);
            let expected = rejected.map(|encoding| RepairKind::Encoding { encoding: encoding.into() });
            assert_eq!(repairs(&program), Vec::from_iter(expected), "{name}");
        }
    }
}

#[test]
fn python_that_declares_its_encoding_needs_no_repair() {
    let program = only(&[("juego.py", windows_1252(&format!("# -*- coding: latin-1 -*-\n{GAME}")))]);
    assert_eq!(repairs(&program), []);
    assert_eq!(program.units[0].source.text, format!("# -*- coding: utf-8 -*-\n{GAME}"));
}

#[test]
fn python_runs_under_the_names_that_people_give_it() {
    for name in ["JUEGO.PY", "juego.py.txt", "juego (1).py", "mi jue\u{301}go.py"] {
        let program = only(&[(name, GAME)]);
        assert_eq!(repairs(&program), [], "{name}");
        assert_eq!(program.entry, program.units[0].name);
        assert!(program.entry.ends_with(".py") && !program.entry.contains('\u{301}'));
    }
    assert_eq!(repairs(&only(&[("juego", GAME)])), [RepairKind::Extension { name: "juego.py".into() }]);
}

#[test]
fn a_java_file_takes_the_name_of_its_public_class() {
    let name = String::from("Carrera.java");
    for (file, repair) in [
        ("Carrera (1).java", RepairKind::ClassName { name: name.clone() }),
        ("carrera.java", RepairKind::ClassName { name: name.clone() }),
        ("Carrera.java.txt", RepairKind::Extension { name: name.clone() }),
        ("examen", RepairKind::Extension { name: name.clone() }),
    ] {
        let program = only(&[(file, java("Carrera"))]);
        assert_eq!((repairs(&program), &program.units[0].name, delivered(&program)), (vec![repair], &name, vec![file]));
    }
}

#[test]
fn the_entry_is_the_class_with_main_whatever_comments_and_strings_say() {
    let text = "package curso.uno;\n// public class Falsa {\nclass Ayuda { String s = \"} public class Otra {\"; char c = '{'; }\n\
                class Juego { static class Inicio { public static void main(String[] a) {} } }\n";
    let program = only(&[("proyecto/src/curso/uno/mi examen.java", text)]);
    assert_eq!((program.entry.as_str(), repairs(&program)), ("curso.uno.Juego$Inicio", vec![]));
}

#[test]
fn markdown_keeps_its_line_numbers() {
    let document = format!("# Examen\n\n```\nTurno 1\n```\n```java\n{}```\nFin\n", java("Carrera"));
    let program = only(&[("README.md", document)]);
    assert_eq!(repairs(&program), [RepairKind::Markdown]);
    assert_eq!(program.units[0].source.text, "\n".repeat(6) + &java("Carrera"));

    let pasted = only(&[("juego.py", format!("Mi programa:\n```python\n{GAME}```\n"))]);
    assert_eq!((repairs(&pasted), &pasted.units[0].source.text), (vec![RepairKind::Markdown], &format!("\n\n{GAME}")));
}

#[test]
fn a_fence_inside_a_string_is_part_of_the_program() {
    let text = format!("'''\n```\n{GAME}```\n'''\n{GAME}");
    let program = only(&[("juego.py", &text)]);
    assert_eq!((repairs(&program), &program.units[0].source.text), (vec![], &text));
}

#[test]
fn a_java_program_holds_only_the_files_that_it_needs() {
    let main = "import util.Dado;\nimport java.util.Scanner;\npublic class Main {\n\
                public static void main(String[] a) { int borrador = 1; new Pista(new Dado()); new Scanner(System.in); } }";
    let program = only(&[
        ("src/Main.java", main),
        ("src/Pista.java", "class Pista { Camello[] camellos; }"),
        ("src/Camello.java", "class Camello {}"),
        ("src/util/Dado.java", "package util;\npublic class Dado {}"),
        ("src/borrador.java", "class borrador { int int"),
        ("src/Scanner.java", "class Scanner { ???"),
        ("viejo/Pista.java", "class Pista { ???"),
    ]);
    assert_eq!(delivered(&program), ["src/Main.java", "src/util/Dado.java", "src/Pista.java", "src/Camello.java"]);
}

#[test]
fn programs_with_one_class_name_stay_apart_and_the_same_file_twice_counts_once() {
    let longer = java("Carrera") + "// ampliado\n";
    let found =
        found(&[("base/Carrera.java", java("Carrera")), ("copia", longer.clone()), ("reto/Carrera.java", longer)]);
    assert_eq!(found.iter().map(delivered).collect::<Vec<_>>(), [["reto/Carrera.java"], ["base/Carrera.java"]]);
}

#[test]
fn python_helpers_go_with_their_program_and_are_not_programs() {
    let program = only(&[
        ("juego.py", "import random, tablero as t\nfrom reglas.luces import girar\nt.jugar()\n"),
        ("tablero.py", "print('cargando')\ndef jugar():\n    input()\n"),
        ("reglas/__init__.py", ""),
        ("reglas/luces.py", "from . import vecinos\ndef girar(): pass\n"),
        ("reglas/vecinos.py", "N = 9\n"),
        ("sin_usar.py", "def otra(): pass\n"),
    ]);
    let mut names: Vec<&str> = program.units.iter().map(|unit| unit.name.as_str()).collect();
    names[1..].sort_unstable();
    assert_eq!(names, ["juego.py", "reglas/__init__.py", "reglas/luces.py", "reglas/vecinos.py", "tablero.py"]);
}

#[test]
fn code_that_does_not_parse_is_still_a_program() {
    assert_eq!(only(&[("juego.py", "while True\n  print(")]).entry, "juego.py");
    assert_eq!(only(&[("Carrera.java", "public class Carrera { int x = ")]).entry, "Carrera");
    assert_eq!(only(&[("examen", "public  class Carrera ?{\n")]).entry, "Carrera");
    assert_eq!(only(&[("juego.py", "(".repeat(20_000))]).entry, "juego.py");
}

#[test]
fn empty_files_and_prose_are_not_programs() {
    let readme = "# Mi entrega\nThis class is about print (and input).\n```\npython juego.py\n```\n";
    assert_eq!(found(&[("a.py", " \n"), ("B.java", "// luego\n"), ("c.py", "# luego\n"), ("README.md", readme)]), []);
}

#[test]
fn what_tools_leave_behind_is_skipped() {
    let other = "print(input())\n";
    let root = folder(&[
        ("s01/juego.py", GAME),
        ("s01/entorno/pyvenv.cfg", ""),
        ("s01/entorno/bin/activate_this.py", other),
        ("s01/.history/juego_1.py", other),
        ("s01/__MACOSX/._juego.py", other),
        ("s01/build/lib/juego.py", other),
        ("s01/Viejo.class", other),
        ("s01/juego.py~", other),
    ]);
    assert_eq!(support::source(student(&class(root.path()), "s01")), GAME);
    assert_eq!(delivered(&only(&[("bin/juego.py", GAME)])), ["bin/juego.py"]);
}
