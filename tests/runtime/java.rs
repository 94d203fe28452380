use crate::support::*;

#[test]
fn a_dialogue_is_played() {
    let mut program = java(
        r#"System.out.print("¿Nombre? ");
        System.out.printf("%s %d%n", new Scanner(System.in).nextLine(), new Random().nextInt(1, 7));"#,
    );
    play(&mut program, &[]);
    play(&mut program, &["Íñigo"]).assert_exits_with("¿Nombre? Íñigo 4\n");
}
