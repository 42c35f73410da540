"""With a fault planted in its search, the command answers a false claim with exit status 4."""

import os
from pathlib import Path

from harness import BUILD, add_test, check, contains, run_tests, same, verdicts, write

FAULTY = BUILD / "tests/search/faulty_msrc"

COUNTER = "initial a(0); rule a(x) -> a(x + 1); rule a(x) -> b(x) : x > 50; unsafe [bad] b(_);"
CROWD = "initial a*; rule a | a | a -> b; unsafe [bad] b;"
RELAY = "initial a; rule a -> b | t; rule b -> c | u; rule c | t -> end; unsafe [bad] end | u;"


def is_caught(fault, text):
    model = write("model.msr", text)
    same(verdicts(check(model, program=FAULTY, status=1)), {"bad": "unsafe"})
    report = check(model, "--certificate=proof", program=FAULTY, status=4,
                   env=os.environ | {"PLANTED_FAULT": fault})
    same(verdicts(report), {"bad": "unknown"})
    contains(report["properties"][0]["reason"], "fails its check")
    assert not Path("proof").exists()


for fault, text in [("pre-loses-a-cube", COUNTER), ("pre-is-too-narrow", COUNTER),
                    ("entailment-ignores-constraints", COUNTER), ("bounds-exclude-too-much", CROWD),
                    ("bounds-are-false", CROWD), ("withdrawal-reopens-nothing", RELAY)]:
    add_test(fault, is_caught, fault, text)
run_tests()
