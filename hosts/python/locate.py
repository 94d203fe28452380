"""Describes this interpreter and compiles the host for it, once for a whole batch.

The first argument starts the name of a file that keeps the compiled host, or is empty. The others are the host's
modules, as names and sources in turn.
"""

import marshal
import os
import sys


def compiled() -> bytes:
    names, sources = sys.argv[2::2], sys.argv[3::2]
    return marshal.dumps([(name, compile(text, "<host>", "exec", optimize=2)) for name, text in zip(names, sources)])


def cached(path: str) -> bytes:
    try:
        with open(path, "rb") as kept:
            host = kept.read()
        marshal.loads(host)
    except (OSError, EOFError, ValueError, TypeError):
        host = compiled()
        keep(path, host)
    return host


def keep(path: str, host: bytes) -> None:
    """The file is renamed into place whole, so graders that race here do no harm. A failure only costs time."""
    draft = f"{path}.{os.getpid()}"
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(draft, "wb") as file:
            file.write(host)
        os.replace(draft, path)
    except OSError:
        pass


def main() -> None:
    print(sys.version.split()[0])
    print(os.path.realpath(sys.executable))
    stem = sys.argv[1]
    print("x" + (cached(f"{stem}-{sys.implementation.cache_tag}-{sys.hexversion:x}") if stem else compiled()).hex())
    for folder in [os.path.join(sys.base_prefix, "lib"), os.path.join(sys.base_prefix, "share", "zoneinfo"), *sys.path]:
        if os.path.isabs(folder):
            print(folder)


main()
