//! The class table in a terminal.

use corrige::report::class_table;
use unicode_width::UnicodeWidthStr;

use crate::class::{assert_no_control_characters, class, perfect, with_hostile};

fn plain(table: &str) -> String {
    regex::Regex::new(r"\x1b\[\d+m").unwrap().replace_all(table, "").into_owned()
}

#[test]
fn pending_marks_are_ranges_and_the_legend_explains_the_rest() {
    let expected = "\
Submission   1  2  3  4  5   Points  Mark  Bonus  Status
crashed                           ?     ?      ?  error
nunezBea     ~  ✓  ✓  ✗  ✓     72.5   4.9     +2
perezAna     ✓  ✓  ✓  ✓  ✓      100   7.0     +2
pr-7         ✓  ✓  ✓  ✓  ✓  0 (100)   1.0         rejected
rojasCarlos  ✓  ?  ✓  ✓  ✓   75–100     ?      ?  pending
stale        ✓  ✓  ✓  ✓  ✓      100     ?      ?  pending
vegaEva      ✓ *✓  ✓  ✓  ✓      100   7.0     +2

1 adjacency  2 finish  3 style  4 forbidden  5 hints
✓ pass  ~ partial  ✗ fail  ? needs review  * instructor's decision
7 submissions.
3 marks wait for a person to decide. A range runs from the lowest to the highest
possible score.
1 rejected submission has 0 points; what it would have earned is in brackets.
2 pairs of programs look alike; compare them in the report.
";
    assert_eq!(plain(&class_table(&class(), 80)), expected);
}

#[test]
fn it_fits_any_width_whatever_the_ids() {
    let mut results = with_hostile();
    results.submissions.extend([perfect(&"漢字".repeat(40)), perfect("two\nlines\tand-a-long-tail-that-ends-in-01")]);
    for width in 0..130 {
        let table = plain(&class_table(&results, width));
        assert_no_control_characters(&table);
        assert_eq!(table.lines().find(|line| line.width() > width), None, "at {width}");
        assert!(width < 20 || (table.contains("75–100") && table.contains("-01")), "{table}");
    }
}
