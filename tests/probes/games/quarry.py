import random

cart = 0
yard = 0
for shift in range(1, 13):
    print("Shift", shift, "- in the yard:", yard, "- in the cart:", cart)
    if input("Type 1 if you dig and 2 if you unload: ") == "1":
        if random.randint(1, 4) == 4:
            print("A rockfall")
            cart = 0
        else:
            cart += random.randint(2, 6)
        if shift == 6:
            yard = 0
    else:
        if cart >= 10:
            yard += 3
        yard += cart
        cart = 0
    if yard >= 25:
        break
print("The quarry closes")
