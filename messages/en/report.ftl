## Words that the table, the report and the exports share

report-submission = Submission
report-points = Points
report-mark = Mark
report-bonus = Bonus
report-standing = Status
report-overridden = instructor's decision
report-verdict-pass = pass
report-verdict-partial = partial
report-verdict-fail = fail
report-verdict-absent = not attempted
report-verdict-unsure = needs review
report-verdict-skipped = not tested
report-standing-graded = graded
report-standing-late = late
report-standing-pending = pending
report-standing-rejected = rejected
report-standing-empty = no program
report-standing-error = error
report-count-submissions = { $count ->
    [one] 1 submission.
   *[other] { $count } submissions.
}
report-count-pending = { $count ->
    [one] 1 mark waits for a person to decide.
   *[other] { $count } marks wait for a person to decide.
} A range runs from the lowest to the highest possible score.
report-count-rejected = { $count ->
    [one] 1 rejected submission has 0 points; what it would have earned is in brackets.
   *[other] { $count } rejected submissions have 0 points; what they would have earned is in brackets.
}
report-remark-error = The mark is pending because the grader failed on this submission. That is not the student's fault.
report-remark-empty = No program was found in the submission.
report-remark-rejected = The submission was rejected and has 0 points. It would have earned { $score } out of { $max }.
report-remark-unsure = A person must review { $checks }.
report-remark-stale = The mark is pending because the source changed after a decision by the instructor.
report-remark-overridden = The mark includes a decision by the instructor.
report-remark-several = There is more than one submission: { $ids }.
report-remark-doubtful = This may or may not be theirs: { $ids }.
report-remark-missing = No submission was found.
report-deductions = Deductions
report-expected = Expected
report-seen = Seen
report-draws = random: { $draws }
report-lines-left-out = { $count ->
    [one] 1 line is left out.
   *[other] { $count } lines are left out.
}
