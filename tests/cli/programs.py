"""The commands on C programs, and the transformers on specifications."""

import itertools
import json
import re
from pathlib import Path
from xml.etree import ElementTree

from harness import (MSRC, PATIENCE, SPECS, add_test, check, contains, msrc, run, run_tests, same,
                     test, verdicts, write)
from programs_generator import predicate

TRANSFER, COUNT_UP, PAIRS, MIDPOINT, COIN = (
    SPECS / f"programs/{name}.c" for name in ("transfer", "count_up", "pairs", "midpoint", "coin"))
UNBOUNDED = "--integers=unbounded"


def failure(*arguments):
    (failed,) = [each for each in check(*arguments, status=1)["properties"]
                 if each["verdict"] != "safe"]
    return failed


def prints_set(arguments, expected, least=-14):
    """Compared on the values from `least` to 14."""
    printed = msrc(*arguments).stdout
    names = sorted(set(re.findall(r"[a-z_]+", printed + " " + expected)))
    ours, theirs = predicate(printed), predicate(expected)
    for values in itertools.product(range(least, 15), repeat=len(names)):
        state = dict(zip(names, values))
        assert ours(**state) == theirs(**state), f"{printed} is not {expected} at {state}"
    assert len(printed.strip()) <= len(expected) + 8, f"{printed} is not simplified"


def conditions(*arguments, status=0):
    return json.loads(msrc("vc", "--json", *arguments, status=status).stdout)["conditions"]


def is_safe(*arguments):
    same(set(verdicts(check(*arguments)).values()), {"safe"})


for arguments in [(TRANSFER, UNBOUNDED), (TRANSFER, "--post=target >= amount", UNBOUNDED),
                  (COUNT_UP,), (PAIRS,), (MIDPOINT, UNBOUNDED)]:
    add_test(" ".join([arguments[0].name, *arguments[1:], "is safe"]), is_safe, *arguments)

for name, path, condition, expected, least in [
    ("wlp", TRANSFER, "--post=target >= 10", "amount > source || target + amount >= 10", 0),
    ("wp", TRANSFER, "--post=target >= 10", "amount <= source && target + amount >= 10", 0),
    ("wp", COIN, "--post=__return > 0", "x >= 0", -14),
    ("wlp", COIN, "--post=__return > 0", "x >= 2", -14),
    ("sp", COIN, "--pre=x == 0", "x == 0 && (__return == 1 || __return == -1)", -14),
    # Every run of coin ends in the union, though from no state does every run end in one part.
    ("wlp", COIN, "--post=__return == 1", "0", -14),
    ("wlp", COIN, "--post=__return == -1", "0", -14),
    ("wlp", COIN, "--post=__return == 1 || __return == -1", "x == 0", -14),
]:
    add_test(f"{name} {path.name} {condition}", prints_set, [name, path, condition, UNBOUNDED],
             expected, least)


@test
def a_transfer_can_wrap():
    inputs = {name: int(value) for name, value in failure(TRANSFER)["inputs"].items()}
    assert inputs["amount"] <= inputs["source"] and inputs["target"] + inputs["amount"] >= 2**32
    same(failure(TRANSFER, "--post=target >= amount", "--int-bits=4")["inputs"],
         {"amount": "1", "source": "1", "target": "15"})


@test
def a_midpoint_can_overflow():
    failed = failure(MIDPOINT)
    same((failed["failure"], failed["line"]), ("signed overflow", 6))
    inputs = [f"{name}={value}" for name, value in failed["inputs"].items()]
    contains(msrc("run", MIDPOINT, *inputs, status=1).stderr, ":6:", "signed overflow")


@test
def an_invariant_gives_three_conditions():
    same([(each["line"], each["verdict"]) for each in conditions(COUNT_UP, UNBOUNDED)],
         [(4, "valid"), (7, "valid"), (7, "valid")])


@test
def z3_agrees_on_the_conditions():
    for path, expected in [(COUNT_UP, ["unsat"] * 5), (MIDPOINT, ["unsat", "sat"])]:
        script = msrc("vc", "--smtlib", path).stdout
        same(run("z3", f"-T:{PATIENCE}", "-in", input=script).stdout.split(), expected)


def pairs_with(invariant):
    return write("f.c", PAIRS.read_text().replace("while", f"/*@ Inv Assert {invariant} */ while"))


@test
def a_weak_invariant_fails_its_condition_and_is_strengthened():
    path = pairs_with("n >= 0")
    same([each["verdict"] for each in conditions(path, UNBOUNDED, status=1)],
         ["invalid", "valid", "valid"])
    contains(msrc("vc", path, UNBOUNDED, status=1).stdout, "false from")
    (added,) = check(path, UNBOUNDED)["invariants"]
    msrc("vc", pairs_with(f"n >= 0 && ({added['condition']})"), UNBOUNDED)


@test
def an_invariant_that_cannot_be_simplified_is_still_printed():
    path = write("f.c", """int f(int a, unsigned b) { int c = a; a -= 2;
        for (int i = 0; i < 3; i++) { b += 1; assert(b < c || (a > 1 ? 1 : b) < a); }
        return a - 1; }""")
    msrc("vc", path, "--int-bits=3",
         "--pre=a >= -1 && (a <= 1 || a + b >= 10) && (b >= 7 || a + b <= 2 || a >= b - 2)")


@test
def a_false_invariant_is_refuted_by_a_run():
    same(failure(pairs_with("n >= 1"), "--property=invariant_entry_7")["inputs"], {"n": "0"})
    contains(msrc("run", pairs_with("found < 2"), "n=6", status=1).stderr, "after an iteration")


@test
def a_simple_loop_is_exact():
    path = write("f.c", "int f(int x, int y) { while (x > 0) { x--; y += 2; } return y; }")
    prints_set(["wp", path, "--post=__return == 10", UNBOUNDED],
               "(x <= 0 && y == 10) || (x > 0 && 2 * x + y == 10)")
    prints_set(["sp", path, "--pre=x >= 0 && y == 0", UNBOUNDED],
               "x >= 0 && y == 0 && __return == 2 * x")


@test
def a_large_bound_costs_what_a_small_one_does():
    path = write("f.c", "void f(void) { int y = 0; for (int x = N; x > 0; x--) y += 2;\n"
                        "assert(y == 2 * N - SLIP); }")
    for slip in (0, 1):
        small, large = (check(path, f"-DN={bound}", f"-DSLIP={slip}", status=slip)["statistics"]
                        for bound in (10, 100000))
        assert large["work"] <= 1.5 * small["work"], (small, large)


@test
def a_total_is_bounded_by_its_rate():
    is_safe(write("f.c", """/*@ requires 0 < days < 100000; ensures 1980 <= \\result < 2300; */
        int year_of(int days) {
          int year = 1980;
          for (; days > 366; year++) if (year % 4 == 0) days -= 366; else days -= 365;
          return year;
        }"""))


@test
def many_tests_in_a_row_have_their_conditions_decided():
    body = "".join(f"if (unknown()) y += {i % 3 + 1};\nskip{i}: y++;\n" for i in range(30))
    path = write("f.c", "void f(void) { int y = 0, z = 0;\n/*@ Inv y == 0 */ while (unknown());\n"
                        f"{body}assert(y <= 90); assert(z == 0); }}")
    same([each["verdict"] for each in conditions(path, UNBOUNDED, status=1)],
         ["valid", "valid", "valid", "invalid"])


@test
def a_long_path_keeps_its_facts():
    text = "void f(int x) {\n" + "".join(f"assume(x > {i});\n" for i in range(200))
    is_safe(write("f.c", text + "assert(x >= 200); }"))
    same(failure(write("f.c", text + "assert(x > 200); }"))["inputs"], {"x": "200"})


@test
def the_inputs_of_the_standard_library_have_their_ranges():
    path = write("f.c", """/*@ assigns \\nothing; */ _Bool pin(void);
        int g;
        int main() { int die = rand() % 6 + 1, c = getchar();
                     if (die < 1 || pin() > 1 || g) assert(!"impossible");
                     assert(EOF <= c && c <= 255 && "a byte");
                     assert(c != EOF || die != 6); }""")
    same(failure(path)["line"], 6)


@test
def a_recursive_call_can_break_its_precondition():
    path = write("f.c", "/*@ requires x <= 100; ensures \\result == 91; */\n"
                        "int f(int x) { return x > 100 ? x - 10 : f(f(x + 11)); }")
    same(failure(path)["verdict"], "unsafe")


@test
def trial_runs_find_what_lies_deep_or_behind_bits():
    path = write("f.c", "int f(int n) { int s = 0; for (int i = 1; i <= n; i++) s += 50 * i; }")
    assert int(failure(path)["inputs"]["n"]) >= 9268
    path = write("f.c", """void f(uint8_t x) { uint8_t b = x ^ (x >> 1);
                           b ^= b >> 4; b ^= b >> 2; assert(b == x); }""")
    msrc("run", path, f"x={failure(path)['inputs']['x']}", status=1)


@test
def a_mask_reaches_both_operands():
    path = write("f.c", "unsigned f(unsigned a, unsigned b)\n"
                        "{ return a / 2 + b / 2 + (a & b & 1); }")
    is_safe(path, "--post=__return == (a + b) / 2")
    inputs = failure(path, "--post=__return == a / 2 + b / 2")["inputs"]
    same([int(value) % 2 for value in inputs.values()], [1, 1])


@test
def a_fixpoint_out_of_reach_is_marked():
    path = write("f.c", "int f(int x) { while (x > 1 && x % 2 == 0) x /= 2; return x; }")
    for name, side in [("wp", "under"), ("wlp", "over")]:
        done = run(MSRC, name, path, "--post=__return == 1", UNBOUNDED, "--json", status=3,
                   timeout=2 * PATIENCE)
        assert predicate(json.loads(done.stdout)["condition"])(x=16)
        same(json.loads(done.stdout)["approximation"], side)


@test
def a_run_that_fails_counts_for_neither_transformer():
    path = write("f.c", "int f(int x) { assert(x != 3); return x; }")
    for name in ("wp", "wlp"):
        prints_set([name, path, "--post=__return > 0"], "x > 0 && x != 3")


@test
def a_run_warns_and_goes_on():
    done = msrc("run", TRANSFER, "amount=3", "source=2", status=1)
    contains(done.stderr, "7:5: warning: the assumption is false")
    same(done.stdout, "source = 4294967295\ntarget = 3\namount = 3\n")


@test
def a_symbolic_run_gives_terms_and_refuses_loops():
    contains(msrc("run", TRANSFER, "--symbolic", UNBOUNDED).stdout, "if amount <= source:",
             "source = source - amount", "target = amount + target")
    contains(msrc("run", PAIRS, "--symbolic", status=2).stderr, "pairs.c:7:5: error")


@test
def the_plot_marks_where_the_target_wraps():
    msrc("check", TRANSFER, "--post=target >= amount", "--int-bits=4", "--plot=amount,target",
         "--output=plot.svg", status=1)
    picture = ElementTree.parse("plot.svg")
    assert {"amount", "target", "0", "15"} <= {each.text for each in picture.findall("{*}text")}
    fills = [each.get("fill") for each in picture.findall("{*}g/{*}rect")]
    same([fill != fills[0] for fill in fills],
         [amount + target > 15 for amount in range(16) for target in range(16)])


CALLS = """int g, h;
/*@ requires 0 <= x < 100; ensures %s; */
int next(int x) { g = x; return x + 1; }
int main(void) { h = 7; assert(next(%d) == 2); assert(h == 7); }
"""


@test
def a_call_is_proved_by_its_contract_or_else_by_its_body():
    for contract, status in [("\\result == x + 1", 0), ("\\result > x", 1)]:
        path = write("f.c", CALLS % (contract, 1))
        msrc("vc", path, status=status)
        is_safe(path)
    same(failure(write("f.c", CALLS % ("\\result > x", -1)))["name"], "require_4")


@test
def a_false_contract_proves_nothing():
    report = check(write("f.c", CALLS % ("\\result == 2", 5)), status=1)
    same(verdicts(report)["assert_4"], "unsafe")


@test
def only_main_starts_with_the_initial_globals():
    text = "int g = 3, h;\nint %s(void) { assert(g == 3 && h == 0); }"
    is_safe(write("f.c", text % "main"))
    same(set(failure(write("f.c", text % "other"))["inputs"]), {"g", "h"})


@test
def a_parameter_is_its_value_on_entry_and_a_global_that_on_exit():
    is_safe(write("f.c", "int g;\n/*@ Ensure g == x && __return == g@pre */\n"
                         "int f(int x) { int old = g; g = x; x = 0; return old; }"))


@test
def the_spellings_of_the_competition_work():
    path = write("f.c", """extern int __VERIFIER_nondet_int(void);
        void reach_error(void) {}
        int main() { int x = __VERIFIER_nondet_int(), y; __VERIFIER_assume(x > 0);
                     __VERIFIER_assert(x != 0);
                     if (x == 5 && y == 6) reach_error(); }""")
    same(failure(path)["line"], 5)


def is_refused(text, name):
    """At the ^, which is no part of the file."""
    done = msrc("check", write("f.c", text.replace("^", "")), status=2)
    contains(done.stderr, f"f.c:1:{text.index('^') + 1}: error: ", name)


for text, name in [
    ("int f(int ^*p) { return 0; }", "pointers"),
    ("void f(void) { int a^[3]; }", "arrays"),
    ("^struct s { int x; };", "structs"),
    ("^double f(void) { return 0; }", "floats"),
    ("int f(int x) { return x + ^0.5; }", "floats"),
    ("int f(int x, int y) { return ^x * y; }", "a product of two variables"),
    ("int f(int x, int y) { return ^x / y; }", "division by a variable"),
    ("int f(int x) { return x > 0 ? ^f(x - 1) : 0; }", "recursion without a contract"),
    ("int f(int x) { return ^x++ + x; }", "in which order"),
]:
    add_test(f"refused: {name}", is_refused, text, name)


@test
def a_file_as_people_save_it_gives_the_same_result():
    text = "// caf\xe9\n" + COUNT_UP.read_text().replace("    ", "\t").rstrip()
    expected = verdicts(check(write("f.c", text)))
    for saved in (text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("latin-1"),
                  text.replace("\n", "\r").encode(), text.replace(" ", "\xa0").encode()):
        Path("my file.C").write_bytes(saved)
        same(verdicts(check("my file.C")), expected)


def patterns(name, text, *arguments, status=0):
    return set(msrc(name, write("f.msr", text), *arguments, status=status).stdout.splitlines())


@test
def a_weak_inferred_invariant_does_not_make_a_function_wrong():
    """The two sums are equal, which no linear invariant shows."""
    text = """/*@ requires 0 <= n && n <= 1000; ensures \\result == 0; */
    int f(int n) {
        int s = 0, t = 0;
        for (int i = 0; i < n; i++) s += i;
        for (int i = 0; i < n; i++) t += i;
        return s - t;
    }"""
    contains(msrc("vc", write("f.c", text), status=3).stderr, "may be too weak")


@test
def the_preimage_keeps_the_empty_overlap():
    text = "pred c; rule a -> b;"
    same(patterns("wp", text, "--post=c"), {"c | a"})
    same(patterns("wlp", text, "--post=never b"), {"never a;"})
    same(patterns("sp", text, "--pre=a | c"), {"c | b"})


@test
def a_run_of_a_specification_has_its_rules_and_steps():
    text = "rule [first] a -> b; rule [second] b -> c;"
    same(patterns("wp", text, "--post=c", "--rule=second"), {"b"})
    assert "a" in patterns("wp", text, "--post=c", "--steps=2")
    same(patterns("wp", text, "--post=c", "--steps=all"), {"a", "b", "c"})


@test
def a_set_that_is_not_upward_closed_is_marked():
    done = msrc("wp", write("f.msr", "pred c; rule a -> b unless c;"), "--post=b", status=3)
    contains(done.stderr, "over-approximation")


run_tests()
