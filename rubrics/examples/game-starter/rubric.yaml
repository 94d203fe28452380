# yaml-language-server: $schema=../../schema.json
#
# A boat starts 30 miles from port. Each day the player rows, which gains 2 miles, or sails, which gains 1 to 6.
# On 20 % of days a storm pushes it 3 miles back. The game ends in port, or after 15 days. Each day shows its number
# and the miles left. docs/games.md explains every key.
format: 1
id: starter
title: {es: Vuelta a puerto, en: Back to port}
language: es
runtimes: [python]
reference: solution.py

game:
  state:
    miles: {title: {es: la distancia al puerto, en: the distance to port}}
    day: {title: {es: el día, en: the day}}
  moves:
    - {move: row, title: {es: remar, en: rowing}, words: [rem*, row*]}
    - {move: sail, title: {es: a vela, en: sailing}, words: [vela*, navega*, sail*]}
  start:
    - {rule: start, do: miles = 30}
  turn:
    - {rule: count, do: day += 1}
    - {rule: rowing, title: {es: remar, en: rowing}, when: row, do: miles -= 2}
    - {rule: sailing, title: {es: un día a vela, en: a day under sail}, when: sail,
       draw: {wind: {from: 1, to: 6}}, do: miles -= wind}
    - {rule: storm, title: {es: una tormenta, en: a storm}, optional: true, chance: 20, do: miles += 3}
  ends:
    - {rule: port, title: {es: llegar a puerto, en: reaching port}, when: miles <= 0}
    - {rule: limit, title: {es: agotar los días, en: running out of days}, when: day >= 15}
  shows:
    - {rule: count, numbers: day, shift: 1}
    - {rule: report, numbers: miles}

checks:
  - {id: builds, title: {es: El programa se ejecuta, en: The program runs}, required: true, probe: builds}
  - {id: start, title: {es: Distancia inicial, en: The starting distance}, points: 10, required: true, rules: start}
  - {id: moves, title: {es: Remo y vela, en: Rowing and sailing}, points: 30, required: true, rules: [rowing, sailing]}
  - {id: ending, title: {es: Final del viaje, en: The voyage's end}, points: 20, required: true, rules: [port, limit]}
  - {id: report, title: {es: Parte de cada día, en: The daily report}, points: 20, required: true, rules: [count, report]}
  - {id: storm, title: {es: Tormentas, en: Storms}, points: 20, level: 2, rules: storm}

samples:
  - path: samples/calm.py
    expect: {moves: partial, storm: absent}
