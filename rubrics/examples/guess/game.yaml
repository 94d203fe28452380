# yaml-language-server: $schema=../../schema.json
#
# Guess the number, as a game. It needs no order of draws and no fixed dialogue, but it does not try invalid input:
# rubric.yaml, beside it, does that with a script.
format: 1
id: guess-game
title: {es: Adivina el número, en: Guess the number}
language: es
runtimes: [python, java]
scale: {min: 0, max: 10}
reference: samples/plain.py

game:
  state:
    secret: {title: {es: el número secreto, en: the secret number}, words: [secret*, numero, number]}
    attempts: {title: {es: el número de intentos, en: the number of attempts}, words: [intento*, tries]}
  numbers:
    - {number: guess, from: 1, to: 100}
  start:
    - {rule: secret, title: {es: el número secreto, en: the secret number},
       draw: {drawn: {from: 1, to: 100, kind: whole}}, do: secret = drawn}
  turn:
    - {rule: attempts, do: attempts += 1}
  ends:
    - {rule: victory, chosen: true, title: {es: acertar, en: a right guess}, when: guess == secret}
  shows:
    - {rule: attempts, numbers: attempts, at: end}
    - rule: hints
      says:
        - when: guess < secret
          title: {es: un intento demasiado bajo, en: a guess that is too low}
          words: [bajo, pequeño, corto, mayor, más alto, más grande, sube, arriba, tu número es menor, intento es menor,
            low, small, higher, bigger, greater, larger]
        - when: guess > secret
          title: {es: un intento demasiado alto, en: a guess that is too high}
          words: [alto, grande, pasaste, pasado, menor, más bajo, más pequeño, baja, abajo, tu número es mayor,
            intento es mayor, high, big, lower, smaller, less]

checks:
  - {id: builds, title: {es: El programa se ejecuta, en: The program runs}, required: true, probe: builds}
  - {id: secret, title: {es: El número secreto, en: The secret number}, points: 20, required: true, rules: secret}
  - {id: hints, title: {es: Pistas tras cada fallo, en: A hint after each miss}, points: 35, required: true, rules: hints}
  - {id: victory, title: {es: El juego termina al acertar, en: The game ends on a hit}, points: 25, required: true, rules: victory}
  - {id: attempts, title: {es: Número de intentos, en: The number of attempts}, points: 20, required: true, rules: attempts}

samples:
  - path: samples/english.py
  - path: samples/chatty.py
  - {path: samples/swapped_hints.py, expect: {hints: fail}}
  - {path: samples/up_to_99.py, expect: {secret: fail}}
  - {path: samples/one_short.py, expect: {attempts: fail}}
  - {path: samples/never_ends.py, expect: {victory: fail, attempts: unsure}}
