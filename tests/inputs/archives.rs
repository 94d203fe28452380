use std::io::Cursor;

use corrige::model::Limits;
use corrige::submission::{Class, Request, collect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zip::write::SimpleFileOptions;

use crate::support::*;

fn unzipped(archive: Vec<u8>, limits: Limits) -> Class {
    let root = folder(&[("download.zip", archive)]);
    collect(&Request { limits, ..request(root.path().join("download.zip")) }).unwrap()
}

fn download<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Class {
    unzipped(zip(files), Limits::default())
}

#[test]
fn moodle_downloads_in_folders_flat_or_unpacked() {
    let own_zip = zip(&[("tarea/juego.py", GAME), ("__MACOSX/tarea/._juego.py", "x")]);
    let files = [
        ("Apellido Uno_101_assignsubmission_file/juego.py", GAME.as_bytes()),
        ("Apellido Dos_102_assignsubmission_file_/tarea.zip", &own_zip),
        ("Apellido Dos_103_assignsubmission_file_mi_juego.py", GAME.as_bytes()),
        ("Apellido Tres_104_assignsubmission_onlinetext/onlinetext.html", b"<p>Hola</p>"),
    ];
    for class in [download(&files), class(folder(&files).path()), class(folder(&[("all.zip", zip(&files))]).path())] {
        assert!(class.recognised[0].contains("a Moodle download (4 submissions)"), "{:?}", class.recognised);
        assert_eq!(paths(student(&class, "Apellido Dos_102")), ["tarea.zip/tarea/juego.py"]);
        assert_eq!(paths(student(&class, "Apellido Dos_103")), ["mi_juego.py"]);
        assert!(notes(student(&class, "Apellido Tres_104")).contains("typed into the site"));
        let identity = &student(&class, "Apellido Uno_101").student;
        assert_eq!((identity.moodle_id.as_deref(), &identity.names[0][..]), (Some("101"), "Apellido Uno"));
    }
}

#[test]
fn canvas_downloads_give_ids_lateness_and_original_names() {
    let class = download(&[
        ("apellidoúno_LATE_11_901_Carrera-1.java", java("Carrera")),
        ("apellidodos_12_902_Main.java", java("Main")),
        ("apellidodos_12_903_1_2_notas.txt", "Hola".into()),
        ("apellidotres_13_link.html", "<a>".into()),
        ("LATE_anon_a1B2c_904_juego.py", GAME.into()),
    ]);
    assert_eq!(ids(&class), ["anon_a1B2c", "apellidodos_12", "apellidotres_13", "apellidoúno_11"]);
    assert_eq!(class.submissions.iter().map(|it| it.times.marked_late).collect::<Vec<_>>(), [true, false, false, true]);
    assert_eq!(paths(student(&class, "apellidodos_12")), ["1_2_notas.txt", "Main.java"]);
    let late = student(&class, "apellidoúno_11");
    assert_eq!((late.student.canvas_id.as_deref(), programs(late)[0].repairs.len()), (Some("11"), 0));
}

#[test]
fn dated_file_names_are_not_taken_for_canvas() {
    assert_eq!(
        ids(&download(&[("a_2030_03_t.py", game("a")), ("b_2030_03_t.py", game("b"))])),
        ["a_2030_03_t", "b_2030_03_t"]
    );
}

#[test]
fn a_zipped_class_folder_is_a_class() {
    assert_eq!(ids(&download(&[("curso\\s01\\a.py", GAME), ("curso/s02/a.py", GAME)])), ["s01", "s02"]);
}

#[test]
fn a_bad_archive_costs_only_its_own_submission() {
    let nested = |inner: Vec<u8>| zip(&[("inner.zip", inner)]);
    let mut linked = zip::ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("juego.py", "../s01.py", SimpleFileOptions::default()).unwrap();
    let files = [
        ("s01.py", GAME.into()),
        ("s02.zip", b"not a zip".to_vec()),
        ("s03.zip", zip(&[("zeros.py", vec![b'#'; 2 << 20])])),
        ("s04.zip", nested(nested(zip(&[("a.py", GAME)])))),
        ("s05.zip", nested(zip(&[("a.py", GAME)]))),
        ("s06.zip", linked.finish().unwrap().into_inner()),
    ];
    let class = unzipped(zip(&files), Limits { archive_mib: 1, ..Limits::default() });
    for (id, note) in
        [("s02", "could not be read"), ("s03", "more than 1 MiB"), ("s04", "at most 3"), ("s06", "a link")]
    {
        assert!(notes(student(&class, id)).contains(note), "{:?}", student(&class, id));
    }
    assert_eq!([source(student(&class, "s01")), source(student(&class, "s05"))], [GAME; 2]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_name_in_an_archive_leads_out_of_its_submission(name in r"(\.\./|\.\.\\|/|\\|C:|\./|s01/|[a-c\x00\n\x1bé\u{301} ]){0,8}") {
        let inner = zip(&[(&format!("{name}x.py")[..], game("2"))]);
        let class = download(&[
            ("s01_1_assignsubmission_file/a.py", game("1").into_bytes()),
            ("s02_2_assignsubmission_file/own.zip", inner),
            (&format!("s02_2_assignsubmission_file/{name}y.py"), game("2").into_bytes()),
        ]);
        prop_assert_eq!(ids(&class), ["s01_1", "s02_2"]);
        prop_assert_eq!(paths(&class.submissions[0]), ["a.py"]);
        prop_assert_eq!(source(&class.submissions[1]), game("2"));
        for path in paths(&class.submissions[1]) {
            prop_assert!(path.split('/').all(|part| !matches!(part, "" | "." | "..")), "{:?}", path);
            prop_assert!(!path.contains(|c: char| c.is_control() || c == '\\'), "{:?}", path);
        }
    }

    #[test]
    fn platform_names_give_back_the_student_and_the_file(
        name in "[a-zñé]{1,8}", id in 1u32..99999, late: bool, stem in "[a-z0-9][a-z0-9_ ()]{0,10}",
    ) {
        let file = format!("{stem}.py");
        let marker = if late { "LATE_" } else { "" };
        let canvas = download(&[(&format!("{name}_{marker}{id}_77_{file}")[..], GAME)]).submissions.remove(0);
        prop_assert_eq!((paths(&canvas), canvas.times.marked_late), (vec![&file[..]], late));
        prop_assert_eq!(canvas.student.canvas_id, Some(id.to_string()));
        let moodle = download(&[(&format!("A {name}_{id}_assignsubmission_file_{file}")[..], GAME)]).submissions.remove(0);
        prop_assert_eq!(paths(&moodle), [&file]);
        prop_assert_eq!(moodle.student.moodle_id, Some(id.to_string()));
    }

    #[test]
    fn a_damaged_archive_gives_the_program_or_a_note(position: prop::sample::Index, byte: u8) {
        let mut inner = zip(&[("juego.py", GAME)]);
        let position = position.index(inner.len());
        inner[position] = byte;
        let class = download(&[("s01.py", game("1").into_bytes()), ("s02.zip", inner)]);
        prop_assert_eq!(source(&class.submissions[0]), game("1"));
        let damaged = &class.submissions[1];
        prop_assert!(!damaged.notes.is_empty() || programs(damaged).iter().all(|it| it.units[0].source.text == GAME));
    }
}
