"""`msrc run` on specifications: random runs, saved traces and the conversation."""

import json
import re
from pathlib import Path

from harness import (SPECS, add_test, contains, msrc, reports, run_tests, same, started, test,
                     write)

TICKET = SPECS / "locks/ticket.msr"
FAULTY = SPECS / "locks/ticket_faulty.msr"
SEMAPHORE = SPECS / "synchronisation/semaphore.msr"


def simulate(*arguments, status=0):
    (report,) = reports(msrc("run", "--json", *arguments, status=status).stdout)
    return report


def last(report):
    return report["trace"][-1]["configuration"]


def converse(model, *commands, options=(), status=0):
    """The answer to each command, after the greeting."""
    typed = "".join(f"{command}\n" for command in commands)
    output = msrc("run", "-i", model, *options, input=typed, status=status).stdout
    return re.split(r"(?m)^> .*\n", output)


@test
def a_seed_fixes_the_run():
    runs = [msrc("run", TICKET, "--seed", seed, "--steps=30").stdout for seed in "0123401"]
    same((runs[:2], len(set(runs))), (runs[5:], 5))
    same(simulate(TICKET, "--steps=30")["trace"][:21], simulate(TICKET)["trace"])
    same(len(simulate(TICKET, "--steps=0")["trace"]), 1)


@test
def every_model_runs_and_violates_only_what_is_unsafe():
    for model in sorted(SPECS.rglob("*.msr")):
        expected = " ".join(re.findall(r"(?m)^# expect: (.*)", model.read_text("utf-8")))
        for found in simulate(model, "--steps=60", status=(0, 1))["properties"]:
            contains(expected, f"{found['name']} {found['verdict']}")


@test
def a_run_ends_at_a_violation_and_replays():
    report = simulate(FAULTY, "--steps=all", status=1)
    length = len(report["trace"]) - 1
    same(report["properties"], [{"name": "mutex", "verdict": "unsafe", "step": length}])
    same(msrc("replay", FAULTY, "-", input=json.dumps(report)).stdout,
         f"mutex: valid trace of {length} steps\n")
    report["properties"][0]["step"] -= 1
    msrc("replay", FAULTY, "-", input=json.dumps(report), status=1)


@test
def a_run_goes_on_past_what_is_reachable_or_not_selected():
    model = write("a.msr", "initial at(0); rule at(x) -> at(x + 1) : x < 5;"
                           "reachable [two] at(2); unsafe [four] at(4);")
    contains(msrc("run", model, status=1).stdout,
             "two: reached at step 2\nfour: violated at step 4")
    report = simulate(model, "--property=two")
    same((last(report), report["stuck"]), ({"at(5)": 1}, True))
    contains(msrc("replay", model, "-", input=json.dumps(report)).stdout, "of 2 steps")


@test
def each_star_has_its_copies():
    model = write("a.msr", "pred c(key id); initial a* | b* | c(_)*; unsafe a | b^9;")
    start = last(simulate(model, "--copies=5"))
    same((start.pop("a"), start.pop("b"), list(start.values())), (5, 5, [1] * 5))


def takes_steps(rule, count):
    model = write("a.msr", f"initial go | p(0); rule {rule}; unsafe go^2;")
    report = simulate(model, "--steps=9")
    same((len(report["trace"]) - 1, report["stuck"]), (count, count < 9))


for rule, count in [
    ("go -> go | p(x) : 0 <= x < 7 unless p(x)", 6),
    ("go -> go | p(x) unless p(y) : x - 1000 < y", 9),
    ("go -> p(x) : 3 * x = 1000 + 7 * y, y > 50", 1),
    ("go | p(y) -> p(x) : 2 * x = 2 * y + 1", 0),
    ("go -> go | p(x) : 0 < x < 3 unless p(y) | p(z) : y + z = 9 * x or y = x", 2),
]:
    add_test(f"a run is stuck only where nothing fires: {rule}", takes_steps, rule, count)


@test
def every_rule_and_every_process_gets_its_turn():
    model = write("a.msr", "initial " + " | ".join(f"p({n})" for n in range(100)) + ";"
                           "rule [a] p(x) -> p(x); rule [b] p(0) -> p(0); unsafe p(-1);")
    steps = simulate(model, "--steps=1000")["trace"][1:]
    assert 400 < sum(step["rule"] == "b" for step in steps) < 600
    assert len({step["bindings"].get("x") for step in steps}) > 90


@test
def the_user_picks_a_step_and_goes_back():
    start, one, two, back, again, _ = converse(SEMAPHORE, "1", "1", "back", "b 9")
    contains(start, "initial:  idle^3 | permit^3\n", "1) acquire")
    contains(one, "step 1 ", "now:      idle^2 | permit^2 | use\n", "2) release")
    contains(two, "step 2 ", "use^2\n")
    same(back, one)
    assert start.endswith(again)


@test
def the_user_chooses_values():
    answers = converse(FAULTY, "fire start t=-40", "f join", f"fire take [t' = {10**21}]",
                       "fire enter a=3", "fire start")
    contains(answers[3], "count(1000000000000000000000) | turn(-40) | wait(-40)\n")
    contains(answers[4], "no such step")
    contains(answers[5], "no such step")


@test
def a_slip_in_a_command_changes_nothing():
    slips = {"0": "from 1 to 3", "4": "from 1 to 3", "1x": "from 1 to 3", "undo": "not a command",
             "fire strt": "mean 'start'", "fire start u=1": "no variable 'u'", "fire": "no rule",
             "fire start t=1/2": "sort int", "fire start t": "needs a value", "back -1": "number",
             "save": "file name"}
    answers = converse(FAULTY, *slips, "trace", "quit", "1")
    for answer, message in zip(answers[1:], slips.values()):
        contains(answer, "error: ", message)
    assert answers[0].endswith(answers[-2]) and answers[-1] == ""


@test
def a_run_starts_from_a_saved_trace_with_its_definitions():
    write("result.json", msrc("check", "--json", SEMAPHORE, "-DN=2", status=1).stdout)
    answers = converse(SEMAPHORE, "back", "save my run.json", options=["--from=result.json"])
    contains(answers[0], "at_limit: violated at step 2\n")
    resumed = simulate(SEMAPHORE, "--from=my run.json", "--steps=0")
    same((resumed["definitions"], len(resumed["trace"])), ({"N": "2"}, 2))
    contains(msrc("run", SEMAPHORE, "--from=result.json", "-DN=3", status=2).stderr, "no run of")
    contains(msrc("run", SEMAPHORE, "--from=result.json", "--property=over_limit", status=2).stderr,
             "no trace")


@test
def saving_spares_the_model():
    model = write("a.msr", FAULTY.read_text())
    contains(msrc("run", "-i", model, input="save a.msr\n").stderr, "is an input")
    same(Path(model).read_text(), FAULTY.read_text())


@test
def each_answer_comes_before_the_next_question():
    with started("run", "-i", SEMAPHORE, stdin=-1) as process:
        same([process.stdout.readline() for _ in range(3)][2].split()[:2], ["1)", "acquire"])
        process.stdin.close()
        same(process.wait(), 0)


@test
def options_that_do_not_apply_are_refused():
    for arguments, message in [([TICKET, "x=1"], "-D overrides"), ([TICKET, "--symbolic"], "for C"),
                               (["-", "-i"], "only once"), ([TICKET, "-i", "--json"], "exclude"),
                               (["f.c", "--seed=1"], "--seed is for spec"),
                               ([TICKET, "--seed=-1"], "natural")]:
        contains(msrc("run", *arguments, status=2).stderr, message)


@test
def an_endless_run_meets_the_limits():
    done = msrc("run", TICKET, "--steps=all", "--memory=30M", status=3)
    same((done.stdout, done.stderr), ("", "msrc: stopped: the memory limit was reached\n"))


run_tests()
