# `corrige check` and `corrige ci` read this file. It changes only what it names in the rubric that it extends.
format: 1
extends: @EXTENDS@
@DEADLINE@

# What a pull request's log shows, which anyone may read: delivery, verdicts or everything.
ci:
  reveal: delivery
  reveal_after_deadline: everything
