//! Property tests of the class-file patching, on classes that the JDK in use compiles.

use std::process::Command;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::classfile::{ClassFile, Code};
use super::jdk::Jdk;
use super::patch;

/// Has every kind of patch, after instructions of every awkward length.
const SAMPLE: &str = r#"
import java.util.*;
class Sample extends Thread {
    static class Own extends Random {}
    void play(int n) throws Exception {
        n += 1000;
        switch (n) { case 1: n++; case 2: n--; case 3: n++; }
        switch (n) { case 1: n++; case 5000: n--; }
        int[][] grid = new int[n][n];
        Runnable leave = () -> System.exit(0);
        java.util.function.IntConsumer halt = Runtime.getRuntime()::halt;
        try { sleep(1); leave.run(); } catch (Throwable t) { System.console().readLine("java/io/Console"); }
        new Random(1234567890123L).setSeed(-7);
        new SplittableRandom(n).nextDouble(2.5);
        java.util.concurrent.TimeUnit.SECONDS.sleep(1);
    }
}"#;

static CLASSES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Sample.java"), SAMPLE).unwrap();
    let javac = Jdk::find(None, None).unwrap().tool("javac");
    assert!(Command::new(javac).arg("Sample.java").current_dir(&folder).status().unwrap().success());
    ["Sample.class", "Sample$Own.class"].map(|name| std::fs::read(folder.path().join(name)).unwrap())
});

fn code_lengths(file: &[u8]) -> Vec<usize> {
    let class = ClassFile::parse(file).unwrap();
    let attributes = class.methods.iter().flat_map(|method| &method.attributes);
    let bodies = attributes.filter(|(name, _)| class.pool.text(*name) == Some("Code"));
    bodies.map(|(_, body)| Code::parse(body).unwrap().instructions.len()).collect()
}

#[test]
fn a_class_is_written_as_it_was_read() {
    for file in CLASSES.iter() {
        assert_eq!(ClassFile::parse(file).unwrap().to_bytes().as_ref(), Some(file));
    }
}

#[test]
fn patching_finds_the_seeds_and_leaves_literals_alone() {
    let patched = patch::program(&[&CLASSES[0], &CLASSES[1]]).unwrap();
    assert_eq!(Vec::from_iter(patched.literal_seeds), [-7, 1_234_567_890_123]);
    assert!(!patched.has_static_state);
    let (name, file) = &patched.classes[0];
    assert_eq!((name.as_str(), code_lengths(file)), ("Sample", code_lengths(&CLASSES[0])));
    assert!(String::from_utf8_lossy(file).contains("java/io/Console"));
}

#[test]
fn a_class_with_no_room_for_the_patches_is_refused() {
    let mut class = ClassFile::parse(&CLASSES[0]).unwrap();
    class.pool.0.resize(usize::from(u16::MAX), super::classfile::Constant::Integer(0));
    assert!(patch::program(&[&class.to_bytes().unwrap()]).is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_class_is_refused_or_patched_without_moving_its_code(
        damage in vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0), Just(0xff), 0xaa..=0xc4u8]), 1..6),
        cut in proptest::option::weighted(0.1, any::<Index>()),
    ) {
        let mut file = CLASSES[0].clone();
        for (index, byte) in damage {
            *index.get_mut(&mut file) = byte;
        }
        file.truncate(cut.map_or(file.len(), |index| index.index(file.len())));
        if let Some(class) = ClassFile::parse(&file) {
            prop_assert_eq!(class.to_bytes(), Some(file.clone()));
        }
        if let Some(patched) = patch::program(&[&file, &CLASSES[1]]) {
            prop_assert_eq!(code_lengths(&patched.classes[0].1), code_lengths(&file));
        }
    }
}
