first: int = int(input("Primer número: "))
second: int = int(input("Segundo número: "))
print("La suma es", first + second)
