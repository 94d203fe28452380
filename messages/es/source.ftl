source-no-code = No hay código que revisar.
source-too-complex = El código es demasiado largo o enredado para analizarlo automáticamente, así que lo revisará una persona.

## Rules

source-rules-met = El código cumple estas reglas.
source-only-notes = { $count ->
    [one] Hay una observación sobre el código, que no resta puntos.
   *[other] Hay { $count } observaciones sobre el código, que no restan puntos.
}
source-forbidden-count = { $count ->
    [one] El código tiene un uso de algo que no está permitido.
   *[other] El código tiene { $count } usos de cosas que no están permitidas.
}
source-missing-count = { $count ->
    [one] Falta una cosa que pide el enunciado.
   *[other] Faltan { $count } cosas que pide el enunciado.
}
source-taken = { $points ->
    [1] Se descuenta 1 punto.
   *[other] Se descuentan { $points } puntos.
}
source-doubtful = Un error de sintaxis impide leer parte del código, así que lo revisará una persona.
source-remaining = A partir de aquí, las reglas se incumplen { $count } veces más.
source-forbidden = Esta línea usa { $what }, y eso no está permitido en este ejercicio.
source-unexpected = Esta línea usa { $what }, que no hace falta en este ejercicio. No resta puntos.
source-noted = Esta línea usa { $what }. No resta puntos.
source-guess = Esta línea parece usar { $what }, pero un error de sintaxis lo deja en duda. No se ha descontado nada por ello.
source-missing = El enunciado pide usar { $what }, y el código no lo hace.
source-too-few = El enunciado pide usar { $what }: el código tiene { $found } de { $needed }.
source-missing-guess = El enunciado pide usar { $what }, y un error de sintaxis impide saber si el código lo hace.
source-labelled = { $label } (`{ $name }`)
source-with-values = { $what } con los valores { $values }
source-use = { $construct ->
    [functions] una función propia (`{ $name }`)
    [lambdas] una función lambda
    [classes] una clase propia (`{ $name }`)
    [try] un bloque `try`
    [loops] un bucle `{ $name }`
    [conditionals] el condicional `{ $name }`
    [imports] una importación de `{ $name }`
    [calls] una llamada a `{ $name }`
    [builtins] la función `{ $name }`
    [variables] la variable `{ $name }`
   *[query] `{ $name }`
}
source-collection = { $name ->
    [list] una lista
    [tuple] una tupla
    [dict] un diccionario
    [set] un conjunto
    [array] un array
   *[other] una colección (`{ $name }`)
}
source-kind = { $construct ->
    [functions] una función propia
    [lambdas] una función lambda
    [classes] una clase propia
    [try] un bloque `try`
    [collections] una colección
    [loops] un bucle
    [conditionals] un condicional
    [imports] una importación
    [calls] una llamada
    [builtins] una función predefinida
    [variables] variables
   *[query] cierta construcción
}

## Style

source-style-unreadable = Los errores de sintaxis impiden medir el estilo, así que lo revisará una persona.
source-style-full-at = Cada parte se obtiene completa desde el { $percent } %.
source-style-part = { $part ->
    [indentation] La indentación es coherente en { $good } de { $total } líneas ({ $percent } %).
    [naming] Los nombres son adecuados en { $good } de { $total } casos ({ $percent } %).
    [comments] Hay comentarios en { $good } de las { $total } partes clave ({ $percent } %).
   *[order] No sobra código en { $good } de { $total } líneas ({ $percent } %).
}
source-style-order = El orden llega al { $percent } %: no sobra código en { $good } de { $total } líneas, y diste nombre a { $named } de los { $numbers } números del juego que usas.
source-indentation = { $fault ->
    [deep] Esta línea tiene más indentación de la que corresponde a su bloque.
    [shallow] Esta línea tiene menos indentación de la que corresponde a su bloque.
    [step] Este bloque usa una indentación distinta de la del resto del archivo.
    [link] Esta línea no está alineada con el `if` o el `try` al que continúa.
   *[brace] Esta llave no está alineada con la línea que abre su bloque.
}
source-name = { $fault ->
    [meaningless] El nombre `{ $name }` no dice para qué sirve; elige uno que lo diga.
    [class] `{ $name }` es una clase: empieza cada palabra con mayúscula y no uses guiones bajos, como en `MiJuego`.
    [constant] `{ $name }` es una constante: escríbela en mayúsculas y con guiones bajos, como en `MAXIMO_TURNOS`.
    [camel] En Java, un nombre como `{ $name }` empieza en minúscula y une sus palabras con mayúsculas, como en `totalPuntos`.
   *[snake] En Python, un nombre como `{ $name }` va en minúsculas y con guiones bajos, como en `total_puntos`.
}
source-topic = { $topic ->
    [start] el estado inicial
    [input] cómo se lee la entrada
    [inversion] cómo se invierten las luces
    [count] cómo se cuentan las luces
   *[victory] la victoria
}
source-uncommented = Añade aquí un comentario que explique { $part }.
source-unmentioned = Ningún comentario del archivo explica { $part }.
source-dead = { $fault ->
    [commented] Esto es código dejado en un comentario; bórralo si ya no lo necesitas.
    [unused] `{ $name }` no se usa nunca; úsalo o bórralo.
    [unreachable] Esta línea no se ejecuta nunca, porque la anterior sale del bloque.
    [never] Esta condición siempre es falsa, así que su bloque no se ejecuta nunca.
    [itself] Asignar una variable a sí misma no cambia nada.
   *[empty] Esta rama está vacía, o un `;` la termina antes de tiempo, así que no hace nada.
}
source-bare-numbers = { $count ->
    [one] El número { $numbers } es una regla del juego; guárdalo en una constante con nombre y usa ese nombre.
   *[other] Los números { $numbers } son reglas del juego; guárdalos en constantes con nombre y usa esos nombres.
}
