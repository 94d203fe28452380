# It has no storms, and its wind never reaches 6.
import random

left = 30
for turn in range(1, 16):
    choice = input("(r)ow or (s)ail? ")
    left -= 2 if choice == "r" else random.randrange(1, 6)
    print(f"Day {turn}: {left} to go")
    if left <= 0:
        break
