"""wp and sp on random specifications, beside the steps between all small configurations."""

import itertools
import re
from collections import Counter
from random import Random

from harness import add_test, msrc, run_tests, write

VALUES = (0, 1)
ATOMS = ["a", "b", *(f"p({value})" for value in VALUES)]
SMALL = [Counter(dict(zip(ATOMS, copies))) for copies in itertools.product(range(3), repeat=4)]


def random_side(random, least):
    atoms = [random.choice(["a", "b", "a", "b", "p(x)", "p(0)", "p(1)"])
             for _ in range(random.randint(least, 2))]
    return " | ".join(atoms) or "empty"


def instances(text):
    """The multisets of a side or a pattern, by the value of its variable."""
    return {value: multiset(text.replace("(x)", f"({value})")) for value in VALUES}


def multiset(text):
    parts = [part.strip().partition("^") for part in text.split("|")]
    return sum((Counter({atom: int(copies or 1)}) for atom, _, copies in parts if atom != "empty"),
               Counter())


def bounded(text):
    return " : 0 <= x, x <= 1" * ("(x)" in text)


def covers(configuration, line):
    atoms, _, constraint = line.partition(" : ")
    names = sorted(set(re.findall(r"\((\D\w*)\)", atoms)))
    test = re.sub(r"(?<![<>!])=", "==", constraint).replace(",", " and ") or "True"
    for values in itertools.product(VALUES, repeat=len(names)):
        binding = dict(zip(names, values))
        ground = re.sub(r"\((.*?)\)", lambda found: f"({eval(found[1], {}, binding)})", atoms)
        if eval(test, {}, binding) and multiset(ground) <= configuration:
            return True
    return False


def agrees_with_the_steps(seed):
    random = Random(seed)
    rules = [(random_side(random, 1), random_side(random, 0)) for _ in range(2)]
    given = random_side(random, 1)
    text = "pred a, b, p(int);\n" + "".join(
        f"rule {left} -> {right}{bounded(left + right)};\n" for left, right in rules)
    forward = [(instances(left)[value], instances(right)[value])
               for left, right in rules for value in VALUES]
    for name, option, steps in [("wp", "--post", forward),
                                ("sp", "--pre", [step[::-1] for step in forward])]:
        lines = msrc(name, write("f.msr", text), option, given + bounded(given)).stdout.splitlines()
        for state in SMALL:
            expected = any(taken <= state and target <= state - taken + added
                           for taken, added in steps for target in instances(given).values())
            assert any(covers(state, line) for line in lines) == expected, (
                f"{name} of {given} is {lines}, which is wrong on {+state}, in\n{text}")


for seed in range(40):
    add_test(f"agrees with the steps, seed {seed}", agrees_with_the_steps, seed)
run_tests()
