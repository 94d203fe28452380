format: 1
id: quarry
title: The quarry
runtimes: [python]
game:
  state: {cart: 0, yard: 0, shift: 0}
  moves:
    - {move: dig, words: [dig*]}
    - {move: unload, words: [unload*, yard]}
  turn:
    - {rule: limit, do: shift += 1}
    - {rule: luck, when: dig, draw: {falls: {chance: 25}}}
    - {rule: rockfall, when: falls, do: cart = 0}
    - {rule: digging, when: dig and not falls, draw: {stone: {from: 2, to: 6}}, do: cart += stone}
    - {rule: bonus, optional: true, when: unload and cart >= 10, do: yard += 3}
    - {rule: unloading, when: unload, do: yard += cart; cart = 0}
    - {rule: thieves, optional: true, when: dig and shift == 6, do: yard = 0}
  ends:
    - {rule: goal, when: yard >= 25}
    - {rule: limit, when: shift >= 12}
checks:
  - {id: luck, points: 1, rules: luck}
  - {id: rockfall, points: 1, rules: rockfall}
  - {id: digging, points: 1, rules: digging}
  - {id: bonus, points: 1, rules: bonus}
  - {id: unloading, points: 1, rules: unloading}
  - {id: goal, points: 1, rules: goal}
  - {id: limit, points: 1, rules: limit}
  - {id: thieves, points: 1, rules: thieves}
