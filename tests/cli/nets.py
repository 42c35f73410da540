"""Imported nets from end to end: verdicts, conversion and evidence."""

import json

from harness import add_test, check, contains, msrc, run_tests, same, test, verdicts, write

MUTEX = """vars Idle Busy empty rules
Idle >= 1, empty >= 1 -> Idle' = Idle - 1, empty' = empty - 1, Busy' = Busy + 1;
Busy >= 1 -> Idle' = Idle + Busy, Busy' = 0, empty' = empty + 1;
init Idle >= 1, Busy = 0, empty = {locks}
target Busy >= 2
       Busy >= 1, empty >= 3
invariants Busy = 1
"""
DOUBLING = "vars X y rules X >= 1 -> X' = X + X, y' = y + 1; init X = 1, y = 0 target {}"
THREADS = "2 4\n0 0 -> 1 3 0 ~> 1 0 ~> 2\n"
NET = """<pnml><net id="n">
<place id="p0"><name><text>At rest</text></name><initialMarking><text>2</text></initialMarking>
</place><place id="P-1"/><transition id="go (now)"/>
<arc source="p0" target="go (now)"/><arc source="go (now)" target="P-1"/></net></pnml>"""
QUERY = """<property-set><property><id>Q-0</id><formula><exists-path><finally><integer-le>
<integer-constant>{}</integer-constant><tokens-count><place>P-1</place></tokens-count>
</integer-le></finally></exists-path></formula></property></property-set>"""


def has_verdict(verdict, name, text, *options):
    write(name, text)
    write("converted.msr", msrc("convert", name, *options).stdout)
    status = int(verdict == "unsafe")
    for file, own in ((name, options), ("converted.msr", ())):
        report = check(file, *own, "--certificate=proof", status=status)
        same(list(verdicts(report).values()), [verdict])
        write("result.json", json.dumps(report))
        if verdict == "safe":
            msrc("certify", name, "proof", *options)
            msrc("certify", "converted.msr", "proof")
        else:
            contains(msrc("replay", file, "result.json").stdout, "valid trace")


def has_answer(verdict, tokens):
    has_verdict(verdict, "a.pnml", NET, "--query", write("query.xml", QUERY.format(tokens)))


add_test("a safe net with a false invariant", has_verdict, "safe", "a.spec", MUTEX.format(locks=1))
add_test("an unsafe net", has_verdict, "unsafe", "a.spec", MUTEX.format(locks=2))
add_test("a safe counter system", has_verdict, "safe", "a.spec", DOUBLING.format("X = 0"))
add_test("an unsafe counter system", has_verdict, "unsafe", "a.spec", DOUBLING.format("X = 8"))
add_test("threads that choose", has_verdict, "unsafe", "a.tts", THREADS, "--target=1|1,2")
add_test("too few threads", has_verdict, "safe", "a.tts", THREADS, "--target=1|1,2",
         "--initial=0|0,0")
add_test("a marking to cover", has_verdict, "unsafe", "a.pnml", NET, "--target=P-1 unless p0")
add_test("too few tokens", has_verdict, "safe", "a.pnml", NET, '--target="At rest" | P-1^2')
add_test("a true possibility", has_answer, "unsafe", 2)
add_test("a false one", has_answer, "safe", 3)


@test
def a_trace_ends_in_the_line_of_the_target_that_it_reaches():
    (finding,) = check(write("a.spec", MUTEX.format(locks=2)), status=1)["properties"]
    last = finding["trace"][-1]
    same((last["rule"], last["configuration"]["Busy"]), ("target1", 2))


@test
def a_question_that_is_missing_or_doubled_is_refused():
    net = write("a.pnml", NET)
    contains(msrc("check", net, status=2).stderr, "a.pnml", "--target or --query")
    contains(msrc("check", net, "--target=p0", "--target=P-1", status=2).stderr, "only once")
    contains(msrc("check", net, "--initial=0/0", status=2).stderr, "takes no --initial")
    contains(msrc("convert", net).stdout, 'rule ["go (now)"] "At rest" -> "P-1";')


run_tests()
