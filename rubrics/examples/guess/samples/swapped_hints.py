import random

objetivo: int = random.randint(1, 100)
cuenta: int = 0
while True:
    dato: str = input("Número: ")
    if dato.isdigit() and 1 <= int(dato) <= 100:
        cuenta += 1
        if objetivo > int(dato):
            print("Demasiado alto")
        elif objetivo < int(dato):
            print("Demasiado bajo")
        else:
            print("Correcto. Número de intentos:", cuenta)
            break
    else:
        print("Dato inválido")
