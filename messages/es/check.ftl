# What `corrige check` prints, and what the other texts for one student share with it.
check-working = Probando tu programa…
check-watching = Se comprueba de nuevo cada vez que guardas. Para salir, pulsa Ctrl+C.
check-no-sandbox = Este equipo no puede aislar el programa, así que se ejecuta como cuando lo lanzas tú.
check-which-rubric = No se sabe de qué ejercicio es este programa. Indícalo con --rubric luces, --rubric camellos o --rubric ARCHIVO.yaml.
check-nothing-here = No hay ningún programa tuyo en { $path }. Entra con cd en la carpeta de tu archivo .py o .java, o indica el ejercicio con --rubric.

check-delivery = Normas de entrega
check-level = Nivel { $level }
check-not-attempted = { $count ->
    [one] Nivel { $levels }: sin intentar (es opcional).
   *[other] Niveles { $levels }: sin intentar (son opcionales).
}
check-skipped = { $count ->
    [one] 1 prueba más se hará cuando arregles lo anterior.
   *[other] Otras { $count } pruebas se harán cuando arregles lo anterior.
}
check-heading-rejected = { $title }: así, la entrega se rechaza
check-heading-optional = { $title } (opcional)
check-heading-undecided = { $title } (lo revisará una persona)
check-heading-remark = { $title } (no resta puntos)
check-line = línea { $line }
check-note-at = Línea { $line }: { $message }
check-more-lines = { $count ->
    [one] Hay 1 línea señalada más.
   *[other] Hay { $count } líneas señaladas más.
}
check-board = El piso
check-your-board = Tu programa
check-board-legend = [n] = encendida
check-whole-play = La partida entera:
check-show-all = Para verlo todo:

check-uncommitted = Tienes cambios sin commit. Solo se entrega lo que subas con git add, git commit y git push.
check-time-left = El plazo termina el { $time }, dentro de { $left }.
check-time-over = El plazo terminó el { $time }. Lo que entregues o cambies ahora se rechazará.
check-minutes = { $count ->
    [0] menos de un minuto
    [one] 1 minuto
   *[other] { $count } minutos
}

check-score = Puntos: { $score } de { $max }
check-score-rejected = Puntos: 0 mientras la entrega se rechace. Sin eso serían { $score } de { $max }.
check-mark = Nota orientativa: { $mark }
check-bonus = Décimas: +{ $bonus }
check-no-program = Guarda tu programa en un archivo { $endings }, dentro de tu carpeta, y vuelve a probar.
check-other-program = El programa comprobado no está en el archivo que pide el enunciado. Pon tu versión final en ese archivo, quita los demás y vuelve a probar.
check-start-with = { $count ->
    [one] Falta 1 arreglo obligatorio: «{ $title }».
   *[other] Faltan { $count } arreglos obligatorios. Empieza por el 1: «{ $title }».
}
check-required-untested = Hay partes obligatorias que no se han podido probar. Arregla antes lo señalado.
check-undecided = No se ha visto ningún fallo obligatorio, pero una persona tendrá que revisar lo marcado con «?».
check-ready = Todo lo obligatorio funciona. ¡Buen trabajo!
check-required-fine = Todo lo obligatorio funciona. Lo señalado arriba son mejoras.
check-shown-fine = No hay fallos en lo que se muestra aquí.
check-shown-accepted = No falla nada obligatorio de lo que se muestra aquí.
