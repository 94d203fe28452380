# What every probe may say.

probe-cannot-start = El programa espera una respuesta, y ninguna de las probadas lleva al juego.
probe-no-game = La rúbrica no tiene los parámetros de este juego.
probe-unproven = { $finding } Con los valores de esta rúbrica tampoco el juego de referencia supera esta prueba, así que debe revisarlo una persona.
