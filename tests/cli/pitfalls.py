"""Inputs that have misled other verifiers. The evidence for each verdict is checked again."""

import json

from expectations import MODES
from harness import add_test, check, msrc, run_tests, same, verdicts, write, z3_answers

HUGE = 1234567890123456789012345678901234567890


def has_verdicts(text, expected):
    """`expected` has, for each property, "safe" or the last configuration of its trace."""
    model = write("model.msr", text)
    is_safe = [each == "safe" for each in expected]
    for mode in MODES:
        report = check(model, *MODES[mode], "--certificate=proof", status=int(not all(is_safe)))
        same(list(verdicts(report).values()), ["safe" if each else "unsafe" for each in is_safe])
        for finding, last in zip(report["properties"], expected):
            if last != "safe":
                same(finding["trace"][-1]["configuration"], last)
        if not all(is_safe):
            msrc("replay", model, write("result.json", json.dumps(report)))
        if any(is_safe):
            msrc("certify", model, "proof")
            if mode == "default":
                assert z3_answers(model, "proof") <= {"unsat"}


def case(name, text, *expected):
    add_test(name, has_verdicts, text, expected)


def is_refused(text, message):
    assert message in msrc("check", write("model.msr", text), status=2).stderr


def distinct(variable, count):
    return ", ".join(f"{variable} != {i}" for i in range(count))


for bits in (31, 62, 63, 64):
    top = 2**bits - 1
    case(f"a sum that passes 2^{bits}",
         f"initial p({top}) | p({top}) | p(1); rule p(x) | p(y) -> q(x + y);"
         f"unsafe q(z) : z < 0; unsafe q(z) : z > {top + 1}; unsafe q(z) : z > {2 * top};",
         "safe", {f"q({2 * top})": 1, "p(1)": 1}, "safe")
    case(f"differences that add up past -2^{bits}",
         f"initial a(0); rule a(x) -> b(x - {top}); rule b(x) -> c(x - {top});"
         f"rule c(x) -> d(x - {top}); unsafe d(x) : x > {-3 * top}; unsafe d(x) : x < {-2 * top};",
         "safe", {f"d({-3 * top})": 1})
case("counts that pass 2^32",
     "initial go^2; rule go -> p^3000000000; unsafe p^6000000001; unsafe p^6000000000;",
     "safe", {"p": 6000000000})
case("literals of forty digits",
     f"initial p({HUGE}); rule p(x) -> q(x + 1); unsafe q({HUGE}); unsafe q({HUGE + 1});",
     "safe", {f"q({HUGE + 1})": 1})
case("decimals of forty digits",
     f"domain real; initial p(0.{HUGE}); rule p(x) -> q({10**40} * x);"
     f"unsafe q(x) : x != {HUGE}; unsafe q(_);", "safe", {f"q({HUGE})": 1})
case("rounding of a negative bound",
     "initial p(x) : 2 * x <= -3; unsafe p(x) : x >= -1; unsafe p(x) : x >= -2;",
     "safe", {"p(-2)": 1})
case("rounding of a strict bound",
     "initial p(x) : -3 * x < 6; unsafe p(x) : x <= -2; unsafe p(x) : x <= -1;",
     "safe", {"p(-1)": 1})
case("no rounding of reals",
     "domain real; initial p(x) : 2 * x <= -3; unsafe p(x) : x > -3/2; unsafe p(x) : x >= -1.5;",
     "safe", {"p(-3/2)": 1})
case("even numbers", "initial p(2 * k); rule p(x) -> q(x + 4); unsafe q(7); unsafe q(-8);",
     "safe", {"q(-8)": 1})
case("an integer between reals",
     "pred gap(real, real), hit(int); initial gap(1/4, 3/4) | gap(7/4, 9/4);"
     "rule gap(x, y) -> hit(k) : x < k < y; unsafe hit(_)^2; unsafe hit(_);",
     "safe", {"gap(1/4, 3/4)": 1, "hit(2)": 1})
case("a real that has to be an integer",
     "pred r(real), i(int), n(nat); initial r(-1) | r(1/2); rule r(x) -> i(x); rule r(x) -> n(x);"
     "unsafe i(_)^2; unsafe n(_); unsafe i(_);", "safe", "safe", {"r(1/2)": 1, "i(-1)": 1})
case("values that must parse back",
     f'enum E {{ A }}; pred "a b"(real, int, bool, E); initial "a b"(-1/{HUGE}, -{HUGE}, false, A);'
     'rule "a b"(x, y, b, e) -> "a b"(x, y, true, e); unsafe "a b"(_, _, true, _);'
     f'unsafe "a b"(x, _, _, _) : x < -1/{HUGE};',
     {f"a b(-1/{HUGE}, -{HUGE}, true, A)": 1}, "safe")
case("one contradictory initial statement of two",
     "initial p(x) : x < 0, x > 0; initial q; unsafe p(_); unsafe q;", "safe", {"q": 1})
case("a contradictory star", "initial q | (p(x) : 2 * x = 1)*; unsafe p(_);", "safe")
for name, initial in [("over the reals", "p(x) : x < 0, x > 0"),
                      ("over the integers", "p(x) : 0 < 2 * x < 2"),
                      ("by their keys", "p(1) | p(1)")]:
    add_test(f"initial states that are contradictory {name}", is_refused,
             f"pred p(key int); initial {initial}; unsafe p(_);", "initial")
case("keys that are constants",
     "pred p(key int, key bool), q(key int); initial go | p(1, true) | p(1, false) | p(2, true);"
     "rule go -> q(1) | q(3 - 2); rule p(2, x) -> p(2, x) | p(2, true) | a : x = true;"
     "rule go -> p(2, false) | b;"
     "unsafe q(_); unsafe a; unsafe b;", "safe", "safe",
     {"b": 1} | {f"p({key}, {flag})": 1 for key in (1, 2) for flag in ("true", "false")})
TABLE = {f"p({i * i})": 1 for i in range(40)}
case("forty initial atoms",
     f"initial {' | '.join(TABLE)}; unsafe p(x) | p(x); unsafe p(x) | p(x + 2);"
     "unsafe p(x) | p(x + 77);", "safe", "safe", TABLE)
case("twenty equal atoms in a property", "initial p(0)*; rule p(0) -> p(1); unsafe p(1)^20;",
     {"p(1)": 20})
case("a bad initial state", "initial a^2; rule a -> b; unsafe a | a;", {"a": 2})
case("no rules", "initial p(1) | a*; unsafe p(2); unsafe a^3;", "safe", {"p(1)": 1, "a": 3})
case("an empty pattern", "initial a; rule a -> empty; unsafe empty; unsafe empty unless a;",
     {"a": 1}, {})
case("an empty configuration", "pred a; initial empty; unsafe a; unsafe empty;", "safe", {})
case("forty disequalities on one variable",
     f"initial go; rule go -> p(x) : 0 <= x <= 40, {distinct('x', 40)};"
     "unsafe p(x) : x < 40; unsafe p(_);", "safe", {"p(40)": 1})
case("forty disequalities that leave gaps",
     "initial go; rule go -> p(x) : " + ", ".join(f"x != {2 * i}" for i in range(40)) + ";"
     "unsafe p(x) : x = 20 or x = 78; unsafe p(x) : 36 <= x <= 38;", "safe", {"p(37)": 1})
NAMES = [f"x{i}" for i in range(40)]
case("forty disequalities on forty variables",
     f"initial go; rule go -> p({', '.join(NAMES)}) : {', '.join(f'{x} != 0' for x in NAMES)};"
     f"rule p({', '.join(NAMES)}) -> q(x0, x39); unsafe q(_, 0); unsafe q(1, 1);",
     "safe", {"q(1, 1)": 1})
case("forty disequalities in a chain",
     f"domain real; initial go; rule go -> q(x0, x1, x39) : "
     f"{', '.join(f'{x} != {y}' for x, y in zip(NAMES, NAMES[1:]))};"
     "unsafe q(x, x, _); unsafe q(1, 2, 1);", "safe", {"q(1, 2, 1)": 1})
run_tests()
