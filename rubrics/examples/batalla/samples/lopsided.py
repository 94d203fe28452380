# The base exercise with four faults: the hero's energy, a weapon's damage, the vampire's choice, and a silent vampire.
import random

vida, enemigo = 100, 60
while vida > 0 and enemigo > 0:
    arma = int(input("Arma (1-3): "))
    if random.random() < [0.5, 0.25, 0.12][arma - 1]:
        enemigo -= [7, 14, 30][arma - 1]
        print("Tocado")
    else:
        print("Al aire")
    suerte = random.randint(0, 9)
    ataque = 0 if suerte < 3 else 1 if suerte < 6 else 2
    if random.random() < [0.9, 0.6, 0.4][ataque]:
        vida -= [5, 10, 20][ataque]
print("Has ganado" if vida > 0 else "Has perdido")
