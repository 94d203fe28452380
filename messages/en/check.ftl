# What `corrige check` prints, and what the other texts for one student share with it.
check-working = Trying your program…
check-watching = It is checked again each time you save. To leave, press Ctrl+C.
check-no-sandbox = This computer cannot isolate the program, so it runs as it does when you start it yourself.
check-which-rubric = It is not clear which assignment this program is for. Name it with --rubric luces, --rubric camellos or --rubric FILE.yaml.
check-nothing-here = There is no program of yours in { $path }. Use cd to enter the folder of your .py or .java file, or name the assignment with --rubric.

check-delivery = Delivery rules
check-level = Level { $level }
check-not-attempted = { $count ->
    [one] Level { $levels }: not attempted (it is optional).
   *[other] Levels { $levels }: not attempted (they are optional).
}
check-skipped = { $count ->
    [one] 1 more check will be made once you fix the above.
   *[other] { $count } more checks will be made once you fix the above.
}
check-heading-rejected = { $title }: as it stands, the work is rejected
check-heading-optional = { $title } (optional)
check-heading-undecided = { $title } (a person will look at it)
check-heading-remark = { $title } (costs no points)
check-line = line { $line }
check-note-at = Line { $line }: { $message }
check-more-lines = { $count ->
    [one] There is 1 more marked line.
   *[other] There are { $count } more marked lines.
}
check-board = The floor
check-your-board = Your program
check-board-legend = [n] = lit
check-whole-play = The whole play:
check-show-all = To see everything:

check-uncommitted = You have changes that are not committed. Only what you send with git add, git commit and git push is handed in.
check-time-left = The deadline is { $time }, in { $left }.
check-time-over = The deadline was { $time }. Anything that you hand in or change now will be rejected.
check-minutes = { $count ->
    [0] less than a minute
    [one] 1 minute
   *[other] { $count } minutes
}

check-score = Points: { $score } of { $max }
check-score-rejected = Points: 0 while the work is rejected. Otherwise they would be { $score } of { $max }.
check-mark = Likely mark: { $mark }
check-bonus = Bonus: +{ $bonus }
check-no-program = Save your program in a { $endings } file, inside your folder, and try again.
check-other-program = The program that was checked is not in the file that the assignment asks for. Put your final version in that file, remove the others and check again.
check-start-with = { $count ->
    [one] 1 required fix is left: "{ $title }".
   *[other] { $count } required fixes are left. Start with number 1: "{ $title }".
}
check-required-untested = Some required parts could not be tried. Fix what is marked first.
check-undecided = No required part was seen to fail, but a person will have to look at what is marked "?".
check-ready = All the required work is right. Well done!
check-required-fine = All the required work is right. What is marked above would improve it.
check-shown-fine = Nothing fails in what is shown here.
check-shown-accepted = Nothing required fails in what is shown here.
