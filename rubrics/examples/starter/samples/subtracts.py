a: int = int(input("a = "))
b: int = int(input("b = "))
print("Resultado:", a - b)
