import random

secreto: int = random.randint(1, 100)
intentos: int = 0
numero: int = 0
while numero != secreto:
    entrada: str = input("Adivina el número (1-100): ")
    if not entrada.isdigit() or not 1 <= int(entrada) <= 100:
        print("Escribe un entero entre 1 y 100.")
        continue
    numero = int(entrada)
    intentos += 1
    if numero < secreto:
        print("Muy bajo.")
    elif numero > secreto:
        print("Muy alto.")
print(f"¡Acertaste el {secreto} en {intentos} intentos!")
