source-no-code = There is no code to look at.
source-too-complex = The code is too long or too tangled to analyse automatically, so a person will look at it.

## Rules

source-rules-met = The code follows these rules.
source-only-notes = { $count ->
    [one] There is one remark on the code, which costs no points.
   *[other] There are { $count } remarks on the code, which cost no points.
}
source-forbidden-count = { $count ->
    [one] The code has one use of something that is not allowed.
   *[other] The code has { $count } uses of things that are not allowed.
}
source-missing-count = { $count ->
    [one] One thing that the assignment asks for is missing.
   *[other] { $count } things that the assignment asks for are missing.
}
source-taken = { $points ->
    [1] This takes off 1 point.
   *[other] This takes off { $points } points.
}
source-doubtful = A syntax error hides part of the code, so a person will look at it.
source-remaining = From here on, the rules are broken { $count } more times.
source-forbidden = This line uses { $what }, which is not allowed in this assignment.
source-unexpected = This line uses { $what }, which this assignment does not need. It costs no points.
source-noted = This line uses { $what }. It costs no points.
source-guess = This line seems to use { $what }, but a syntax error leaves it in doubt. Nothing was taken off for it.
source-missing = The assignment asks you to use { $what }, and the code does not.
source-too-few = The assignment asks you to use { $what }: the code has { $found } of the { $needed } needed.
source-missing-guess = The assignment asks you to use { $what }, and a syntax error makes it unclear whether the code does.
source-labelled = { $label } (`{ $name }`)
source-with-values = { $what } with the values { $values }
source-use = { $construct ->
    [functions] a function of your own (`{ $name }`)
    [lambdas] a lambda function
    [classes] a class of your own (`{ $name }`)
    [try] a `try` block
    [loops] a `{ $name }` loop
    [conditionals] the conditional `{ $name }`
    [imports] an import of `{ $name }`
    [calls] a call to `{ $name }`
    [builtins] the function `{ $name }`
    [variables] the variable `{ $name }`
   *[query] `{ $name }`
}
source-collection = { $name ->
    [list] a list
    [tuple] a tuple
    [dict] a dictionary
    [set] a set
    [array] an array
   *[other] a collection (`{ $name }`)
}
source-kind = { $construct ->
    [functions] a function of your own
    [lambdas] a lambda function
    [classes] a class of your own
    [try] a `try` block
    [collections] a collection
    [loops] a loop
    [conditionals] a conditional
    [imports] an import
    [calls] a call
    [builtins] a built-in function
    [variables] variables
   *[query] a certain construct
}

## Style

source-style-unreadable = Syntax errors keep the style from being measured, so a person will look at it.
source-style-full-at = Each part is earned in full from { $percent } %.
source-style-part = { $part ->
    [indentation] Indentation is consistent on { $good } of { $total } lines ({ $percent } %).
    [naming] Names are suitable in { $good } of { $total } cases ({ $percent } %).
    [comments] There are comments on { $good } of the { $total } key parts ({ $percent } %).
   *[order] There is no leftover code on { $good } of { $total } lines ({ $percent } %).
}
source-style-order = Order is at { $percent } %: there is no leftover code on { $good } of { $total } lines, and you named { $named } of the { $numbers } game numbers that you use.
source-indentation = { $fault ->
    [deep] This line is indented more than its block calls for.
    [shallow] This line is indented less than its block calls for.
    [step] This block is indented by a different amount from the rest of the file.
    [link] This line is not level with the `if` or `try` that it continues.
   *[brace] This brace is not level with the line that opens its block.
}
source-name = { $fault ->
    [meaningless] The name `{ $name }` does not say what it is for; choose one that does.
    [class] `{ $name }` is a class: start each word with a capital and use no underscores, as in `MyGame`.
    [constant] `{ $name }` is a constant: write it in capitals with underscores, as in `MAX_TURNS`.
    [camel] In Java, a name like `{ $name }` starts in lower case and joins its words with capitals, as in `totalPoints`.
   *[snake] In Python, a name like `{ $name }` goes in lower case with underscores, as in `total_points`.
}
source-topic = { $topic ->
    [start] the starting state
    [input] how the input is read
    [inversion] how the lights are inverted
    [count] how the lights are counted
   *[victory] the victory
}
source-uncommented = Add a comment here that explains { $part }.
source-unmentioned = No comment in the file explains { $part }.
source-dead = { $fault ->
    [commented] This is code left in a comment; delete it if you no longer need it.
    [unused] `{ $name }` is never used; use it or delete it.
    [unreachable] This line never runs, because the one before it leaves the block.
    [never] This condition is always false, so its block never runs.
    [itself] Assigning a variable to itself changes nothing.
   *[empty] This branch is empty, or a `;` ends it too early, so it does nothing.
}
source-bare-numbers = { $count ->
    [one] The number { $numbers } is a rule of the game; keep it in a named constant and use that name.
   *[other] The numbers { $numbers } are rules of the game; keep them in named constants and use those names.
}
