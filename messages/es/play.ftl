# How a play ended.
end-exited = El programa termina.
end-crashed = El programa se detiene con un error: { $error }.
end-crashed-at = El programa se detiene en la línea { $line } con un error: { $error }.
end-looping = El programa se queda en un bucle que no termina ni pide datos.
end-flooding = El programa escribe sin parar y no vuelve a pedir datos.
end-out-of-memory = El programa se queda sin memoria.
end-stalled = El programa se queda esperando algo que no es el teclado.
end-tampered = El programa interfiere con el corrector y se ha detenido.
state-asking = El programa pide otra jugada.
state-over = La partida termina.
