import random

flour = 0
day = 0
factor = 1
while flour < 60 and day < 12:
    day += 1
    if day % 4 == 0:
        flour -= 1
    else:
        wind = random.randint(2, 9)
        factor = 1
        if random.random() < 0.2:
            factor = 2
        ground = min(wind, 6)
        flour += ground * factor
    print("Day", day, "flour", flour)
print("The season is over")
