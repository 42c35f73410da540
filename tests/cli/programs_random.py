"""Random C functions: the interpreter beside the compiler, and the rest beside enumeration.

MSRC_TEST_SEEDS=FIRST:END takes other seeds, or more.
"""

import json
import os
import shlex
from random import Random

from harness import add_test, check, msrc, run, run_tests, same, write
from programs_generator import PLAIN_VALUES, Enumerator, Generator, predicate

BITS = 3
NARROW = ["--int-bits", str(BITS)]
WIDE_TYPES = ["int", "int", "unsigned", "long", "unsigned long", "short", "unsigned short",
              "signed char", "unsigned char", "_Bool"]
WIDE_CONSTANTS = [0, 1, 2, 3, 10, -1, -8, 255, "0x55", "7u", "100L", 2147483647, "0x80000000",
                  "0xFFFFFFFFFFFFFFFFul"]
WIDE_INPUTS = [0, 1, 2, 7, -1, -5, 100, 2**31 - 1, -2**31, 2**63 - 1, -2**63]

# V keeps the compiler from folding or narrowing an overflow away. That or a false assertion traps.
DRIVER = r"""
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#define V(e) ({ __auto_type v = (e); v; })
#define UP(x, e) x = V(x + e)
#define DOWN(x, e) x = V(x - e)
#define assert(e) ((e) ? (void)0 : __builtin_trap())
static sigjmp_buf trap;
static void on_trap(int number) { siglongjmp(trap, number); }
#define SHOW(v) printf((v) < 0 ? "%lld " : "%llu ", (long long)(v))
#define TRY(f, A, B, a, b) SHOW((A)a); SHOW((B)b); \
  if (sigsetjmp(trap, 1)) puts("failure"); else printf("%ld\n", f(a, b));
"""


def seeds(count):
    return range(*map(int, os.environ.get("MSRC_TEST_SEEDS", f"0:{count}").split(":")))


def compiled_results(functions, random):
    calls = [(name, each.declared, random.choice(WIDE_INPUTS), random.choice(WIDE_INPUTS))
             for name, each in functions.items() for _ in range(3)]
    write("all.c", DRIVER + "".join(each.text(name, "long") for name, each in functions.items())
          + "int main(void) { signal(SIGILL, on_trap); signal(SIGTRAP, on_trap);\n"
          + "".join(f"TRY({name}, {types['a']}, {types['b']}, {a % 2**64}ul, {b % 2**64}ul)\n"
                    for name, types, a, b in calls) + "}\n")
    run(*shlex.split(os.environ.get("CC", "cc")), "-w", "-fsanitize=undefined",
        "-fsanitize-undefined-trap-on-error", "all.c", "-o", "all")
    lines = run("./all").stdout.splitlines()
    same(len(lines), len(calls))
    return [(call[0], *line.split()) for call, line in zip(calls, lines)]


def the_interpreter_agrees_with_the_compiler():
    functions = {f"f{seed}": Generator(Random(seed), WIDE_TYPES, WIDE_CONSTANTS).function(2)
                 for seed in seeds(40)}
    results = compiled_results(functions, Random(0))
    for name, a, b, expected in results:
        text = PLAIN_VALUES + functions[name].text(name, "long")
        done = msrc("run", "--json", write("f.c", text), f"a={a}", f"b={b}", status=(0, 1))
        actual = "failure" if done.returncode else json.loads(done.stdout)["state"]["__return"]
        assert actual == expected, f"{text}on {a}, {b} gives {actual}, not {expected}"
    same({each[-1] == "failure" for each in results}, {False, True})


def random_condition(random, names):
    left, right = random.choice(names), random.choice([*names[:-1], "0", "1", "2"])
    return f"{left} {random.choice(['<', '<=', '==', '!=', '>'])} {right} + {random.randint(0, 1)}"


class Subject:
    """A function over narrow words, in f.c, with all its runs."""

    def __init__(self, seed, types, **kind):
        self.random = Random(seed)
        function = Generator(self.random, types, [0, 1, 2, 3], **kind).function(1)
        enumerator = Enumerator(function, BITS)
        self.runs = enumerator.results()
        self.outputs = [(*start, end) for start in self.runs for end in enumerator.values("int")]
        self.text = PLAIN_VALUES + function.text()
        write("f.c", self.text)

    def postcondition(self):
        return random_condition(self.random, ["a", "b", "__return"])

    def transform(self, subcommand, condition):
        option = "--pre" if subcommand == "sp" else "--post"
        printed = msrc(subcommand, "f.c", option, condition, *NARROW).stdout
        return where(printed, self.outputs if subcommand == "sp" else self.runs)

    def agrees(self, what, actual, expected):
        assert actual == expected, f"{what} differs on {sorted(actual ^ expected)} in\n{self.text}"


def where(condition, states):
    holds = predicate(condition)
    return {state for state in states if holds(**dict(zip(["a", "b", "__return"], state)))}


def transformers_agree_with_enumeration(seed):
    subject = Subject(seed, ["int", "unsigned"], chooses=True)
    pre, post = random_condition(subject.random, ["a", "b"]), subject.postcondition()
    starts, good = where(pre, subject.runs), where(post, subject.outputs)
    fates = {start: {(*start, end) in good for end in ends} for start, ends in subject.runs.items()}
    wp, wlp, sp = map(subject.transform, ["wp", "wlp", "sp"], [post, post, pre])
    subject.agrees(f"wp of {post}", wp, {start for start in fates if True in fates[start]})
    subject.agrees(f"wlp of {post}", wlp, {start for start in fates if False not in fates[start]})
    subject.agrees(f"sp of {pre}", sp, {(*start, end) for start in starts
                                        for end in subject.runs[start] if end is not None})

    # The three forms of a triple. A run that fails is in no sp.
    report = check("f.c", "--pre", pre, "--post", post, *NARROW, status=(0, 1))
    fails = any(None in subject.runs[start] for start in starts)
    same({report["verdict"] == "safe", starts <= wlp, sp <= good and not fails}, {starts <= wlp})
    for failed in (each for each in report["properties"] if each["verdict"] == "unsafe"):
        assert (int(failed["inputs"]["a"]), int(failed["inputs"]["b"])) in starts - wlp


def the_weakest_precondition_has_a_proof(seed):
    """Most random triples are false. This one is true, and only just."""
    subject = Subject(seed, ["int", "unsigned"], chooses=True)
    post = subject.postcondition()
    pre = msrc("wlp", "f.c", "--post", post, *NARROW).stdout.strip()
    for subcommand in ("check", "vc"):
        msrc(subcommand, "f.c", "--pre", pre, "--post", post, *NARROW)


def the_laws_hold(seed):
    """Of functions that never fail."""
    chooses = seed % 2 == 1
    subject = next(each for each in (
        Subject(seed + 1000 * attempt, ["unsigned"], chooses=chooses, fails=False)
        for attempt in range(100)) if all(None not in ends for ends in each.runs.values()))
    first, second = subject.postcondition(), subject.postcondition()
    conditions = [first, second, f"{first} || {second}"]
    wp, wlp = ([subject.transform(name, each) for each in conditions] for name in ("wp", "wlp"))
    subject.agrees("not wp(not Q)", set(subject.runs) - subject.transform("wp", f"!({first})"),
                   wlp[0])
    subject.agrees("wp of a union", wp[2], wp[0] | wp[1])
    assert wlp[2] >= wlp[0] | wlp[1]
    if not chooses:
        same(wp, wlp)
        subject.agrees("wlp of a union", wlp[2], wlp[0] | wlp[1])


add_test("the interpreter agrees with the compiler", the_interpreter_agrees_with_the_compiler)
for function, count in [(transformers_agree_with_enumeration, 12),
                        (the_weakest_precondition_has_a_proof, 6), (the_laws_hold, 6)]:
    for seed in seeds(count):
        add_test(f"{function.__name__.replace('_', ' ')}, seed {seed}", function, seed)
run_tests()
