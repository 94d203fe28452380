format: 1
id: orchard
title: The orchard
runtimes: [python]
game:
  state: {apples: 0, coins: 0, day: 0}
  values: {refused: 0}
  moves:
    - {move: sell, type: 1}
    - {move: pick, type: 2}
  start:
    - {rule: start, do: apples = 20; coins = 0}
  turn:
    - {rule: empty, when: sell and apples < 5, do: refused = 1}
    - {rule: count, when: not refused, do: day += 1}
    - {rule: selling, when: sell and not refused, draw: {price: {from: 4, to: 9}}, do: coins += price; apples -= 5}
    - {rule: picking, when: pick, draw: {found: {from: 1, to: 3}}, do: apples += found}
  ends:
    - {rule: season, when: day >= 12}
  shows:
    - {rule: count, numbers: day, shift: 1}
    - {rule: earnings, at: end, numbers: coins}
checks:
  - {id: start, points: 1, rules: start}
  - {id: empty, points: 1, rules: empty}
  - {id: selling, points: 1, rules: selling}
  - {id: picking, points: 1, rules: picking}
  - {id: season, points: 1, rules: [season, count]}
  - {id: earnings, points: 1, rules: earnings}
