"""Large generated models get their verdicts, within memory that quadratic growth would pass."""

from benchmark.suites.scaling import MODELS
from harness import SANITIZED, add_test, check, run_tests, same, write

FACTOR = 10 if SANITIZED else 50
MEMORY = [] if SANITIZED else ["--memory=64M"]


def is_decided(text, verdict):
    report = check(write("model.msr", text), *MEMORY, status=int(verdict == "unsafe"))
    same(report["verdict"], verdict)


for name, usual, verdict, family in MODELS:
    add_test(name, is_decided, family(FACTOR * usual), verdict)
run_tests()
