delivery-fine = La entrega cumple las normas.
delivery-warned = La entrega se acepta, con avisos.
delivery-named = El archivo se llama { $name }.
delivery-misnamed = Tu archivo se llama { $file } y debería llamarse { $name }.
delivery-name-missing = No hay ningún archivo llamado { $name }.
delivery-misplaced = Tu trabajo ({ $files }) no está en una carpeta propia. Debe estar en { $folder }.
delivery-your-folder = tuCarpeta
delivery-strays = Hay archivos tuyos fuera de tu carpeta: { $files }. Muévelos o bórralos.
delivery-folder-name = Tu carpeta se llama { $name }, y su nombre debería tener la forma { $form }.
delivery-foreign = Tu entrega cambia archivos que no son tuyos: { $files }. Deshaz esos cambios.
delivery-extension = Ningún archivo termina en { $endings }. Guarda el código de { $file } en un archivo con esa terminación.
delivery-no-source = Ningún archivo termina en { $endings }. Entrega el código fuente de tu programa.
delivery-or = { $first } o { $last }
delivery-more = { $count } más

delivery-late-canvas = Canvas marcó esta entrega como fuera de plazo.
delivery-canvas-no-deadline = Canvas marcó esta entrega como fuera de plazo. No se rechazó, porque no se indicó ningún plazo.
delivery-late-server = El servidor recibió la entrega el { $time }, { $delay } después del plazo ({ $deadline }).
delivery-late-commit = El último commit que cambió tus archivos, { $commit }, tiene fecha { $time }, { $delay } después del plazo ({ $deadline }).
delivery-commit-date = La fecha de un commit viene del equipo del estudiante, que puede cambiarla.
delivery-earlier-commit = Un commit anterior, { $commit } ({ $time }), sí estaba dentro del plazo. El docente puede corregir ese con --on-time-commit.
delivery-seconds =
    { $count ->
        [one] 1 segundo
       *[other] { $count } segundos
    }
delivery-minutes = { $count } minutos
delivery-hours = { $count } horas
delivery-days = { $count } días
