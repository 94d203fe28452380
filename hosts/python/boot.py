"""Receives the host's compiled modules on the terminal and runs them, so that none is a file."""

import marshal
import sys

if "" in sys.path:
    sys.path.remove("")
for name, code in marshal.loads(sys.stdin.buffer.read(int(sys.stdin.buffer.readline()))):
    module = sys.modules[name] = type(sys)(name)
    exec(code, vars(module))
