"""certify and replay accept good evidence, and say what is wrong with bad evidence."""

import json
from pathlib import Path

from harness import SPECS, add_test, check, contains, msrc, run_tests, same, test, write, z3_answers

SEMAPHORE = SPECS / "synchronisation/semaphore.msr"

LOCK = """initial idle* | lock;
rule [enter] idle | lock -> use;
rule [leave] use -> idle | lock;
unsafe [mutex] use | use;
"""
LEMMAS = "never use | use;\nnever use | lock;\nnever lock | lock;\n"


@test
def a_certificate_may_be_written_by_hand():
    for lemmas in (LEMMAS, "bound use + lock = 1;"):
        arguments = write("lock.msr", LOCK), write("proof", lemmas)
        contains(msrc("certify", *arguments).stdout, "mutex: proved\nvalid:")
        same(z3_answers(*arguments), {"unsat"})


def is_refuted(lemmas, *messages):
    arguments = write("lock.msr", LOCK), write("proof", lemmas)
    contains(msrc("certify", *arguments, status=1).stdout, "invalid:", *messages)
    assert "sat" in z3_answers(*arguments)


add_test("a lemma that a rule breaks", is_refuted, "never use | use;\nnever use | lock;\n",
         "lemma:    proof:2: never", "rule:     lock.msr:2: rule [enter]", "before:", "lock^2",
         "after:")
add_test("a lemma that fails initially", is_refuted, LEMMAS + "never idle^5;",
         "does not hold initially", "proof:4:", "idle^5")
add_test("lemmas that are too weak", is_refuted, "bound use + lock <= 2;", "mutex: not proved\n",
         "lock.msr:4:", "use^2")
add_test("an empty certificate", is_refuted, "", "mutex: not proved\n")
add_test("a claim is not believed", is_refuted, "# proves: mutex\n", "mutex: not proved\n")


@test
def every_lemma_of_a_found_certificate_is_checked_alike_by_z3():
    model = SPECS / "locks/ticket_gap.msr"
    msrc("check", model, "--certificate", "proof")
    lemmas = Path("proof").read_text().split(";")[:-1]
    n_invalid = 0
    for dropped in range(len(lemmas)):
        write("weaker", "".join(f"{each};" for each in lemmas[:dropped] + lemmas[dropped + 1:]))
        invalid = msrc("certify", model, "weaker", status=(0, 1)).returncode == 1
        same("sat" in z3_answers(model, "weaker"), invalid)
        n_invalid += invalid
    assert n_invalid > 0


@test
def a_certificate_does_not_fit_a_faulty_variant():
    model = SPECS / "security/needham_schroeder.msr"
    msrc("check", model, "-D", "LOWE=1", "--certificate", "proof")
    contains(msrc("certify", model, "proof", status=1).stdout, "[a_sends_3]")


@test
def a_certificate_is_held_to_what_it_claims():
    msrc("check", SEMAPHORE, "--certificate", "proof", status=1)
    contains(msrc("certify", SEMAPHORE, "proof").stdout, "over_limit: proved\n",
             "at_limit: not proved (and not claimed)\n")
    msrc("certify", SEMAPHORE, "proof", "--property", "at_limit", status=1)
    proof = Path("proof").read_text()
    msrc("certify", SEMAPHORE, write("crlf", "\ufeff" + proof.replace("\n", "\r\n")))
    msrc("certify", SEMAPHORE, write("more", proof + "# proves: at_limit\n"), status=1)
    contains(msrc("certify", SEMAPHORE, write("other", proof + "# proves: x\n"), status=1).stdout,
             "no such property")
    unclaimed = write("unclaimed", proof.replace("# proves", "#"))
    msrc("certify", SEMAPHORE, unclaimed, status=1)
    msrc("certify", SEMAPHORE, unclaimed, "--property", "over_limit")


@test
def a_certificate_must_prove_something():
    model = write("lock.msr", LOCK.replace("unsafe", "never"))
    contains(msrc("certify", model, write("proof", ""), status=1).stdout, "prove no property")
    msrc("certify", "--smtlib", model, "proof", status=2)
    msrc("certify", model, write("proof", LEMMAS))


@test
def a_malformed_certificate_is_bad_input():
    done = msrc("certify", write("lock.msr", LOCK), write("proof", "never usee;"), status=2)
    contains(done.stderr, "proof:1:7: error:")


def rejects_trace(corrupt, message):
    model = SPECS / "locks/ticket_faulty.msr"
    report = check(model, "--engine", "plain", status=1)
    corrupt(report["properties"][0]["trace"])
    done = msrc("replay", model, write("result.json", json.dumps(report)), status=1)
    contains(done.stdout, "mutex: invalid\n", message)


for name, corrupt, message in [
    ("a wrong start", lambda t: t[0]["configuration"].update(think=1), "step 0: this is no init"),
    ("a wrong rule", lambda t: t[1].update(rule="leave", bindings={}), "step 1: no instance"),
    ("an unknown rule", lambda t: t[2].update(rule="fly"), "step 2: the specification has no"),
    ("an extra atom", lambda t: t[4]["configuration"].update({"use(9)": 1}), "step 4: no inst"),
    ("a wrong binding", lambda t: t[7]["bindings"].update(a="77"), "step 7: no instance"),
    ("an unknown variable", lambda t: t[7]["bindings"].update(z="0"), "no variable 'z'"),
    ("a value of no sort", lambda t: t[7]["bindings"].update(a="1/2"), "sort int"),
    ("an unknown atom", lambda t: t[3]["configuration"].update(gone=1), "step 3: 'gone'"),
    ("negative copies", lambda t: t[3]["configuration"].update(think=-1), "no natural number"),
    ("countless copies", lambda t: t[3]["configuration"].update({"use(1)": 10**15}), "too many"),
    ("a skipped step", lambda t: t.pop(3), "step 3: no instance"),
    ("an early end", lambda t: t.pop(), "step 6: the trace ends without"),
    ("no steps", lambda t: t.clear(), "comes with no trace"),
]:
    add_test(f"replay rejects {name}", rejects_trace, corrupt, message)


@test
def replay_uses_the_recorded_definitions_unless_told_otherwise():
    lines = [msrc("check", "--json", SEMAPHORE, "-D", f"N={n}", status=1).stdout for n in (1, 5)]
    result = write("result.json", "".join(lines))
    contains(msrc("replay", SEMAPHORE, result).stdout, "(-D N=1): valid", "(-D N=5): valid")
    contains(msrc("replay", SEMAPHORE, result, "-D", "N=5", status=1).stdout, "step 0")


@test
def replay_picks_its_file_from_a_batch():
    faulty = SPECS / "locks/ticket_faulty.msr"
    write("result.json", msrc("check", "--json", faulty, SEMAPHORE, status=1).stdout)
    same(msrc("replay", SEMAPHORE, "result.json").stdout, "at_limit: valid trace of 3 steps\n")
    moved = write("semaphore.msr", SEMAPHORE.read_text())
    contains(msrc("replay", moved, "result.json").stdout, "at_limit: valid")
    contains(msrc("replay", write("lock.msr", LOCK), "result.json", status=2).stderr, "none of")


@test
def replay_reads_json_as_other_tools_save_it():
    report = check(SPECS / "locks/ticket_faulty.msr", status=1)
    for step in report["properties"][0]["trace"]:
        step.pop("bindings", None)
    text = "\ufeff" + json.dumps(report, indent=2, sort_keys=True).replace("\n", "\r\n")
    done = msrc("replay", SPECS / "locks/ticket_faulty.msr", write("result.json", text))
    contains(done.stdout, "mutex: valid trace")


@test
def a_result_that_is_none_is_bad_input():
    for text, place in [("", "1:1"), ("mutex: safe\n", "1:"), ("[]", "1:1"),
                        ('{"properties": []}\n{"properties": [', "2:")]:
        done = msrc("replay", SEMAPHORE, write("result.json", text), status=2)
        contains(done.stderr, f"result.json:{place}", "error:")


run_tests()
