import random

numero: int = random.randint(1, 100)
intento: int = 0
while True:
    respuesta: str = input("¿Qué número pensé? ")
    if not respuesta.isdigit():
        print("Solo cifras.")
        continue
    intento += 1
    if int(respuesta) < numero:
        print("Es muy bajo, prueba uno más grande.")
    elif int(respuesta) > numero:
        print("Es muy alto, prueba uno más pequeño.")
    else:
        print("¡Lo lograste en el intento", intento)
