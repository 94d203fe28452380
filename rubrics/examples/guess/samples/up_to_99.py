import random

secreto: int = random.randrange(1, 100)
for intento in range(1, 1000):
    numero: int = int(input("Tu número: "))
    if numero == secreto:
        print("Ganaste en", intento, "intentos")
        break
    print("Muy bajo" if numero < secreto else "Muy alto")
