# Feedback on a pull request and in Gradescope.
ci-check = Prueba
ci-verdict = Resultado
ci-note = Aviso
ci-notes = Avisos
ci-summary-cut = El resto no cabe en este resumen. Ejecuta corrige check en tu carpeta para verlo.
ci-shows-delivery = Aquí solo se comprueban las normas de entrega y que el programa compile. No dice si funciona bien.
ci-shows-verdicts = Aquí solo se muestra el resultado de cada prueba, sin puntos ni detalles.
ci-not-the-mark = Este resultado es orientativo. La nota sale de la corrección que hace el docente.
ci-changes-workflow = Este pull request cambia la configuración de GitHub: { $files }. Deshaz esos cambios.
ci-changes-rubric = Este pull request cambia la rúbrica: { $files }. Se ha usado la original. Deshaz esos cambios.
ci-changes-others = Este pull request cambia archivos que no son tuyos: { $files }. Deshaz esos cambios.
ci-time-unknown = No se sabe cuándo se abrió el pull request, así que para el plazo solo cuentan las fechas de los commits.
ci-pushed-late = GitHub recibió el último push después del plazo, aunque tus commits tienen fecha anterior.
ci-gradescope-pending = La nota es provisional: es el mínimo, hasta que una persona revise las pruebas sin decidir.
ci-gradescope-failed = No se ha podido corregir esta entrega. Enseña este mensaje a tu docente: { $reason }
