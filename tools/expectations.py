"""The verdicts that the models in specs/ state in their comments, for the tests and the benchmark.

    # expect: mutex unsafe, shortest 7
    # expect -D LOWE=1: secrecy safe, except plain

After the verdict may come the length of a shortest trace, and the modes (plain, polyhedra, or
both at once) that need not decide the property.
"""

import re
from dataclasses import dataclass
from pathlib import Path

SPECS = Path(__file__).resolve().parent.parent / "specs"

MODES: dict[str, list[str]] = {
    "default": [],
    "plain": ["--engine", "plain"],
    "polyhedra": ["--constraints", "polyhedra"],
    "plain+polyhedra": ["--engine", "plain", "--constraints", "polyhedra"],
}

LINE = re.compile(
    r"# expect(?P<options>[^:]*): (?P<name>\S+) (?P<verdict>safe|unsafe|reachable|unreachable)"
    r"(, shortest (?P<shortest>\d+))?(?P<exceptions>(, except (plain\+polyhedra|plain|polyhedra))*)"
)


@dataclass(frozen=True)
class Expectation:
    verdict: str
    shortest: int | None
    exceptions: frozenset[str]

    def decided_in(self, mode: str) -> bool:
        return self.exceptions.isdisjoint([mode, *mode.split("+")])


@dataclass(frozen=True)
class Instance:
    """A model with one choice of options."""

    path: Path
    options: tuple[str, ...]
    properties: dict[str, Expectation]

    @property
    def name(self) -> str:
        return " ".join([str(self.path.relative_to(SPECS)), *self.options])


def read_instances(path: Path) -> list[Instance]:
    instances: dict[tuple[str, ...], Instance] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not re.match(r"# expect\b", line):
            continue
        match = LINE.fullmatch(line.rstrip())
        if match is None:
            raise ValueError(f"{path}:{number}: malformed expectation")
        options = tuple(match["options"].split())
        instance = instances.setdefault(options, Instance(path, options, {}))
        instance.properties[match["name"]] = Expectation(
            match["verdict"],
            int(match["shortest"]) if match["shortest"] else None,
            frozenset(re.findall(r"except ([\w+]+)", match["exceptions"])),
        )
    if not instances:
        raise ValueError(f"{path}: the model has no '# expect' line")
    return list(instances.values())


def all_instances() -> list[Instance]:
    return [each for path in sorted(SPECS.rglob("*.msr")) for each in read_instances(path)]
