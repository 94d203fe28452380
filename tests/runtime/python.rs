use corrige::runtime::{End, Event, Forecast, Range};

use crate::support::*;

#[test]
fn every_way_of_reading_gets_one_line() {
    let mut program = python(
        "import getpass, os, sys
print(input('¿Nombre? '), sys.stdin.readline().strip(), next(sys.stdin).strip(), end=' ')
print(open(0, closefd=False).readline().strip(), os.read(0, 99), sys.stdin.buffer.readline(), getpass.getpass(''))",
    );
    play(&mut program, &["Íñigo", "b", "c", "d", "e", "f", ""])
        .assert_exits_with("¿Nombre? Íñigo b c d b'e\\n' b'f\\n' \n");
}

#[test]
fn long_lines_and_control_keys_arrive_whole() {
    let line = "\x03\x04\x15\x7f".repeat(5000);
    play(&mut python("print(len(input()))"), &[&line]).assert_exits_with("20000\n");
}

#[test]
fn every_random_function_is_a_draw_with_its_range() {
    let mut program = python(
        "import random, secrets
from random import randint
print(randint(1, 6), random.randrange(10), random.randrange(5, 9), random.randrange(0, 10, 2), random.choice('abc'))
print(random.choices('abcd'), random.choices('ab', [1, 3]), random.uniform(2, 4), random.random(), random.getrandbits(3))
print(secrets.randbelow(8), secrets.choice('xy'), random.SystemRandom().randint(1, 2), random.Random().gauss(7, 1))
cards = [1, 2, 3]
random.shuffle(cards)
print(cards, random.sample(range(1000), 2), random.getrandbits(80) == 2 ** 79)",
    );
    let played = play(&mut program, &[]);
    played.assert_exits_with("4 5 7 4 b\n['c'] ['b'] 3.0 0.5 4\n4 y 2 7.0\n[1, 3, 2] [500, 499] True\n");
    let (i, unit) = (integers, Range::Unit);
    let expected = [
        &[i(1, 6), i(0, 10), i(5, 4), i(0, 5), i(0, 3)][..],
        &[i(0, 4), unit, unit, unit, i(0, 8)],
        &[i(0, 8), i(0, 2), i(1, 2), unit],
        &[i(0, 3), i(0, 2), i(0, 1000), i(0, 999), unit],
    ];
    assert_eq!(played.ranges(), expected.concat());
    assert_eq!(played.draws().next().unwrap().line, 3);
}

#[test]
fn shares_at_and_past_the_ends_stay_in_range() {
    let mut program = python("import random\nprint([random.randint(1, 6) for _ in range(4)], random.random() < 1)");
    let forecast = Forecast { draws: vec![0.0, 1.0, f64::NAN, 1e-300, 7.0], lines: Vec::new() };
    play_ahead(&mut program, &forecast, &[]).assert_exits_with("[1, 6, 1, 1] True\n");
}

#[test]
fn only_a_constant_seed_is_fixed() {
    for (source, fixed) in [
        ("random.seed(42)", true),
        ("random.Random('abc')", true),
        ("import time\ntime.time()\nrandom.seed(-1)", true),
        ("import os\nSEED = 7\nrandom.seed(SEED)", true),
        ("def start(n): random.seed(n)\nstart(3)", true),
        ("random.seed()", false),
        ("import time\nrandom.seed(time.time())", false),
        ("import time\ns = 0\ns = int(time.time()) % 10\nrandom.seed(s)", false),
        ("from datetime import datetime\nrandom.seed(datetime.now().second)", false),
        ("import os\nrandom.seed(os.urandom(16))", false),
        ("random.seed(input())", false),
    ] {
        let played = play(&mut python(&format!("import random\n{source}")), &["1"]);
        assert_eq!((played.has_fixed_seed(), played.end()), (fixed, Some(&End::Exited)), "{source}");
    }
}

#[test]
fn sleeps_pass_at_once_on_a_clock_that_repeats() {
    let mut program = python(
        "import datetime, time
start = time.time()
time.sleep(3600)
while time.time() - start < 3602: pass
print(round(time.time() - start), datetime.datetime.now(), time.strftime('%X'), time.perf_counter())",
    );
    let first = play(&mut program, &[]);
    assert!(first.output.starts_with("3602 2023-"), "{first:?}");
    assert_eq!(play(&mut program, &[]), first);
}

#[test]
fn clearing_the_screen_shows_in_the_output() {
    let mut program = python(
        "import os, platform, subprocess
print(platform.system(), end='')
os.system('cls' if os.name == 'nt' else 'clear')
subprocess.run(['clear'], check=True)
subprocess.call('cls', shell=True)
os.system('pause')",
    );
    let played = play(&mut program, &[]);
    assert_eq!((played.output.matches("\x1b[2J").count(), played.end()), (3, Some(&End::Exited)), "{played:?}");
}

#[test]
fn all_output_arrives_in_order_with_bad_bytes_replaced() {
    let mut program = python(
        "import io, os, sys
print('a', end=''); print('b', file=sys.stderr, end=''); os.write(1, b'\\xff\\xc3c')
sys.stdout.reconfigure(encoding='utf-8')
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')
print('d', end=''); input(); print('e', end='')
sys.exit('f')",
    );
    assert_eq!(play(&mut program, &[]).output, "ab\u{fffd}\u{fffd}cd");
    for _ in 0..2 {
        play(&mut program, &[""]).assert_exits_with("ab\u{fffd}\u{fffd}cdef\n");
    }
}

#[test]
fn helper_modules_import_and_every_module_starts_each_play_anew() {
    let main = "import builtins, math, os, random, sys, util
from paquete import dado
util.seen.append(1)
print(util.seen, dado.CARAS, hasattr(random, 'x'), hasattr(builtins, 'x'), math.e > 2, os.getenv('X'), __name__)
random.x = builtins.x = math.e = dado.CARAS = 0
os.environ['X'] = 'y'
builtins.print = sys.stdout = None";
    let mut program = build(&[("juego.py", main), ("util.py", "seen = []"), ("paquete/dado.py", "CARAS = 6")]);
    let host = program.host_id();
    for _ in 0..3 {
        play(&mut program, &[]).assert_exits_with("[1] 6 False False True None __main__\n");
    }
    assert_eq!(program.host_id(), host);
}

#[test]
fn streams_and_files_are_as_new_however_the_last_play_reached_them() {
    for last_act in [
        "exit()",
        "open('nota', 'x')",
        "os.mkdir('carpeta')",
        "import sys; sys.stdout.reconfigure(encoding='latin-1')",
        "exec('import sys; sys.stdout.close()')",
        "import sys; getattr(sys, 'stdin').close()",
        "__import__('pathlib').Path('nota').touch(exist_ok=False)",
    ] {
        let mut program = python(&format!("import os\nprint('é', input())\n{last_act}"));
        for _ in 0..3 {
            play(&mut program, &["a"]).assert_exits_with("é a\n");
        }
    }
}

#[test]
fn the_standard_library_works_in_the_sandbox() {
    let mut program = python(
        "import collections, dataclasses, decimal, enum, json, locale, logging, re, statistics, sys, threading, typing
logging.getLogger('juego').addHandler(logging.StreamHandler(sys.stdout))
@dataclasses.dataclass
class Sala:
    luz: 'int'
thread = threading.Thread(target=lambda: logging.getLogger('juego').error(Sala(input())))
thread.start()",
    );
    for _ in 0..2 {
        play(&mut program, &[]);
        play(&mut program, &["1"]).assert_exits_with("Sala(luz='1')\n");
    }
}

#[test]
fn a_crash_names_the_students_innermost_line() {
    let mut program = build(&[
        ("juego.py", "import util\nprint('a')\nutil.f()"),
        ("util.py", "import random\ndef f():\n random.randint(2, 1)"),
    ]);
    let played = play(&mut program, &[]);
    let Some(End::Crashed { error, place: at }) = played.end() else { panic!("{played:?}") };
    assert!(error.starts_with("ValueError: empty range"), "{error}");
    assert_eq!((played.output.as_str(), at), ("a\n", &place("util.py", 3)));
}

#[test]
fn syntax_errors_break_the_build_only_in_files_that_are_used() {
    let found = errors(&[("juego.py", "import util"), ("util.py", "\nif x\n"), ("notas.py", "no es código")]);
    assert_eq!((found.len(), &found[0].place), (1, &place("util.py", 2)));
    assert!(found[0].message.starts_with("SyntaxError: "));
    for source in ["(".repeat(100_000), "x = \0".into(), format!("x = {}1", "-".repeat(200_000))] {
        assert_eq!(errors(&[("juego.py", &source)]).len(), 1);
    }
}

#[test]
fn a_play_is_abandoned_in_the_same_process_whatever_the_program_catches() {
    for source in [
        "while True:\n try: input(); break\n except: print('no')",
        "while True:\n try:\n  try: input(); break\n  except: print('no')\n except BaseException: print('no')",
        "def ask():\n try: input()\n except: ask()\nask()",
        "while True:\n try: input(); break\n finally: print(end='')",
        "x = None\ntry: x = input()\nexcept: pass\nwhile x is None: pass",
        "class A:\n def __del__(self): print('no')\na = A()\na.me = a\ninput()",
    ] {
        let mut program = python(&format!("print('hola')\n{source}"));
        let host = program.host_id();
        for _ in 0..3 {
            let played = play(&mut program, &[]);
            assert!(matches!(played.events[..], [Event::Read(_)]), "{source}: {played:?}");
            assert_eq!(played.output, "hola\n", "{source}");
        }
        play(&mut program, &[""]).assert_exits_with("hola\n");
        assert_eq!(program.host_id(), host, "{source}");
    }
}

#[test]
fn output_survives_a_loop_that_no_signal_interrupts() {
    let mut program = python(
        "import random\nrandom.random()\ninput()\nprint('a')\nrandom.random()\nprint('b')\nsum(range(10 ** 14))",
    );
    let played = play(&mut program, &[""]);
    assert_eq!((played.output.as_str(), played.events.len()), ("a\nb\n", 4));
    assert!(matches!(played.end(), Some(End::Looping { .. })));
}
