import random

meta: int = random.choice(range(1, 101))
veces: int = 0
while True:
    texto: str = input("> ")
    if not (texto.isdigit() and 0 < int(texto) < 101):
        print("?")
        continue
    veces += 1
    if int(texto) == meta:
        print("Bingo. Intentos =", veces)
        break
    print("Sube, sube" if int(texto) < meta else "Baja un poco")
