"""Describes this interpreter and compiles the host for it, once for a whole batch.

The arguments are the host's modules, as names and sources in turn.
"""

import marshal
import os
import sys


def main() -> None:
    print(sys.version.split()[0])
    print(os.path.realpath(sys.executable))
    names, sources = sys.argv[1::2], sys.argv[2::2]
    modules = [(name, compile(source, "<host>", "exec", optimize=2)) for name, source in zip(names, sources)]
    print(marshal.dumps(modules).hex())
    for folder in [os.path.join(sys.base_prefix, "lib"), os.path.join(sys.base_prefix, "share", "zoneinfo"), *sys.path]:
        if os.path.isabs(folder):
            print(folder)


main()
