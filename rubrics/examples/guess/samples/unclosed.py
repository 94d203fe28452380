import random

secreto: int = random.randint(1, 100)
while int(input("Número: ")) != secreto:
    print("No es ese"
