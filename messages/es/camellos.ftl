# The probes of Carrera de camellos.

camellos-no-throws = El programa no deja que el jugador elija un agujero.
camellos-expect-hole-prompt = El programa pide un agujero en cada turno.
camellos-never-moves = Ningún tiro hace avanzar al camello, con ningún agujero ni número aleatorio.
camellos-moves-unseen = La carrera termina cuando debe, pero la pantalla no dice dónde está el camello ni si el tiro acierta.
camellos-expect-square = El camello está en la casilla { $square }.
camellos-seen-square = El programa lo sitúa en la casilla { $square }.
camellos-expect-end-at = La carrera termina en el tiro { $throws }.

odds-pass = Los agujeros aciertan el { $percents } % de las veces.
odds-wrong = El agujero { $hole } acierta el { $percent } % de las veces, y debería acertar el { $wanted } %.
odds-expected = El agujero { $hole } acierta con el { $wanted } % de los números aleatorios posibles.
odds-seen = Acierta con el { $percent } %. Este tiro usa un número de los que dan el resultado equivocado.
odds-drawn-once = El número aleatorio se saca una sola vez, fuera del bucle: un agujero acierta siempre o falla siempre.
odds-expect-fresh = Un número aleatorio nuevo en cada tiro.
odds-seen-once = Ese número se saca una vez y se reutiliza.
odds-seeded = El generador se crea en cada turno con la misma semilla, así que saca siempre el mismo número.

advance-pass = Los aciertos avanzan { $advances } casillas, y los fallos ninguna.
advance-expected = Un acierto en el agujero { $hole } suma { $wanted } a la posición.
advance-wrong = Un acierto en el agujero { $hole } suma { $moved } a la posición, y debería sumar { $wanted }.
advance-never = Ningún tiro al agujero { $hole } mueve al camello.
advance-breaks = Un tiro al agujero { $hole } no llega a completarse.
advance-on-a-miss = Un fallo en el agujero { $hole } cambia la posición en { $moved }, y no debería moverla.
advance-not-shown = Un acierto en el agujero { $hole } no muestra el avance que le corresponde.
advance-seen-other = Ese avance no aparece en la pantalla.
advance-by-ending = La carrera no termina en el tiro que corresponde si el agujero { $hole } avanza { $wanted }.
advance-not-added = Los avances no se acumulan: la casilla es siempre la del último acierto.
advance-expect-position = Tras un acierto, la casilla o el dibujo muestran que el camello avanza.

finish-pass = La carrera empieza en 0 y termina justo al alcanzar o pasar la casilla { $goal }.
finish-start = El camello empieza en la casilla { $square }, y debe empezar en la 0.
finish-exact = Caer justo en la casilla { $goal } no termina bien la carrera.
finish-past = Pasar de la casilla { $goal } (hasta la { $square }) no termina bien la carrera.
finish-early = La carrera se acaba en la casilla { $square }, antes de la meta.
finish-unreachable = La carrera acabó por otra regla con el camello en la casilla { $square }, así que no se ha podido probar la meta.
finish-never-arrives = El camello no llega nunca a la meta, aunque acierte todos los tiros.
finish-expect-arrival = Los aciertos se acumulan hasta llegar a la meta.
finish-expect-end = En la casilla { $square } la carrera termina.
finish-expect-more = En la casilla { $square } la carrera sigue.

count-pass = El contador de turnos sube de uno en uno con cada tiro.
count-pass-at-end = Al terminar se muestra el número correcto de turnos.
count-expected = Un contador que sube en 1 con cada tiro, acierte o falle.
count-wrong = El contador de turnos no sube de uno en uno: tras el tiro { $throws } dice { $shown }.
count-seen = El contador dice { $shown }.
count-absent = No se muestra ningún contador de turnos.
count-seen-none = Ningún número de la pantalla sigue a los tiros.
count-only-down = Solo se muestran los turnos que quedan, no los empleados.
count-seen-down = El contador baja de uno en uno.
count-one-throw = El juego termina tras un solo tiro, así que no se puede ver si el contador sube.

track-pass = El camello se dibuja en una columna que sigue a su posición.
track-expected = El camello se desplaza por la pista a medida que avanza.
track-expect-square = El camello se dibuja en la casilla { $square }.
track-absent = No se dibuja la pista con el camello.
track-still = La pista se dibuja, pero el camello no sigue a su posición.
track-seen-still = Nada en el dibujo avanza con la posición.
track-missing = En algún turno el camello no se dibuja, aunque está en la casilla { $square }.
track-seen-none = El camello no aparece.
track-misplaced = El camello no se dibuja donde corresponde a la casilla { $square }.
track-seen-elsewhere = El camello aparece en otra columna.
track-coarse = El dibujo sigue a la posición solo a grandes saltos.

misses-pass = Justo { $streak } fallos seguidos devuelven al camello a la salida, y un acierto corta la racha.
misses-absent = Fallar { $streak } veces seguidas no devuelve al camello a la salida.
misses-no-restart = Tras { $streak } fallos seguidos, el camello no siempre sigue la carrera desde la casilla 0.
misses-too-soon = Con solo { $fewer } fallos seguidos el camello ya pierde su posición.
misses-hit-does-not-clear = Un acierto no pone a cero la racha: se cuentan fallos que no son seguidos.
misses-only-once = La segunda racha de { $streak } fallos no devuelve al camello a la salida.

stumble-pass = El camello tropieza el { $percent } % de las veces: no avanza y pierde { $turns } turnos.
stumble-expected = Un tropiezo en el { $chance } % de los turnos, sin avance y con { $turns } turnos perdidos.
stumble-absent = El camello no tropieza nunca.
stumble-unreadable = El camello tropieza, pero la pantalla no deja ver qué pierde con ello.
stumble-not-on-hole = Al tirar al agujero { $hole } el camello no tropieza nunca.
stumble-seen-none = Con este agujero ningún número produce un tropiezo.
stumble-only-on-misses = El camello solo tropieza cuando el tiro ya ha fallado.
stumble-drawn-once = El tropiezo se sortea una sola vez por partida, y no en cada turno.
stumble-wrong-chance = El camello tropieza el { $percent } % de las veces, y debería tropezar el { $wanted } %.
stumble-seen-chance = Tropieza con el { $percent } % de los números aleatorios posibles.
stumble-ends-race = Tras un tropiezo la carrera no continúa.
stumble-expect-more = La carrera sigue después de los turnos perdidos.
stumble-advances = El camello avanza en el turno en que tropieza.
stumble-goes-back = Un tropiezo le quita al camello más casillas que las de ese tiro.
stumble-moves-on-a-miss = Tropezar en un tiro fallado cambia la posición del camello.
stumble-wrong-turns = Los turnos perdidos por un tropiezo son { $lost }, y deberían ser { $wanted }.
stumble-expect-turns = Turnos perdidos, además del propio tropiezo: { $turns }.
stumble-seen-turns = Turnos perdidos: { $turns }.

limit-pass = La carrera termina a los { $limit } turnos.
limit-expected = La carrera termina tras { $limit } turnos.
limit-absent = La carrera no termina a los { $limit } turnos.
limit-wrong = La carrera permite { $throws } tiros, y el máximo es { $limit }.
limit-wrong-with-count = La carrera permite { $throws } tiros y el contador acaba en { $count }; el máximo es { $limit }.
limit-sometimes = El máximo de { $limit } turnos solo se comprueba tras algunos tiros.
limit-seen = Termina tras { $throws } tiros.
limit-breaks = Una carrera larga se interrumpe en el tiro { $throws }.
limit-unreachable = Un camello llega siempre a la meta antes del máximo de turnos, así que no se ha podido probar.

computer-pass = El camello del ordenador avanza en cada turno (pasos de { $steps }), y su llegada termina la carrera.
computer-pass-unseen = El camello del ordenador no se muestra, pero la carrera termina justo cuando debe llegar.
computer-unreadable = Se habla del ordenador, pero no se ha podido distinguir su posición de otros contadores.
computer-absent = No hay un camello del ordenador.
computer-expect-steps = En cada turno el ordenador suma un paso nuevo al azar; salen pasos de { $steps }.
computer-does-not-race = El camello del ordenador no acumula un avance al azar en cada turno.
computer-seen-still = Su posición no avanza así.
computer-drawn-once = El paso del ordenador se sortea una sola vez, y es el mismo toda la carrera.
computer-wrong-steps = El ordenador da pasos de { $steps }, y deberían ser de { $wanted }.
computer-seen-steps = Con todos los números aleatorios posibles solo salen pasos de { $steps }.
computer-rests = El ordenador no avanza en algunos turnos en que se tira al agujero { $hole }.
computer-expect-end = En el turno { $throws } el ordenador llega a la casilla { $square } y la carrera termina.
computer-exact = La carrera no termina bien cuando el ordenador cae justo en la casilla { $goal }.
computer-past = La carrera no termina bien cuando el ordenador pasa de la casilla { $goal }.
computer-ends-early = La carrera termina antes de que el ordenador llegue a la casilla { $goal }.
