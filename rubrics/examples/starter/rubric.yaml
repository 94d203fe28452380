# yaml-language-server: $schema=../../schema.json
#
# The exercise: read two whole numbers, one to a line, and print their sum.
# Put your own exercise in its place, then prove it with `corrige rubric test`.
format: 1
id: starter
title: {es: Suma de dos números, en: The sum of two numbers}
language: es
runtimes: [python]

reference: solution.py

checks:
  - id: builds
    title: {es: El programa se ejecuta, en: The program runs}
    required: true
    probe: builds

  - id: example
    title: {es: Los ejemplos del enunciado, en: The handout's examples}
    points: 40
    required: true
    script:
      steps:
        - send: [$a, $b]
          numbers: {near: [suma, sum, total, resultado, result], equals: $sum}
          then: end
      cases:
        - {a: 12, b: 30, sum: 42}
        - {a: 7, b: -10, sum: -3}
    advice:
      es: Convierte las dos líneas en números antes de sumarlas.
      en: Turn both lines into numbers before you add them.

  - id: other_numbers
    title: {es: Otros números, en: Other numbers}
    points: 60
    required: true
    script:
      steps:
        - send: [$a, $b]
          numbers: {near: [suma, sum, total, resultado, result], equals: reference}
      generate:
        count: 10
        seed: 1
        values:
          a: {from: 1, to: 999}
          b: {from: 1, to: 999}
    advice:
      es: Repite a mano el caso que se muestra y compara tu resultado con el esperado.
      en: Work the case shown by hand, and compare your result with the expected one.

samples:
  - path: samples/subtracts.py
    expect: {example: fail, other_numbers: fail}
