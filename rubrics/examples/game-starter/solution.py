import random

miles = 30
day = 0
while miles > 0 and day < 15:
    day += 1
    if input("1) Remar  2) Vela: ") == "1":
        miles -= 2
    else:
        miles -= random.randint(1, 6)
    if random.random() < 0.2:
        print("Tormenta")
        miles += 3
    print("Día", day, "- quedan", miles, "millas")
print("En puerto" if miles <= 0 else "A la deriva")
