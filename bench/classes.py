"""The submissions that are graded."""

from __future__ import annotations

import ast
import json
import random
import shutil
from pathlib import Path

BENCH = Path(__file__).resolve().parent
FIXTURES = BENCH.parent / "fixtures"
# check50's camel checks read one wording, which no race in fixtures/ has. This one has it, and every extension.
RACE = BENCH / "race" / "Carrera.java"
EXAMPLES = BENCH.parent / "rubrics" / "examples"
STATEMENTS_ADDED = 6


def practice(game: str) -> list[Path]:
    return sorted((FIXTURES / game / "submissions").iterdir())


def level_1_luces() -> list[Path]:
    """The level 1 programs that build as they were handed in."""
    labels = json.loads((FIXTURES / "luces" / "labels.json").read_text(encoding="utf-8"))
    wanted = {entry["id"] for entry in labels if entry["level"] == 1 and entry["labels"]["builds"] == "pass"}
    return [folder for folder in practice("luces") if folder.name in wanted]


def copied(submissions: list[Path], folder: Path) -> Path:
    for submission in submissions:
        shutil.copytree(submission, folder / submission.name)
    return folder


def arithmetic(chance: random.Random) -> str:
    terms = (f" {chance.choice('+-*')} {chance.randint(2, 99)}" for _ in range(chance.randint(1, 5)))
    return str(chance.randint(2, 99)) + "".join(terms)


def varied_python(source: str, number: int) -> str:
    """Plays like `source`, with other tokens and other bytecode: it has unused assignments of its own."""
    chance = random.Random(number)
    lines = source.split("\n")
    starts = [node.lineno - 1 for node in ast.parse(source).body if node.col_offset == 0]
    for count, line in enumerate(sorted(chance.choices(starts, k=STATEMENTS_ADDED), reverse=True)):
        lines.insert(line, f"reserva_{number}_{count} = {arithmetic(chance)}")
    return "\n".join(lines)


def distinct_luces(size: int, folder: Path) -> Path:
    """Takes the level 1 programs in turn, so that classes of any size have the same mix."""
    originals = [next(submission.glob("*.py")) for submission in level_1_luces()]
    for number in range(size):
        original = originals[number % len(originals)]
        file = folder / f"s{number:05}" / original.name
        file.parent.mkdir(parents=True)
        file.write_text(varied_python(original.read_text(encoding="utf-8-sig"), number), encoding="utf-8")
    return folder


def distinct_races(size: int, folder: Path) -> Path:
    return distinct_java(RACE, size, folder)


def distinct_java(original: Path, size: int, folder: Path) -> Path:
    opening, rest = original.read_text(encoding="utf-8").split("{\n", 1)
    for number in range(size):
        file = folder / f"s{number:05}" / original.name
        file.parent.mkdir(parents=True)
        constant = f"    static final int RESERVA_{number} = {arithmetic(random.Random(number))};\n"
        file.write_text(f"{opening}{{\n{constant}{rest}", encoding="utf-8")
    return folder
