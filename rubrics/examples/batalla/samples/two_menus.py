# Correct. It has objects, letters, and a second menu for the weapon.
import random


class Fighter:
    def __init__(self, energy, limit):
        self.energy = energy
        self.limit = limit

    def is_down(self):
        return self.energy <= self.limit


def strike(target, odds, damage, who):
    if random.randint(1, 100) > 100 - odds:
        target.energy -= damage
        print(who, "lands a blow")
    else:
        print(who, "misses")


def fight():
    knight, monster = Fighter(150, 30), Fighter(60, 20)
    wait = 0
    input("Your name: ")
    while knight.energy > 0 and monster.energy > 0:
        shield = 0
        if wait == 0 and knight.is_down():
            knight.energy += 2
        elif wait == 0:
            order = input("[A]ttack, [D]efend or drink a [P]otion? ").lower()
            if order == "a":
                weapon = input("a) knife\nb) sword\nc) axe\n> ")
                strike(monster, *{"a": (50, 7), "b": (25, 15), "c": (12, 30)}[weapon], "The knight")
            elif order == "d":
                shield = 5 if random.random() >= 0.2 else 0
            elif order == "p":
                wait = 3
        if not monster.is_down():
            odds, damage = random.choice([(40, 20), (90, 5), (60, 10)])
            strike(knight, odds, damage - shield, "The vampire")
        elif monster.energy > 0:
            monster.energy += 2
        if wait > 0:
            wait -= 1
            if wait == 0 and knight.energy > 0:
                knight.energy = 150
    print("You win" if knight.energy > 0 else "You lose")


fight()
