use crate::support::*;

#[test]
fn a_dialogue_is_played() {
    let mut program = python("import random\nn = input('¿Nombre? ')\nprint(n, random.randint(1, 6))");
    play(&mut program, &[]);
    play(&mut program, &["Íñigo"]).assert_exits_with("¿Nombre? Íñigo 4\n");
}
