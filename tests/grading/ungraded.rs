//! What is said of files that were handed in but not graded, and of output that was lost.

use crate::support::*;

fn checked(course: &Course, path: &str) -> String {
    let mut command = course.command(&format!("check {path} --rubric rubric.yaml"));
    let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn unread_work_is_pending_until_a_person_decides() {
    let course = Course::new(&[("s01", RIGHT), ("s02", "")]);
    course.write("class/s03/work.ipynb", "{}");
    course.write("class/s04/work.rar", "Rar!");
    let results = course.grade("");
    assert_eq!(results.statuses(), ["graded", "no_program", "no_program", "no_program"]);
    assert_eq!(["s02", "s03", "s04"].map(|id| course.exported(id, "score")), ["0", "", ""]);
    assert!(course.read("out/grades.csv").contains("work.ipynb was not read"));
    assert!(course.read("out/report.html").contains("Handed in but not read"));

    let decisions =
        results.decide("s03", "check: small, points: 40") + &results.decide("s04", "check: small, points: 0");
    course.write("out/overrides.yaml", decisions);
    course.grade("");
    assert_eq!(["s03", "s04"].map(|id| course.exported(id, "score")), ["40", "0"]);
}

#[test]
fn check_says_when_the_named_file_is_not_the_one_graded() {
    let course = Course::new(&[("s01", SQUARES)]);
    course.write("rubric.yaml", format!("{RUBRIC}  - {{id: name, delivery: {{file_name: main.py}}}}\n"));
    course.write("class/s01/copy.py", RIGHT);
    let text = checked(&course, "class/s01");
    assert!(text.contains("asks for main.py, but") && text.contains("Not graded: main.py"), "{text}");
    assert!(text.ends_with("remove the others and check again."), "{text}");
    course.hand_in("s01", RIGHT);
    assert!(!checked(&course, "class/s01").contains("asks for"));
}

#[test]
fn check_names_an_empty_file_or_one_in_another_language() {
    let course = Course::new(&[("s01", "\n")]);
    course.write("rubric.yaml", RUBRIC.replace("[python, java]", "[python]"));
    course.write("class/s02/Main.java", JAVA);
    assert!(checked(&course, "class/s01/main.py").contains("main.py is empty"));
    let text = checked(&course, "class/s02/Main.java");
    assert!(text.contains("Main.java was not graded because") && text.contains("in a .py file"), "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let course = Course::new(&[]);
    for line in ["rubric schema", "--help", "completions bash"] {
        let mut command = course.command(line);
        command.stdout(std::fs::File::options().write(true).open("/dev/full").unwrap());
        refuses(command, &["cannot write to standard output"]);
    }
}

#[test]
fn hints_about_commands_can_be_followed() {
    let course = Course::new(&[]);
    let refused = course.grading("-j 0").output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("1 or more"));
    let written = course.command("rubric new").arg("my task").output().unwrap();
    assert!(String::from_utf8_lossy(&written.stdout).contains("test 'my task/rubric.yaml'"));
}
