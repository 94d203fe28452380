## Palabras que comparten la tabla, el informe y las exportaciones

report-submission = Entrega
report-points = Puntos
report-mark = Nota
report-bonus = Décimas
report-standing = Estado
report-overridden = decisión del docente
report-verdict-pass = correcto
report-verdict-partial = parcial
report-verdict-fail = incorrecto
report-verdict-absent = sin intentar
report-verdict-unsure = por revisar
report-verdict-skipped = sin probar
report-standing-graded = corregida
report-standing-late = tardía
report-standing-pending = pendiente
report-standing-rejected = rechazada
report-standing-empty = sin programa
report-standing-error = error
report-count-submissions = { $count ->
    [one] 1 entrega.
   *[other] { $count } entregas.
}
report-count-pending = { $count ->
    [one] 1 nota espera a que decida una persona.
   *[other] { $count } notas esperan a que decida una persona.
} Un rango va del mínimo al máximo posible.
report-count-rejected = { $count ->
    [one] 1 entrega rechazada tiene 0 puntos; entre paréntesis, los que habría obtenido.
   *[other] { $count } entregas rechazadas tienen 0 puntos; entre paréntesis, los que habrían obtenido.
}
report-remark-error = La nota está pendiente porque el corrector falló con esta entrega. No es culpa de quien la hizo.
report-remark-empty = No se encontró ningún programa en la entrega.
report-remark-rejected = La entrega fue rechazada y tiene 0 puntos. Habría obtenido { $score } de { $max }.
report-remark-unsure = Una persona debe revisar { $checks }.
report-remark-stale = La nota está pendiente porque el código cambió después de una decisión del docente.
report-remark-overridden = La nota incluye una decisión del docente.
report-remark-several = Tiene más de una entrega: { $ids }.
report-remark-doubtful = No se sabe si es suya: { $ids }.
report-remark-missing = No se encontró ninguna entrega.
report-deductions = Descuentos
report-expected = Se esperaba
report-seen = Se vio
report-draws = azar: { $draws }
report-lines-left-out = { $count ->
    [one] Se omite 1 línea.
   *[other] Se omiten { $count } líneas.
}
