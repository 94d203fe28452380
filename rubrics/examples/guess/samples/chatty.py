import random


def pedir(turno: int) -> int:
    while True:
        try:
            valor = int(input(f"[Ronda {turno}] ¿Más alto o más bajo? Tu apuesta: "))
        except ValueError:
            valor = 0
        if 1 <= valor <= 100:
            return valor
        print("\033[31mEso no vale\033[0m")


nombre: str = input("¿Cómo te llamas? ")
print(random.choice(["Hola", "Buenas", "Qué tal"]), nombre)
input("Pulsa ENTER para empezar...")
otra: str = "s"
while otra == "s":
    oculto: int = random.randrange(100) + 1
    turno: int = 1
    while (apuesta := pedir(turno)) != oculto:
        print("TE QUEDASTE   CORTO" if apuesta < oculto else "TE PASASTE")
        turno += 1
    print(f"*** GANASTE ***\nIntentos usados\n{turno}")
    otra = input("¿Otra partida? (s/n) ")
