format: 1
id: mill
title: The mill
runtimes: [python]
game:
  state: {flour: 0, day: 0}
  values: {ground: 0, factor: 1}
  turn:
    - {rule: limit, do: day += 1}
    - {rule: wind, when: day % 4 != 0, draw: {gust: {from: 2, to: 9}}}
    - {rule: gale, optional: true, when: day % 4 != 0, chance: 20, do: factor = 2}
    - {rule: grinding, when: day % 4 != 0, do: "ground = min(gust, 6)"}
    - {rule: storing, when: day % 4 != 0, do: flour += ground * factor, else: flour -= 1}
  ends:
    - {rule: full, when: flour >= 60}
    - {rule: limit, when: day >= 12}
checks:
  - {id: wind, points: 1, rules: wind}
  - {id: gale, points: 1, rules: gale}
  - {id: grinding, points: 1, rules: grinding}
  - {id: storing, points: 1, rules: storing}
  - {id: ending, points: 1, rules: [full, limit]}
