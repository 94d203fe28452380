# Feedback on a pull request and in Gradescope.
ci-check = Check
ci-verdict = Result
ci-note = Note
ci-notes = Notes
ci-summary-cut = The rest does not fit in this summary. Run corrige check in your folder to see it.
ci-shows-delivery = Only the delivery rules and whether the program compiles are checked here. This does not say whether it works.
ci-shows-verdicts = Only each check's result is shown here, with no points or details.
ci-not-the-mark = This result is a guide. The mark comes from the instructor's own run.
ci-changes-workflow = This pull request changes the GitHub configuration: { $files }. Undo those changes.
ci-changes-rubric = This pull request changes the rubric: { $files }. The original was used. Undo those changes.
ci-changes-others = This pull request changes files that are not yours: { $files }. Undo those changes.
ci-time-unknown = It is not known when the pull request was opened, so only the dates of the commits count against the deadline.
ci-pushed-late = GitHub received the last push after the deadline, although your commits are dated before it.
ci-gradescope-pending = The score is provisional: it is the lowest possible, until a person looks at the undecided checks.
ci-gradescope-failed = This submission could not be graded. Show this message to your instructor: { $reason }
