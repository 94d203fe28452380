import random

secret: int = random.randint(1, 100)
misses: int = 0
guess: int = int(input("Guess: "))
while guess != secret:
    misses += 1
    print("Too low" if guess < secret else "Too high")
    guess = int(input("Try again: "))
print(f"You found {secret} in {misses} tries")
