"""the reference models as they were first written, a row for each property"""

import csv
import sys
from typing import Iterator

from benchmark.case import SHARED, Case, Setup, check_command
from benchmark.table import Row
from expectations import MODES

PEERS: list[str] = []

MODELS = SHARED / "models"
FOLDERS = ["", "harder/"]
DEFAULT, PLAIN = "default", "plain"


def cases(setup: Setup) -> Iterator[Case]:
    if not MODELS.is_dir():
        print(f"reference: skipped, since {MODELS} is missing", file=sys.stderr)
        return
    for folder in FOLDERS:
        with open(MODELS / folder / "expected.tsv", newline="", encoding="utf-8") as file:
            records = list(csv.DictReader(file, delimiter="\t"))
        for record in records:
            name, options = folder + record["file"], record["options"].split()
            arguments = [str(MODELS / name), *options, "--property", record["property"]]
            commands = {
                mode: check_command(setup.msrc, *arguments, *MODES[mode])
                for mode in (DEFAULT, PLAIN)
            }
            yield Case(" ".join([name, *options, record["property"]]), record["verdict"], commands)


def figures(rows: list[Row]) -> Iterator[str]:
    for what, is_harder in (("basic", False), ("harder", True)):
        group = [row for row in rows if row.case.name.startswith(FOLDERS[1]) == is_harder]
        times = [(seconds, row.case.name) for row in group if (seconds := row.seconds(DEFAULT))]
        slowest = "; the slowest takes {:.3f} s ({})".format(*max(times)) if times else ""
        yield f"{what}: the default engine decides {len(times)} of {len(group)}{slowest}"
    ratios = [
        (default / plain, row.case.name)
        for row in rows
        if (default := row.seconds(DEFAULT)) and (plain := row.seconds(PLAIN))
    ]
    if ratios:
        yield "the default engine takes at most {:.2f}x as long as plain ({})".format(*max(ratios))
