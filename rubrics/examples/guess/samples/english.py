from random import random

mood: str = "sunny" if random() < 0.5 else "rainy"
answer: int = int(random() * 100) + 1
print(f"A {mood} day for a game. I will tell you: too low or too high.")
count: int = 0
while True:
    print("Your guess?")
    line: str = input().strip()
    if not line.isdecimal() or int(line) not in range(1, 101):
        print("Whole numbers from 1 to 100, please.")
        continue
    count += 1
    if int(line) == answer:
        break
    print("Go higher!" if int(line) < answer else "Go lower!")
print(f"Well done, that took you {count} goes.")
input()
