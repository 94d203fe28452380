# yaml-language-server: $schema=../../schema.json
#
# The camel race as a `game`, to copy and change. To grade the race itself, use the built-in `camellos`: its own probe
# is more accurate. A test holds this model to the reference implementation.
format: 1
id: race
title: {es: Carrera de camellos, en: The camel race}
language: es
runtimes: [java, python]
reference: ../../../fixtures/originals/Carrera.java

game:
  state:
    square: {title: {es: la casilla del camello, en: the camel's square}, words: [casilla, pos*, square]}
    rival: {title: {es: la casilla del ordenador, en: the computer's square},
            words: [ordenador*, comput*, maquina, cpu, pc, rival]}
    turn: {title: {es: el número de turnos, en: the count of turns}, words: [turn*, ronda*, intento*, tir*]}
  memory: {misses: 0, resting: 0}
  values: {goal: 60, misses_to_restart: 3, stumble_chance: 10, turns_lost: 2, turn_limit: 50, computer_steps: [1, 2, 3],
           fell: 0, lost: 0}
  moves:
    - {move: hole1, title: {es: agujero 1, en: hole 1}, type: "1", with: {odds: 60, advance: 1}}
    - {move: hole2, title: {es: agujero 2, en: hole 2}, type: "2", with: {odds: 40, advance: 2}}
    - {move: hole3, title: {es: agujero 3, en: hole 3}, type: "3", with: {odds: 30, advance: 4}}
    - {move: hole4, title: {es: agujero 4, en: hole 4}, type: "4", with: {odds: 10, advance: 6}}
  start:
    - {rule: finish, do: square = 0}
  turn:
    - {rule: turn_count, do: turn += 1}
    # A lost turn may go round the loop, counted or not.
    - {rule: stumble, optional: true, title: {es: un turno perdido, en: a lost turn}, when: resting > 0, skip: true,
       do: resting -= 1; lost = 1, either: [turn += 0, turn -= 1]}
    - {rule: hole_odds, chosen: true, title: {es: un acierto, en: a hit}, when: not lost,
       draw: {hit: {chance: odds}}, tolerance: 2}
    - {rule: stumble, title: &stumble {es: un tropiezo, en: a stumble}, when: not lost, either: [true, hit],
       chance: stumble_chance, tolerance: 2, do: fell = 1}
    # A stumble that comes before the question is itself a turn with no throw.
    - {rule: stumble, title: *stumble, when: fell, skip: true, either: [turn += turns_lost, resting = turns_lost,
       turn += turns_lost - (not asked), resting = turns_lost - (not asked)]}
    - {rule: stumble, when: fell or lost, either: [misses += 0, misses = 0, misses += 1]}
    - {rule: hole_advance, chosen: true, title: {es: un acierto, en: a hit}, when: hit and not fell, do: square += advance}
    - {rule: hole_advance, title: &miss {es: un fallo, en: a miss}, when: not (hit or fell or lost), do: square += 0}
    - {rule: three_misses, optional: true, when: not (fell or lost), do: misses = 0 if hit else misses + 1}
    - {rule: three_misses, title: *miss, when: misses >= misses_to_restart, do: square = 0; misses = 0}
    - {rule: computer, optional: true, title: {es: un paso del ordenador, en: the computer's step},
       draw: {step: {values: computer_steps}}, tolerance: 100, do: rival += step}
    - {rule: stumble, when: fell or lost, do: rival = any}
  ends:
    - {rule: finish, chosen: true, title: {es: llegar a la meta, en: reaching the goal}, when: square >= goal}
    - {rule: computer, title: {es: llegar el ordenador a la meta, en: the computer's reaching the goal}, when: rival >= goal}
    - {rule: turn_limit, optional: true, title: {es: agotar los turnos, en: running out of turns},
       either: [turn >= turn_limit, shown(turn) >= turn_limit]}
  shows:
    - {rule: turn_count, numbers: turn, shift: 1, at: any, when: not (fell or lost)}
    - {rule: track, place: square, when: 0 < square < goal and not (fell or lost)}

checks:
  - {id: builds, title: {es: El programa compila, en: The program compiles},
     required: true, probe: builds}
  - {id: hole_odds, title: {es: Probabilidad de cada agujero, en: The odds of each hole},
     points: 15, required: true, rules: hole_odds}
  - {id: hole_advance, title: {es: Avance de cada agujero, en: The advance of each hole},
     points: 15, required: true, rules: hole_advance}
  - {id: finish, title: {es: Salida y meta, en: Start and finish},
     points: 10, required: true, rules: finish}
  - {id: turn_count, title: {es: Conteo de turnos, en: Counting turns},
     points: 10, required: true, rules: turn_count}
  - {id: track, title: {es: Dibujo de la pista, en: Drawing the track},
     points: 10, required: true, rules: track}
  - {id: three_misses, title: {es: Tres fallos seguidos, en: Three misses in a row},
     points: 5, level: 2, rules: three_misses}
  - {id: stumble, title: {es: Tropiezo, en: Stumbling},
     points: 5, level: 2, rules: stumble}
  - {id: turn_limit, title: {es: Máximo de turnos, en: Turn limit},
     points: 5, level: 2, rules: turn_limit}
  - {id: computer, title: {es: El camello del ordenador, en: The computer's camel},
     points: 10, level: 3, rules: computer}
