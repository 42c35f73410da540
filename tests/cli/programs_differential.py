"""On random C functions, both engines, both constraint forms, `convert` and Z3 agree with a list
of all runs. FIRST_SEED and N_SEEDS take other seeds, or more."""

import json
import os
from collections import Counter
from random import Random

from expectations import MODES
from harness import add_test, check, msrc, run_tests, same, write, z3_answers
from programs_generator import PLAIN_VALUES, Enumerator, Generator

BITS = 3
FIRST_SEED = int(os.environ.get("FIRST_SEED", 0))
N_SEEDS = int(os.environ.get("N_SEEDS", 20))
SEEDS_PER_Z3_RUN = 5
BRIEFLY = ("--timeout", "0.5")
STATUSES = (0, 1, 3)

tally = Counter()


def draw_triple(random, runs, is_true):
    """A box of inputs, a result to avoid, and the inputs in the box that break this.

    Most random triples are false, so this draws until it has the kind that is wanted."""
    for _ in range(50):
        (a, b), (c, d) = random.choice(list(runs)), random.choice(list(runs))
        box = [min(a, c), max(a, c), min(b, d), max(b, d)]
        result = random.randrange(-2**(BITS - 1), 2**(BITS - 1))
        culprits = {(a, b) for (a, b), ends in runs.items()
                    if box[0] <= a <= box[1] and box[2] <= b <= box[3] and ends & {None, result}}
        if is_true != bool(culprits):
            break
    return "a >= {} && a <= {} && b >= {} && b <= {}".format(*box), result, culprits


def judge(report, culprits):
    tally[report["verdict"]] += 1
    if report["verdict"] != "unknown":
        same(report["verdict"], "unsafe" if culprits else "safe")
    for inputs in (each["inputs"] for each in report["properties"] if "inputs" in each):
        assert (int(inputs["a"]), int(inputs["b"])) in culprits, inputs


def check_evidence(report, seed):
    if report["verdict"] == "unsafe":
        msrc("replay", "f.msr", write("result.json", json.dumps(report)))
    elif report["verdict"] == "safe":
        msrc("certify", "f.msr", "proof")
        if seed % SEEDS_PER_Z3_RUN == 0:
            assert "sat" not in z3_answers("f.msr", "proof")
            tally["put to Z3"] += 1


def all_agree(seed):
    random = Random(seed)
    function = Generator(random, ["int", "unsigned"], [0, 1, 2, 3], chooses=True).function(1)
    pre, result, culprits = draw_triple(random, Enumerator(function, BITS).results(), seed % 2 == 0)
    text = PLAIN_VALUES + function.text()
    triple = [write("f.c", text), f"--int-bits={BITS}", f"--pre={pre}",
              f"--post=__return != {result}"]
    try:
        for mode in MODES.values():
            judge(check(*triple, *mode, *BRIEFLY, status=STATUSES), culprits)
        write("f.msr", msrc("convert", *triple).stdout)
        report = check("f.msr", "--certificate=proof", *BRIEFLY, status=STATUSES)
        judge(report, culprits)
        check_evidence(report, seed)
    except AssertionError as failure:
        raise AssertionError(f"with {triple} on\n{text}") from failure


def both_verdicts_occur():
    print(f"# {dict(tally)}")
    assert N_SEEDS < 20 or min(tally["safe"], tally["unsafe"]) > N_SEEDS


for seed in range(FIRST_SEED, FIRST_SEED + N_SEEDS):
    add_test(f"seed {seed}", all_agree, seed)
add_test("both verdicts occur", both_verdicts_occur)
run_tests()
