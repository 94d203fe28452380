# The probes of Carrera de camellos.

camellos-no-throws = The program never lets the player choose a hole.
camellos-expect-hole-prompt = The program asks for a hole on every turn.
camellos-never-moves = No throw moves the camel, with any hole or random number.
camellos-moves-unseen = The race ends when it should, but the screen tells neither where the camel is nor whether a throw hits.
camellos-expect-square = The camel is on square { $square }.
camellos-seen-square = The program puts it on square { $square }.
camellos-expect-end-at = The race ends on throw { $throws }.

odds-pass = The holes hit { $percents } % of the time.
odds-wrong = Hole { $hole } hits { $percent } % of the time, expected { $wanted } %.
odds-expected = Hole { $hole } hits with { $wanted } % of the possible random numbers.
odds-seen = It hits with { $percent } %. This throw uses one of the numbers that give the wrong result.
odds-drawn-once = The random number is drawn only once, outside the loop: a hole always hits or always misses.
odds-expect-fresh = A new random number for every throw.
odds-seen-once = That number is drawn once and used again.
odds-seeded = The generator is made on every turn with the same seed, so it always draws the same number.

advance-pass = Hits move { $advances } squares, and misses none.
advance-expected = A hit on hole { $hole } adds { $wanted } to the position.
advance-wrong = A hit on hole { $hole } adds { $moved } to the position, and should add { $wanted }.
advance-never = No throw at hole { $hole } ever moves the camel.
advance-breaks = A throw at hole { $hole } is never completed.
advance-on-a-miss = A miss on hole { $hole } changes the position by { $moved }, and should not move it.
advance-not-shown = A hit on hole { $hole } does not show the advance that it should.
advance-seen-other = That advance is not on the screen.
advance-by-ending = The race does not end on the throw that it should if hole { $hole } moves { $wanted }.
advance-not-added = The advances do not add up: the square is always that of the last hit.
advance-expect-position = After a hit, the square or the drawing shows that the camel has moved.

finish-pass = The race starts on 0 and ends exactly on reaching or passing square { $goal }.
finish-start = The camel starts on square { $square }, and must start on 0.
finish-exact = Landing exactly on square { $goal } does not end the race properly.
finish-past = Passing square { $goal } (up to { $square }) does not end the race properly.
finish-early = The race stops on square { $square }, before the goal.
finish-unreachable = Another rule ended the race with the camel on square { $square }, so the goal could not be tried.
finish-never-arrives = The camel never reaches the goal, even if every throw hits.
finish-expect-arrival = Hits add up until the goal is reached.
finish-expect-end = On square { $square } the race ends.
finish-expect-more = On square { $square } the race goes on.

count-pass = The count of turns goes up by one with every throw.
count-pass-at-end = The right number of turns is shown at the end.
count-expected = A count that goes up by 1 with every throw, hit or miss.
count-wrong = The count of turns does not go up one by one: after throw { $throws } it says { $shown }.
count-seen = The count says { $shown }.
count-absent = No count of turns is shown.
count-seen-none = No number on the screen follows the throws.
count-only-down = Only the turns that are left are shown, not those used.
count-seen-down = The count goes down one by one.
count-one-throw = The game ends after a single throw, so there is no seeing whether the count goes up.

track-pass = The camel is drawn at a column that follows its position.
track-expected = The camel moves along the track as it advances.
track-expect-square = The camel is drawn on square { $square }.
track-absent = The track with the camel is not drawn.
track-still = The track is drawn, but the camel does not follow its position.
track-seen-still = Nothing in the drawing advances with the position.
track-missing = On some turn the camel is not drawn, although it is on square { $square }.
track-seen-none = The camel does not appear.
track-misplaced = The camel is not drawn where square { $square } is.
track-seen-elsewhere = The camel appears at another column.
track-coarse = The drawing follows the position only in large steps.

misses-pass = Exactly { $streak } misses in a row send the camel back to the start, and a hit clears the streak.
misses-absent = Missing { $streak } times in a row does not send the camel back to the start.
misses-no-restart = After { $streak } misses in a row, the camel does not always race on from square 0.
misses-too-soon = With only { $fewer } misses in a row the camel already loses its place.
misses-hit-does-not-clear = A hit does not clear the streak: misses that are not in a row are counted.
misses-only-once = The second streak of { $streak } misses does not send the camel back to the start.

stumble-pass = The camel stumbles { $percent } % of the time: it does not advance and loses { $turns } turns.
stumble-expected = A stumble on { $chance } % of the turns, with no advance and { $turns } turns lost.
stumble-absent = The camel never stumbles.
stumble-unreadable = The camel stumbles, but the screen does not show what that costs.
stumble-not-on-hole = When throwing at hole { $hole } the camel never stumbles.
stumble-seen-none = With this hole no number brings a stumble.
stumble-only-on-misses = The camel only stumbles when the throw has already missed.
stumble-drawn-once = The stumble is drawn once a game, and not on every turn.
stumble-wrong-chance = The camel stumbles { $percent } % of the time, expected { $wanted } %.
stumble-seen-chance = It stumbles with { $percent } % of the possible random numbers.
stumble-ends-race = After a stumble the race does not go on.
stumble-expect-more = The race goes on after the lost turns.
stumble-advances = The camel advances on the turn on which it stumbles.
stumble-goes-back = A stumble costs the camel more squares than those of that throw.
stumble-moves-on-a-miss = Stumbling on a missed throw changes the camel's position.
stumble-wrong-turns = The turns lost to a stumble are { $lost }, and should be { $wanted }.
stumble-expect-turns = Turns lost, besides that of the stumble: { $turns }.
stumble-seen-turns = Turns lost: { $turns }.

limit-pass = The race ends after { $limit } turns.
limit-expected = The race ends after { $limit } turns.
limit-absent = The race does not end after { $limit } turns.
limit-wrong = The race allows { $throws } throws, and the limit is { $limit }.
limit-wrong-with-count = The race allows { $throws } throws and the count ends at { $count }; the limit is { $limit }.
limit-sometimes = The limit of { $limit } turns is only tested after some throws.
limit-seen = It ends after { $throws } throws.
limit-breaks = A long race breaks off on throw { $throws }.
limit-unreachable = Some camel always reaches the goal before the turn limit, so it could not be tried.

computer-pass = The computer's camel moves on every turn (steps of { $steps }), and its arrival ends the race.
computer-pass-unseen = The computer's camel is not shown, but the race ends just when it should arrive.
computer-unreadable = The computer is mentioned, but its position could not be told from other counts.
computer-absent = There is no computer's camel.
computer-expect-steps = On every turn the computer adds a new random step; steps of { $steps } all come up.
computer-does-not-race = The computer's camel does not add up a random step on every turn.
computer-seen-still = Its position does not advance that way.
computer-drawn-once = The computer's step is drawn only once, and stays the same for the whole race.
computer-wrong-steps = The computer takes steps of { $steps }, and they should be of { $wanted }.
computer-seen-steps = With every possible random number, the only steps are of { $steps }.
computer-rests = The computer does not move on some turns when hole { $hole } is thrown at.
computer-expect-end = On turn { $throws } the computer reaches square { $square } and the race ends.
computer-exact = The race does not end properly when the computer lands exactly on square { $goal }.
computer-past = The race does not end properly when the computer passes square { $goal }.
computer-ends-early = The race ends before the computer reaches square { $goal }.
