//! What holds for every host.

use std::collections::BTreeSet;
use std::path::Path;

use corrige::runtime::{End, Event, Forecast, Program, Reference, Runtimes, Site};

use crate::support::*;

fn sites(played: &Played) -> Vec<Site> {
    let site = |event: &Event| match event {
        Event::Read(read) => Some(read.site),
        Event::Draw(draw) => Some(draw.site),
        _ => None,
    };
    played.events.iter().filter_map(site).collect()
}

#[test]
fn programs_move_between_threads_and_outlive_the_one_that_built_them() {
    fn shared<T: Sync>(_: &T) {}
    shared::<Runtimes>(&RUNTIMES);
    let mut program = std::thread::spawn(|| python("print(1)")).join().unwrap();
    let host = program.host_id();
    play(&mut program, &[]).assert_exits_with("1\n");
    assert_eq!(program.host_id(), host);
}

#[test]
fn sites_tell_callers_apart_and_never_change() {
    let in_python = python(
        "import random, sys
def roll(): return random.random()
def ask(): return sys.stdin.readline()
roll(); roll(); ask(); ask(); sum(roll() for _ in 'a'); next(sys.stdin)",
    );
    let in_java = java(
        "Scanner in = new Scanner(System.in); Runnable roll = () -> Math.random(), ask = () -> in.nextLine();
        roll.run(); roll.run(); ask.run(); ask.run(); Math.random(); in.nextLine();",
    );
    for mut program in [in_python, in_java] {
        let first = sites(&play(&mut program, &[""; 3]));
        assert_eq!(first.iter().collect::<BTreeSet<_>>().len(), 6);
        // Enough plays for the interpreter to specialise the code.
        for round in 0..300 {
            assert_eq!(sites(&play(&mut program, &[""; 3])), first, "play {round}");
        }
        program.refresh();
        assert_eq!(sites(&play(&mut program, &[""; 3])), first);
    }
}

fn echoes() -> [Program; 2] {
    [
        python("import random\nfor _ in 'ab': print(random.randint(0, 9), input())\nprint(input())"),
        java(
            r#"Scanner in = new Scanner(System.in);
            for (int i = 0; i < 2; i++) System.out.println(new Random().nextInt(10) + " " + in.nextLine());
            System.out.println(in.nextLine());"#,
        ),
    ]
}

#[test]
fn a_forecast_serves_until_a_read_from_another_site() {
    for mut program in echoes() {
        let [_, looped, _, _, last] = sites(&play(&mut program, &[""; 3]))[..] else { panic!() };
        let lines = |sites: &[Site]| sites.iter().map(|&site| (site, "sí".to_owned())).collect();
        let whole = Forecast { draws: vec![0.1, 0.9], lines: lines(&[looped, looped, last]) };
        play_ahead(&mut program, &whole, &[]).assert_exits_with("1 sí\n9 sí\nsí\n");
        let wrong = Forecast { draws: vec![0.1], lines: lines(&[looped, last, last]) };
        play_ahead(&mut program, &wrong, &["a", "b"]).assert_exits_with("1 sí\n5 a\nb\n");
    }
}

#[test]
fn a_play_can_be_abandoned_at_any_event() {
    for mut program in echoes() {
        let expected = play(&mut program, &["a", "b", "c"]);
        let host = program.host_id();
        let forecast = Forecast { draws: vec![0.1, 0.2], lines: vec![(sites(&expected)[1], "no".into())] };
        for events in 0..=4 {
            program.begin(&forecast).unwrap();
            (0..events).for_each(|_| drop(program.advance(&mut String::new()).unwrap()));
            assert_eq!(play(&mut program, &["a", "b", "c"]), expected);
        }
        assert_eq!(program.host_id(), host);
    }
}

#[test]
fn answering_out_of_turn_is_a_fault() {
    let mut program = python("input()");
    assert!(program.advance(&mut String::new()).is_err());
    play(&mut program, &[]);
    assert!(program.answer_draw(0.5).is_err());
    play(&mut program, &[""]).assert_exits_with("");
}

#[test]
fn endless_draws_sleeps_and_prints_end_without_a_new_host() {
    let looping = |file| End::Looping { place: place(file, 2) };
    for (mut program, end) in [
        (python("import random\nwhile True: random.random()"), looping("juego.py")),
        (python("import time\nwhile True: time.sleep(1)"), looping("juego.py")),
        (python("while True:\n try: print('x' * 50)\n except: pass"), End::Flooding),
        (java("\nwhile (true) Math.random();"), looping("Juego.java")),
        (java("\nwhile (true) Thread.sleep(1);"), looping("Juego.java")),
        (java(r#"while (true) System.out.println("x".repeat(50));"#), End::Flooding),
    ] {
        let host = program.host_id();
        let first = play(&mut program, &[]);
        assert_eq!(first.end(), Some(&end));
        assert_eq!(first.output.is_empty(), end != End::Flooding);
        assert!(play(&mut program, &[]) == first);
        assert_eq!(program.host_id(), host);
    }
}

#[test]
fn a_busy_loop_is_named_by_its_first_line_and_the_next_play_works() {
    let in_python = "def step(n):\n return n + 1\nn = len(input('a'))\nprint('b')\nwhile n > 0:\n n = step(n)\n n -= 1";
    let in_java = "System.out.print('a'); int n = new Scanner(System.in).nextLine().length(); System.out.println('b');
        while (n > 0) { n = Integer.parseInt(\"\" + n); }";
    for (mut program, head) in [(python(in_python), place("juego.py", 5)), (java(in_java), place("Juego.java", 2))] {
        play(&mut program, &[]);
        let played = play(&mut program, &["x"]);
        assert_eq!((played.output.as_str(), played.end()), ("ab\n", Some(&End::Looping { place: head })));
        assert!(program.cpu_used().as_secs_f64() >= options().limits.turn_cpu_seconds);
        play(&mut program, &[""]).assert_exits_with("ab\n");
    }
}

#[test]
fn the_cpu_limit_is_for_each_turn_of_a_forecast() {
    let mut program = python(
        "import time\nwhile input():\n until = time.thread_time() + 0.3\n while time.thread_time() < until: pass",
    );
    let site = sites(&play(&mut program, &[]))[0];
    let first = Forecast { draws: Vec::new(), lines: vec![(site, "x".into())] };
    // The loop's test may be compiled twice, and the second copy serves the other turns.
    let again = sites(&play_ahead(&mut program, &first, &[]))[1];
    let lines = [site, again, again, again, again].map(|site| (site, "x".into())).into();
    play_ahead(&mut program, &Forecast { lines, ..first }, &[""]).assert_exits_with("");
}

#[test]
fn the_reference_games_play_through_the_same_interface() {
    let games = [Reference::Luces(rubric_rules("luces")), Reference::Camellos(rubric_rules("camellos"))];
    for game in games {
        let mut program = RUNTIMES.reference(Path::new(env!("CARGO_BIN_EXE_corrige")), game).unwrap();
        let first = play(&mut program, &["1"; 3]);
        assert!(first.draws().count() > 0 && !first.output.is_empty() && first.end().is_none(), "{first:?}");
        assert_eq!(play(&mut program, &["1"; 3]), first);
        let reads =
            first.events.iter().filter_map(|event| if let Event::Read(read) = event { Some(read) } else { None });
        let lines = reads.take(3).map(|read| (read.site, "1".into())).collect();
        assert_eq!(play_ahead(&mut program, &Forecast { draws: vec![0.5; 4], lines }, &[]).output, first.output);
    }
}

fn rubric_rules<T: serde::de::DeserializeOwned>(game: &str) -> T {
    let text = std::fs::read_to_string(format!("{}/rubrics/{game}.yaml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rubric: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
    serde_yaml::from_value(rubric[game]["rules"].clone()).unwrap()
}
