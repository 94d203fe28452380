import random

apples = 20
coins = 0
day = 0
while day < 12:
    print("Day", day + 1, "with", apples, "apples")
    choice = input("1) Sell  2) Pick: ")
    if choice == "1" and apples < 5:
        print("Too few")
        continue
    if choice == "1":
        coins += random.randint(4, 9)
        apples -= 5
    else:
        apples += random.randint(1, 3)
    day += 1
print("You earned", coins)
