"""what a run costs before any search, beside a program that does nothing"""

from typing import Iterator

from benchmark.case import ERROR, Case, Command, Setup, check_command

PEERS = ["baseline"]  # another build of msrc

MODEL = "rule init -> p(0);\nunsafe p(x) : x > 0;\n"


def plain_command(*arguments: str) -> Command:
    return Command(arguments, lambda status, _output: "ran" if status == 0 else ERROR)


def cases(setup: Setup) -> Iterator[Case]:
    model = setup.scratch / "one_rule.msr"
    model.write_text(MODEL)
    builds = {"msrc": setup.msrc} | {name: setup.peers[name] for name in setup.peers.keys() & PEERS}

    version = {name: plain_command(str(path), "--version") for name, path in builds.items()}
    yield Case("--version", "ran", version | {"true": plain_command("true")})
    for form in ("auto", "polyhedra"):
        options = ["--constraints", form]
        commands = {name: check_command(path, model, *options) for name, path in builds.items()}
        yield Case(f"one rule, --constraints {form}", "safe", commands)
