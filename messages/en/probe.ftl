# What every probe may say.

probe-cannot-start = The program waits for an answer, and none of those tried leads on to the game.
probe-no-game = The rubric lacks this game's parameters.
probe-unproven = { $finding } With this rubric's values the reference game does not pass this check either, so a person must look at it.
