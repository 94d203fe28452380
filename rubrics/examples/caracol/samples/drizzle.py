# It never slips 0, stops three metres short, never moves the snail in its drawing, and has too little light rain.
import random

depth = random.randint(10, 20)
water = day = 0
while depth > 3 and day < 50:
    day += 1
    up = random.randint(1, 4 if day <= 10 else 3 if day <= 20 else 2)
    down = random.randint(1, 2)
    depth += down - up
    if random.random() < 0.35:
        depth += 2
    sky = random.random()
    water += 5 if sky < 0.05 else 2 if sky < 0.10 else 0
    depth = min(depth, 20 - water)
    print("Día", day, "profundidad", depth)
    for row in range(21):
        print("|@|" if row == 10 else "| |")
