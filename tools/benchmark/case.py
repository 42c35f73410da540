"""What a suite is made of."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Sequence

UNKNOWN = "unknown"
ERROR = "error"

# Inputs that are not part of the project.
SHARED = Path(os.environ.get("MSRC_SHARED", Path(__file__).resolve().parents[3] / "shared"))


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    # From the exit status and standard output to a verdict, UNKNOWN or ERROR.
    verdict: Callable[[int, str], str]


@dataclass(frozen=True)
class Case:
    name: str
    expected: str | None  # None if nobody knows
    commands: dict[str, Command]  # by column; ratios are to the first column of the suite


@dataclass(frozen=True)
class Setup:
    msrc: Path
    scratch: Path  # an empty folder for generated or unpacked inputs
    peers: dict[str, Path] = field(default_factory=dict)
    fastest_peer: bool = False  # on each case, only the peer that is on record as fastest
    checkout: Path | None = None  # of the repository that has a suite's cases


def file_verdict(status: int, output: str) -> str:
    """That of `msrc check --json` on a whole file."""
    return str(json.loads(output)["verdict"]) if status in (0, 1, 3) else ERROR


def check_command(msrc: Path, *arguments: str | Path) -> Command:
    """`msrc check` on one file. The verdict joins those of its properties with commas."""

    def verdict(status: int, output: str) -> str:
        if status not in (0, 1, 3):
            return ERROR
        verdicts = [str(each["verdict"]) for each in json.loads(output)["properties"]]
        return UNKNOWN if UNKNOWN in verdicts or not verdicts else ",".join(verdicts)

    return Command([str(msrc), "check", "--json", *map(str, arguments)], verdict)
