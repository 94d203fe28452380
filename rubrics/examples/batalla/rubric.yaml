# yaml-language-server: $schema=../../schema.json
#
# A hero of 150 and a vampire of 60 trade blows until one falls. The player picks a weapon, and the vampire one of
# three attacks at random. Extensions: a defence, fainting, and a potion that takes three turns.
format: 1
id: batalla
title: {es: El héroe contra el vampiro, en: Hero against vampire}
language: es
runtimes: [java, python]
scale: {min: 0, max: 10, decimals: 1}
reference: Batalla.java

game:
  state:
    hero: {title: {es: la energía del héroe, en: the hero's energy}, words: [hero*, guerrero]}
    vampire: {title: {es: la energía del vampiro, en: the vampire's energy}, words: [vampir*]}
  memory: {brewing: 0, ready: 0, drunk: 0, was_down: 0, was_out: 0}
  values: {lands: [90, 60, 40], blows: [5, 10, 20], guard: 0, down: 0, out: 0, low: 0, rested: 0, slept: 0}
  moves:
    - {move: first, title: {es: arma 1, en: weapon 1}, with: {odds: 50, damage: 7}}
    - {move: second, title: {es: arma 2, en: weapon 2}, with: {odds: 25, damage: 15}}
    - {move: third, title: {es: arma 3, en: weapon 3}, with: {odds: 12, damage: 30}}
    - {move: defend, title: {es: defensa, en: defence}, optional: true, with: {odds: 50, damage: 7},
       words: [defen*, proteg*, escudo, bloque*, cubri*, shield, block, guard]}
    - {move: drink, title: {es: poción, en: potion}, optional: true, words: [pocion, beber, cura*, potion, drink, heal*]}
  start:
    - {rule: start, do: hero = 150; vampire = 60}
  turn:
    # The potion's three turns may count the one of drinking. It heals before, in or after the last of them.
    - {rule: potion, optional: true, when: ready, do: hero = first(hero); ready = 0}
    - {rule: potion, when: drink, either: [true, not drunk], do: drunk = 1; brewing = 4}
    - {rule: potion, when: brewing == 4, either: [brewing = 3, brewing = 4]}
    - {rule: potion, when: brewing, skip: true, do: brewing -= 1; ready = brewing == 0}
    - {rule: potion, when: ready, either: [false, true], do: hero = first(hero); ready = 0}
    # A fighter who is down regains 2 before the blows or after them, and may act in the round of waking.
    - {rule: faint, optional: true, either: [hero < 30, hero <= 30, hero < 30 or was_down], do: down = 1}
    - {rule: faint, when: down, either: [true, false], do: hero += 2; rested = 1}
    - {rule: faint, when: down, either: [true, hero < 30], skip: true}
    - {rule: faint, either: [false, vampire <= 20], do: vampire += 2; slept = 1}
    - {rule: faint, when: vampire < 20, do: low = 1}
    - {rule: weapon_odds, chosen: true, title: {es: un golpe del héroe, en: a blow of the hero},
       either: [not defend, true], draw: {hit: {chance: odds}}}
    - {rule: weapon_damage, title: {es: un golpe del héroe, en: a blow of the hero}, when: hit,
       do: vampire -= damage, else: vampire -= 0}
    - {rule: faint, either: [vampire < 20, vampire <= 20, low and vampire < 20, vampire < 20 or was_out],
       do: out = 1}
    - {rule: defence, optional: true, title: {es: una defensa, en: a defence}, when: defend, chance: 80, do: guard = 5}
    - {rule: vampire_choice, title: {es: el ataque elegido, en: the attack chosen}, when: not out,
       draw: {attack: {values: [0, 1, 2]}}}
    - {rule: vampire_odds, title: &bite {es: un golpe del vampiro, en: a blow of the vampire}, when: not out,
       draw: {bitten: {chance: "lands[attack]"}}}
    - {rule: vampire_damage, title: *bite, when: bitten, do: "hero -= blows[attack]", else: hero -= 0}
    - {rule: defence, when: bitten, do: hero += guard}
    - {rule: faint, when: not rested and hero > 0, either: [down, hero < 30, hero <= 30], do: hero += 2; down = 1}
    - {rule: faint, when: not slept and vampire > 0, either: [out, vampire <= 20], do: vampire += 2}
    - {rule: faint, do: was_down = down and hero < 33; was_out = out and vampire < 23}
    - {rule: potion, when: ready and hero > 0, either: [true, false], do: hero = first(hero); ready = 0}
  ends:
    - {rule: ending, title: {es: caer el vampiro, en: the vampire's fall}, either: [vampire <= 0, vampire < 0]}
    - {rule: ending, title: {es: caer el héroe, en: the hero's fall}, either: [hero <= 0, hero < 0]}
  shows:
    - {rule: ending, at: end, says: [{when: vampire <= 0, title: {es: una victoria, en: a victory}},
                                     {when: hero <= 0, title: {es: una derrota, en: a defeat}}]}
    - {rule: report, when: odds and not defend, says: [{when: hit, title: {es: acertar el héroe, en: the hero hits}},
                                                       {when: not hit, title: {es: fallar, en: he misses}}]}
    - {rule: report, when: not (out or guard), says: [{when: bitten, title: {es: acertar el vampiro, en: the vampire hits}},
                                                      {when: not bitten, title: {es: fallar, en: it misses}}]}

checks:
  - {id: builds, title: {es: El programa compila, en: The program compiles}, required: true, probe: builds}
  - {id: start, title: {es: Energía inicial, en: Starting energy}, points: 5, required: true, rules: start}
  - {id: weapon_odds, title: {es: Acierto de cada arma, en: Each weapon's odds}, points: 12, required: true, rules: weapon_odds}
  - {id: weapon_damage, title: {es: Daño de cada arma, en: Each weapon's damage}, points: 12, required: true, rules: weapon_damage}
  - {id: vampire_choice, title: {es: Elección del vampiro, en: The vampire's choice}, points: 7, required: true, rules: vampire_choice}
  - {id: vampire_odds, title: {es: Acierto del vampiro, en: The vampire's odds}, points: 9, required: true, rules: vampire_odds}
  - {id: vampire_damage, title: {es: Daño del vampiro, en: The vampire's damage}, points: 9, required: true, rules: vampire_damage}
  - {id: ending, title: {es: Final y ganador, en: The ending and the winner}, points: 10, required: true, rules: ending}
  - {id: report, title: {es: Relato de cada golpe, en: Telling each blow}, points: 6, required: true, rules: report}
  - {id: defence, title: {es: Defensa, en: Defence}, points: 10, level: 2, rules: defence}
  - {id: faint, title: {es: Desmayo, en: Fainting}, points: 10, level: 2, rules: faint}
  - {id: potion, title: {es: Poción, en: The potion}, points: 10, level: 2, rules: potion}

samples:
  - path: samples/two_menus.py
  - path: samples/lopsided.py
    expect: {start: fail, vampire_choice: fail, weapon_damage: partial, report: fail, defence: absent, faint: absent, potion: absent}
