# How a play ended.
end-exited = The program ends.
end-crashed = The program stops with an error: { $error }.
end-crashed-at = The program stops on line { $line } with an error: { $error }.
end-looping = The program stays in a loop that neither ends nor asks for input.
end-flooding = The program prints without end and never asks for input again.
end-out-of-memory = The program runs out of memory.
end-stalled = The program is left waiting for something other than the keyboard.
end-tampered = The program interferes with the grader and was stopped.
state-asking = The program asks for another move.
state-over = The game ends.
