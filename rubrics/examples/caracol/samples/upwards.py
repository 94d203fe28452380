# Correct. It keeps the height above the bottom, draws the weather twice and waits for Enter.
import random

TOP = 20
height = TOP - random.randint(10, 20)
flood = 0
for day in range(1, 51):
    if random.randint(1, 100) <= 15:
        flood += 5 if random.randint(1, 3) == 1 else 2
    if random.random() > 0.65:
        height -= 2
    height -= random.choice([0, 1, 2])
    height += min(random.randint(1, 4), 4 if day < 10 else 3 if day < 20 else 2)
    height = max(height, flood)
    print(f"Day {day}, {TOP - height} m to go")
    for level in range(TOP, -1, -1):
        print("#  o  #" if level == height else "#=====#" if level < flood else "#     #")
    if height >= TOP:
        print("Free!")
        break
    input("Press Enter")
else:
    print("Too late")
