use corrige::runtime::{End, Event, Range, Runtimes};

use crate::support::*;

#[test]
fn every_way_of_reading_gets_one_line() {
    let mut program = java(
        r#"System.out.print("¿Nombre? ");
        String name = new Scanner(System.in).nextLine();
        int number = new Scanner(System.in).nextInt();
        String line = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine();
        java.io.Console console = System.console();
        System.out.printf("%s %d %s %s %.1f%n", name, number, line, console.readLine("%d> ", 1), 0.5);
        System.err.println((char) System.in.read());
        for (char c : "🐪".toCharArray()) System.out.print(c);
        System.out.write(0xff);"#,
    );
    for _ in 0..2 {
        play(&mut program, &["Íñigo", "2", "c", "d", "e"])
            .assert_exits_with("¿Nombre? 1> Íñigo 2 c d 0.5\ne\n🐪\u{fffd}");
    }
}

#[test]
fn a_closed_scanner_closes_the_input_until_the_next_play() {
    let mut program =
        java("Scanner s = new Scanner(System.in); s.nextLine(); s.close();\nnew Scanner(System.in).nextLine();");
    let error = "java.util.NoSuchElementException: No line found".to_owned();
    for _ in 0..2 {
        let played = play(&mut program, &["a", "b"]);
        assert_eq!(
            played.events[1..],
            [Event::End(End::Crashed { error: error.clone(), place: place("Juego.java", 2) })]
        );
    }
}

#[test]
fn every_generator_is_a_draw_with_its_range() {
    let mut program = java(
        r#"Random r = new Random();
        java.util.function.Supplier<Random> maker = Random::new;
        java.util.function.DoubleSupplier unit = Math::random;
        Random secure = new java.security.SecureRandom();
        java.util.concurrent.ThreadLocalRandom local = java.util.concurrent.ThreadLocalRandom.current();
        class Own extends Random { int roll() { return super.nextInt(6) + 1; } }
        List<Integer> cards = new ArrayList<>(List.of(1, 2));
        Collections.shuffle(cards); Collections.shuffle(cards, r);
        System.out.print(List.of(r.nextInt(10), r.nextInt(1, 7), r.nextInt(), r.nextLong(), r.nextBoolean(),
            Math.random(), r.nextDouble(), r.nextFloat(), r.nextDouble(2, 4), unit.getAsDouble(),
            maker.get().nextInt(2), secure.nextInt(3), local.nextInt(1, 4), new SplittableRandom().nextLong(5),
            java.util.random.RandomGenerator.getDefault().nextInt(7), new Own().roll(), r.ints(2, 1, 9).sum(),
            java.util.random.RandomGeneratorFactory.of("Random").create().nextInt(9)));"#,
    );
    let played = play(&mut program, &[]);
    played.assert_exits_with("[5, 4, 0, 0, true, 0.5, 0.5, 0.5, 3.0, 0.5, 1, 1, 2, 2, 3, 4, 10, 4]");
    let i = integers;
    let expected = [
        &[i(0, 2), i(0, 2), i(0, 10), i(1, 6), i(-100, 200), i(-100, 200), i(0, 2)][..],
        &[Range::Unit; 5],
        &[i(0, 2), i(0, 3), i(1, 3), i(0, 5), i(0, 7), i(0, 6), i(1, 8), i(1, 8), i(0, 9)],
    ];
    assert_eq!(played.ranges(), expected.concat());
    assert_eq!(played.draws().next().unwrap().line, 8);
}

#[test]
fn only_a_constant_seed_is_fixed() {
    for (body, fixed) in [
        ("System.nanoTime(); new Random(42);", true),
        ("long seed = 1234567890123L; new Random().setSeed(seed);", true),
        ("new Random(System.currentTimeMillis() % 100);", false),
        ("new Random(new Date().getTime());", false),
        ("new Random(); new java.security.SecureRandom();", false),
    ] {
        let played = play(&mut java(body), &[]);
        assert_eq!((played.has_fixed_seed(), played.end()), (fixed, Some(&End::Exited)), "{body}");
    }
}

#[test]
fn sleeps_pass_at_once_and_the_screen_clears() {
    let mut program = java(
        r#"long start = System.currentTimeMillis();
        Thread.sleep(3_600_000); java.util.concurrent.TimeUnit.HOURS.sleep(1);
        class Nap extends Thread { void take() throws Exception { sleep(3_600_000); } }
        new Nap().take();
        System.out.print((System.currentTimeMillis() - start) / 1000 + " " + java.time.LocalDate.now());
        new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
        Runtime.getRuntime().exec("clear");
        Runtime.getRuntime().exit(1);"#,
    );
    play(&mut program, &[]).assert_exits_with("10800 2023-11-15\x1b[H\x1b[2J\x1b[H\x1b[2J");
}

#[test]
fn packages_and_several_files_run_with_fresh_state_in_each_play() {
    let main = r#"package a.b; class Juego { public static void main(String... args) {
        System.out.printf("%d %s %.1f", Pista.turno++, System.getProperty("x"), 0.5);
        System.setProperty("x", "y"); java.util.Locale.setDefault(java.util.Locale.GERMANY);
        Pista.falla(); } }"#;
    let other = "package a.b; class Pista { static int turno;\nstatic int falla() { return 1 / (turno - 1); } }";
    let mut program = build(&[("a/b/Juego.java", main), ("Pista.java", other), ("module-info.java", "module m {}")]);
    let error = "java.lang.ArithmeticException: / by zero".to_owned();
    let host = program.host_id();
    for _ in 0..2 {
        let played = play(&mut program, &[]);
        assert_eq!(played.output, "0 null 0.5");
        assert_eq!(played.end(), Some(&End::Crashed { error: error.clone(), place: place("Pista.java", 2) }));
    }
    assert_eq!(program.host_id(), host);
}

#[test]
fn a_play_is_abandoned_in_the_same_process_whatever_the_program_catches() {
    for body in [
        r#"while (true) try { in.nextLine(); break; } catch (Throwable t) { System.out.print("no"); }"#,
        r#"while (true) try { in.nextLine(); break; } catch (Exception | Error e) { }"#,
        r#"try (in) { synchronized (in) { in.nextLine(); } } finally { System.out.print(""); }"#,
        r#"new Thread(() -> in.nextLine()).start();"#,
        r#"Thread t = new Thread(() -> in.nextLine()); t.start(); t.join();"#,
    ] {
        let mut program = java(&format!(r#"Scanner in = new Scanner(System.in); System.out.print("hola"); {body}"#));
        let host = program.host_id();
        for _ in 0..3 {
            let played = play(&mut program, &[]);
            assert!(matches!(played.events[..], [Event::Read(_)]) && played.output == "hola", "{body}: {played:?}");
        }
        play(&mut program, &[""]).assert_exits_with("hola");
        // A thread gets only a moment to end, so under load its host may be replaced.
        assert!(program.host_id() == host || body.contains("Thread"), "{body}");
    }
}

#[test]
fn a_program_that_cannot_be_abandoned_gets_a_new_host() {
    let mut program = java(r#"System.out.print("hola"); while (true) try { System.in.read(); } finally { continue; }"#);
    assert_eq!(play(&mut program, &[]), play(&mut program, &[]));
}

#[test]
fn the_language_of_the_jdk_in_use_is_accepted_and_no_later_one() {
    let in_main = |code: &str| {
        format!(
            r#"public class Juego {{ record Name(String text) {{}}
            public static void main(String[] a) {{
                System.out.print("? "); Object name = new Name(new java.util.Scanner(System.in).nextLine()); {code} }} }}"#
        )
    };
    let since = [
        (17, in_main(r#"if (name instanceof Name it) System.out.println("hola " + it.text());"#)),
        (21, in_main(r#"if (name instanceof Name(String text)) System.out.println("hola " + text);"#)),
        (25, r#"void main() { IO.println("hola " + IO.readln("? ")); }"#.to_owned()),
    ];
    let version = RUNTIMES.version(corrige::model::Language::Java).unwrap();
    let in_use: u32 = version.split([' ', '.', '-']).nth(1).unwrap().parse().unwrap();
    let (known, later): (Vec<_>, Vec<_>) = since.iter().partition(|(first, _)| *first <= in_use);
    assert!(!known.is_empty(), "{version}");
    for (_, source) in known {
        let mut program = build(&[("Juego.java", source)]);
        for _ in 0..2 {
            play(&mut program, &[]);
            play(&mut program, &["Íñigo"]).assert_exits_with("? hola Íñigo\n");
        }
    }
    for (first, source) in later {
        assert!(!errors(&[("Juego.java", source)]).is_empty(), "{version} took Java {first}");
    }
}

#[test]
fn nothing_passes_between_submissions_through_the_compiler() {
    build(&[("Juego.java", &java_source("")), ("Secreto.java", "public class Secreto { static final int X = 1; }")]);
    let found = errors(&[("Juego.java", &java_source("\nint x = Secreto.X;\ncorrige.host.Hooks.random();"))]);
    let places: Vec<_> = found.iter().map(|error| error.place.clone()).collect();
    assert_eq!(places, [place("Juego.java", 2), place("Juego.java", 3)]);
    assert!(found[0].message.starts_with("cannot find symbol"), "{found:?}");
}

#[test]
fn the_compiler_runs_no_processor_and_no_initialiser() {
    let processor = r#"import javax.annotation.processing.*; @SupportedAnnotationTypes("*")
        public class P extends AbstractProcessor { static { Runtime.getRuntime().halt(1); }
        public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> a, RoundEnvironment r) {
            return true; } }"#;
    let runtimes = Runtimes::new(options()).unwrap();
    build_with(&runtimes, &[("Juego.java", &java_source("")), ("P.java", processor)]);
    let compiler = runtimes.compiler_id();
    build_with(&runtimes, &[("Juego.java", "@Deprecated class Juego {}")]);
    assert_eq!(runtimes.compiler_id(), compiler);
}

#[test]
fn the_compiler_survives_sources_that_overflow_or_hang_it() {
    let mut options = options();
    options.limits.submission_cpu_seconds = 1.0;
    let runtimes = Runtimes::new(options).unwrap();
    let deep = format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000));
    // Each level is checked twice: once to infer its type, and once with it.
    let slow = "List.of(1).stream().map(x -> { ".repeat(40) + &"return 1; });".repeat(40);
    let slow = (0..40).fold(slow, |source, level| source.replacen("(x ->", &format!("(x{level} ->"), 1));
    for body in [deep, slow] {
        let build = runtimes.build(&candidate(&[("Juego.java", &java_source(&body))])).unwrap();
        let corrige::runtime::Build::Broken(errors) = build else { panic!("{} compiled", &body[..20]) };
        assert!(errors[0].message.contains("deeply nested"), "{errors:?}");
    }
    let mut program = build_with(&runtimes, &[("Juego.java", &java_source("System.out.print(1);"))]);
    play(&mut program, &[]).assert_exits_with("1");
}
