# yaml-language-server: $schema=schema.json
format: 1
id: camellos
title: Carrera de camellos
language: es
runtimes: [java, python]

scale: {min: 0, max: 10, decimals: 1}

camellos:
  rules:
    goal: 60
    holes:
      - {chance: 60, advance: 1}
      - {chance: 40, advance: 2}
      - {chance: 30, advance: 4}
      - {chance: 10, advance: 6}
    misses_to_restart: 3
    stumble: {chance: 10, turns_lost: 2}
    turn_limit: 50
    computer_steps: [1, 2, 3]
  tolerance: 2
  stumble_tolerance: 2

# The race, in the terms of docs/games.md. The numbers above fill in its values, and make a move for each hole with
# its `odds` and `advance`. The probe `camellos.NAME` pays for the rule NAME.
game:
  state:
    square: {title: {es: la casilla del camello, en: the camel's square}}
    rival: {title: {es: la casilla del ordenador, en: the computer's square}}
    turn: {title: {es: el número de turnos, en: the count of turns}}
  memory: {misses: 0, resting: 0}
  values: {fell: 0, lost: 0}
  start:
    - {rule: finish, do: square = 0}
  turn:
    - {rule: turn_count, do: turn += 1}
    # A lost turn may go round the loop, counted or not.
    - {rule: stumble, optional: true, title: {es: un turno perdido, en: a lost turn}, when: resting > 0, skip: true,
       do: resting -= 1; lost = 1, either: [turn += 0, turn -= 1]}
    - {rule: hole_odds, chosen: true, title: {es: un acierto, en: a hit}, when: not lost,
       draw: {hit: {chance: odds}}, tolerance: tolerance}
    - {rule: stumble, title: &stumble {es: un tropiezo, en: a stumble}, when: not lost, either: [true, hit],
       chance: stumble_chance, tolerance: stumble_tolerance, do: fell = 1}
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

# Experiment finds the values; these words only tell prompts apart and break ties. A final * stands for any ending.
vocabulary:
  moves: [agujero*, hoyo*, hueco*, orificio*, hole*]
  pause: [press enter, hit enter, press return, any key, enter to, enter para, intro para, pulsa enter, pulse enter,
    pulsa intro, pulse intro, presiona enter, presione enter, aprieta enter, oprime enter, dale enter, dale a enter,
    una tecla, cualquier tecla, "[enter]", "(enter)", "<enter>"]
  name: [nombre, llamas, llama, apodo, alias, name, nickname]
  "yes": [s, si, "y", "yes"]
  "no": ["n", "no"]
  quit: [salir, sali*, rendir*, rind*, abandon*, termin*, cerrar, retir*, quit, exit, give up, leave]
  turns: [turno*, ronda*, intento*, tirada*, tiro*, lanzamiento*, jugada*, turn*, round*, throw*, attempt*]
  position: [casilla*, posicion, pos, lugar, square, position, tile, cell]
  computer: [ordenador*, comput*, maquina, cpu, pc, ia, bot, rival, oponente, enemigo, contrincante, opponent, "[o]"]

checks:
  - id: delivery
    title: {es: Normas de entrega, en: Delivery rules}
    delivery:
      on_time: true
      folder_under: entregas
      extensions: [.java, .py]
      own_files_only: true
      folder_pattern: '^[a-z]+([A-Z][a-z]+)+$'
      folder_example: apellidoNombre
    advice:
      es: Deja tu código en entregas/apellidoNombre/, no toques otros archivos y abre el pull request dentro del plazo.
      en: Put your code in entregas/apellidoNombre/, touch no other files, and open the pull request in time.

  - id: builds
    title: {es: El programa compila, en: The program compiles}
    required: true
    probe: builds
    advice:
      es: Corrige lo indicado, empezando por el primer error, y compila de nuevo antes de entregar.
      en: Fix what is shown, starting with the first error, and compile again before you hand it in.

  - id: hole_odds
    title: {es: Probabilidad de cada agujero, en: The odds of each hole}
    points: 15
    required: true
    probe: camellos.hole_odds
    advice:
      es: Saca un número aleatorio nuevo en cada tiro y compáralo con la probabilidad del agujero elegido.
      en: Draw a new random number for every throw, and compare it with the chance of the chosen hole.

  - id: hole_advance
    title: {es: Avance de cada agujero, en: The advance of each hole}
    points: 15
    required: true
    probe: camellos.hole_advance
    advice:
      es: Suma a la posición el avance de la tabla una sola vez, y solo cuando el tiro acierta.
      en: Add the table's advance to the position once, and only when the throw hits.

  - id: finish
    title: {es: Salida y meta, en: Start and finish}
    points: 10
    required: true
    probe: camellos.finish
    advice:
      es: Empieza en la casilla 0 y repite el turno solo mientras la posición sea menor que la meta.
      en: Start on square 0, and repeat the turn only while the position is less than the goal.

  - id: turn_count
    title: {es: Conteo de turnos, en: Counting turns}
    points: 10
    required: true
    probe: camellos.turn_count
    advice:
      es: Declara el contador antes del bucle, súmale 1 en cada tiro, acierte o no, y muéstralo.
      en: Declare the counter before the loop, add 1 on every throw, hit or miss, and show it.

  - id: track
    title: {es: Dibujo de la pista, en: Drawing the track}
    points: 10
    required: true
    probe: camellos.track
    advice:
      es: En cada turno, escribe un espacio por cada casilla de la posición y después el camello, en la misma línea.
      en: On every turn, print one space for each square of the position and then the camel, on the same line.

  - id: three_misses
    title: {es: Tres fallos seguidos, en: Three misses in a row}
    points: 5
    level: 2
    probe: camellos.three_misses
    advice:
      es: Suma 1 a los fallos solo al fallar, ponlos en 0 al acertar, y al llegar a 3 vuelve a la casilla 0.
      en: Add 1 to the misses only on a miss, set them to 0 on a hit, and go back to square 0 when they reach 3.

  - id: stumble
    title: {es: Tropiezo, en: Stumbling}
    points: 5
    level: 2
    probe: camellos.stumble
    advice:
      es: Sortea el tropiezo en cada turno con su propio número; si ocurre, no avances y suma los turnos perdidos.
      en: Draw the stumble on every turn with its own number; when it happens, do not advance and add the lost turns.

  - id: turn_limit
    title: {es: Máximo de turnos, en: Turn limit}
    points: 5
    level: 2
    probe: camellos.turn_limit
    advice:
      es: Añade a la condición del bucle, con &&, que los turnos jugados sean menos que el máximo.
      en: Add to the loop's condition, with &&, that the turns played are fewer than the limit.

  - id: computer
    title: {es: El camello del ordenador, en: The computer's camel}
    points: 10
    level: 3
    probe: camellos.computer
    advice:
      es: Suma en cada turno un número nuevo de 1 a 3 a la posición del ordenador, y termina si alcanza o pasa la meta.
      en: Add a new number from 1 to 3 to the computer's position on every turn, and end if it reaches or passes the goal.

  - id: style
    title: {es: Código limpio, en: Clean code}
    points: 15
    source:
      style:
        parts: [indentation, naming, order]
        full_at: 90
    advice:
      es: Revisa las líneas señaladas, formatea el archivo con tu editor y da nombre a los números del juego.
      en: Go over the marked lines, format the file with your editor, and give names to the game's numbers.

  - id: concepts
    title: {es: Solo conceptos vistos en clase, en: Only concepts seen in class}
    source:
      forbid:
        - construct: functions
        - construct: collections
    advice:
      es: El examen se resuelve con variables, condicionales y bucles; consulta si puedes usar algo más.
      en: The exam can be solved with variables, conditionals and loops; ask whether you may use anything more.
