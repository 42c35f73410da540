"""Small changes to the safe models in specs/. Whatever a mutant's verdict, its evidence checks.

MSRC_TEST_MUTANTS=N tries up to N mutants of each model, and also asks Z3 and the plain engine.
"""

import json
import os
import re
from collections import Counter
from random import Random

from expectations import all_instances
from harness import add_test, check, msrc, run_tests, verdicts, write, z3_answers

N_MUTANTS = int(os.environ.get("MSRC_TEST_MUTANTS", 2))
IS_THOROUGH = "MSRC_TEST_MUTANTS" in os.environ
BRIEFLY = ("--timeout", "1" if IS_THOROUGH else "0.2")
PROVED = {"safe", "unreachable"}

# Over a statement as `convert` prints it.
MUTATIONS = [
    (r" : [^;]*?(?=\s+(unless|each|with) |;)", lambda _: ""),
    (r"\s+(unless|each) [^;]*?(?=\s+(unless|each|with) |;)", lambda _: ""),
    (r"(?<=[\] ] )\w+(\([^()]*\))? \| ", lambda _: ""),
    (r"\b\d+\b", lambda match: str(int(match[0]) + 1)),
    (r"\b[1-9]\d*\b", lambda match: str(int(match[0]) - 1)),
    (r" ([<>])(=?) ", lambda match: f" {match[1]}{'' if match[2] else '='} "),
    (r" (!?)= ", lambda match: " = " if match[1] else " != "),
    (r"\b(true|false)\b", lambda match: "true" if match[0] == "false" else "false"),
]

tally = Counter()


def mutants_of(text):
    for statement in re.finditer(r"^(rule|initial) [^;]*;", text, re.MULTILINE):
        for pattern, replace in MUTATIONS:
            for match in re.compile(pattern).finditer(text, *statement.span()):
                yield text[:match.start()] + replace(match) + text[match.end():]


def check_evidence(model):
    report = check(model, *BRIEFLY, "--certificate=proof", status=(0, 1, 3))
    found = verdicts(report)
    tally.update(found.values())
    if set(found.values()) - PROVED - {"unknown"}:
        msrc("replay", model, write("result.json", json.dumps(report)))
    proved = [name for name in found if found[name] in PROVED]
    if proved:
        arguments = [model, "proof", *(f"--property={name}" for name in proved)]
        msrc("certify", *arguments)
        if IS_THOROUGH:
            assert "sat" not in z3_answers(*arguments)
    if IS_THOROUGH:
        plain = verdicts(check(model, *BRIEFLY, "--engine=plain", status=(0, 1, 3)))
        assert all(len({found[name], plain[name]} - {"unknown"}) < 2 for name in found), plain


def mutants_have_evidence(instance):
    mutants = sorted(set(mutants_of(msrc("convert", instance.path, *instance.options).stdout)))
    Random(instance.name).shuffle(mutants)
    n_tried = 0
    while mutants and n_tried < N_MUTANTS:
        text = mutants.pop()
        if msrc("convert", write("mutant.msr", text), status=(0, 2)).returncode == 0:
            n_tried += 1
            try:
                check_evidence("mutant.msr")
            except AssertionError as failure:
                raise AssertionError(f"on the mutant\n{text}") from failure
    tally["mutants"] += n_tried


def both_verdicts_occur():
    print(f"# {dict(tally)}")
    assert tally["safe"] > 0 and tally["unsafe"] > 0


for instance in all_instances():
    if all(each.verdict != "unsafe" for each in instance.properties.values()):
        add_test(instance.name, mutants_have_evidence, instance)
add_test("both verdicts occur", both_verdicts_occur)
run_tests()
