"""The command line, the exit statuses and the two styles of output."""

import os
import re
import shutil
import signal
from pathlib import Path

from harness import (MSRC, ROOT, SPECS, add_test, check, contains, msrc, reports, run, run_tests,
                     same, test, verdicts, write)

SAFE = SPECS / "locks/ticket_gap.msr"
UNSAFE = SPECS / "locks/ticket_faulty.msr"
MIXED = SPECS / "synchronisation/semaphore.msr"
SUBCOMMANDS = re.findall(r"^  (\w+) [A-Z]", run(MSRC, "--help").stdout, re.MULTILINE)

COUNTER = """
initial at(0) | fuel^2;
rule [move] at(x) | fuel -> at(y) | smoke(0) : y = x + 1;
unsafe [far] at(2);
"""


@test
def version_and_help():
    assert re.fullmatch(r"msrc \d+\.\d+\.\d+\n", run(MSRC, "--version").stdout)
    assert {"check", "certify", "replay", "convert"} <= set(SUBCOMMANDS)
    same(run(MSRC, "help", "run").stdout, run(MSRC, "run", "--help").stdout)
    contains(run(MSRC, status=2).stderr, "Usage: msrc")
    contains(run(MSRC, SAFE, status=2).stderr, "did you mean 'msrc check")


@test
def the_manual_has_every_subcommand_and_option():
    manual = (ROOT / "docs/command.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (`-.*?) \| ([a-z, ]+) \|", manual)
    for subcommand in SUBCOMMANDS:
        contains(manual, f"\nmsrc {subcommand} ")
        help_text = run(MSRC, subcommand, "--help").stdout
        same({option for options, takers in rows if {subcommand, "all"} & set(takers.split(", "))
              for option in re.findall(r"--[a-z-]+", options)},
             set(re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", help_text)))


def is_refused(arguments, message):
    done = msrc(*arguments, status=2)
    contains(done.stderr, message)
    same(done.stdout, "")


for arguments, message in [
    (["check"], "usage: msrc check"),
    (["certify", SAFE], "usage: msrc certify"),
    (["convert", SAFE, SAFE], "usage: msrc convert"),
    (["check", "--fast", SAFE], "unknown option '--fast'"),
    (["check", "-x", SAFE], "unknown option '-x'"),
    (["check", "--smtlib", SAFE], "not an option of check"),
    (["check", "--json=1", SAFE], "--json takes no value"),
    (["check", SAFE, "--jobs"], "--jobs needs"),
    (["check", "--jobs", "0", SAFE], "not '0'"),
    (["check", "--engine", "best", SAFE], "auto|plain"),
    (["check", "--constraints", "zones", SAFE], "auto|polyhedra"),
    (["check", "--timeout", "-1", SAFE], "not '-1'"),
    (["check", "--timeout", "nan", SAFE], "not 'nan'"),
    (["check", "--timeout", "5m", SAFE], "not '5m'"),
    (["check", "--memory", "512", SAFE], "such as 500M"),
    (["check", "--memory", "1X", SAFE], "not '1X'"),
    (["check", "--format", "doc", SAFE], "not 'doc'"),
    (["check", "-D", "N", MIXED], "NAME=VALUE"),
    (["check", "-D", "M=1", MIXED], "'M'"),
    (["check", "--property", "mutx", SAFE], "no property 'mutx'; the file has: mutex"),
    (["check", "--certificate", "out", SAFE, SAFE], "exactly one file"),
    (["check", "--certificate", "no/such/folder", SAFE], "cannot write no/such/folder"),
    (["check", "--html", "--json", SAFE], "--html needs a file name, not '--json'"),
    (["check", "missing.msr"], "missing.msr: error: cannot read"),
    (["check", "."], "Is a directory"),
    (["check", "-", "-"], "only once"),
]:
    add_test(f"refused with: {message}", is_refused, arguments, message)


@test
def sizes_and_times_as_people_write_them():
    for size in ["2G", "2g", "2GB", "2GiB", "1.5G", "2048M", "2000000000"]:
        msrc("check", "--memory", size, "--timeout=30s", SAFE)


@test
def a_text_trace_shows_rules_bindings_and_changes():
    same(
        msrc("check", "--engine", "plain", write("counter.msr", COUNTER), status=1).stdout,
        "far: unsafe\n"
        "  initial:  fuel^2 | at(0)\n"
        "  step 1    move [x = 0, y = 1]  P1: fuel | at(0) -> at(1) | smoke(0)\n"
        "  step 2    move [x = 1, y = 2]  P2: fuel | at(1) -> at(2) | smoke(0)\n"
        "  final:    at(2) | smoke(0)^2\n",
    )


@test
def a_text_trace_names_shared_variables():
    model = write("a.msr", """shared Open: bool = true, Seats: nat = 0; initial out; unsafe in(0);
        rule [grow] : Seats' > Seats; rule [go] out -> in(Seats') : Open, Seats' = Seats - 1;""")
    same(
        msrc("check", "--engine", "plain", model, status=1).stdout,
        "unsafe1: unsafe\n"
        "  initial:  out; Open = true, Seats = 0\n"
        "  step 1    grow              Seats: 0 -> 1\n"
        "  step 2    go [Open = true]  out -> in(0); Seats: 1 -> 0\n"
        "  final:    in(0); Open = true, Seats = 0\n",
    )
    contains(msrc("run", "-i", model, input="fire grow Seats' = 70\n").stdout, "Seats: 0 -> 70\n")


@test
def convert_prints_each_conjunct_once():
    model = write("a.msr", "initial p(_)*; unsafe p(x) | p(y) : x != y, y != x, x < 3, x <= 2;")
    contains(msrc("convert", model).stdout, " : x != y, x <= 2;")


@test
def only_a_check_needs_a_property():
    model = write("a.msr", "initial a; rule a -> b;")
    contains(msrc("run", model).stdout, "a -> b")
    contains(msrc("convert", model).stdout, "a -> b")
    contains(msrc("check", model, status=2).stderr, "a.msr:1:24: error: the file has no property")


@test
def json_follows_the_contract():
    report = check("--engine", "plain", write("counter.msr", COUNTER), status=1)
    assert {"seconds", "nodes", "basis"} <= set(report.pop("statistics"))
    trace = [
        {"rule": None, "configuration": {"at(0)": 1, "fuel": 2}},
        {"rule": "move", "configuration": {"at(1)": 1, "fuel": 1, "smoke(0)": 1},
         "bindings": {"x": "0", "y": "1"}},
        {"rule": "move", "configuration": {"at(2)": 1, "smoke(0)": 2},
         "bindings": {"x": "1", "y": "2"}},
    ]
    same(report, {"file": "counter.msr", "verdict": "unsafe",
                  "properties": [{"name": "far", "verdict": "unsafe", "trace": trace}]})


@test
def a_reachable_property_holds_when_it_is_reached():
    model = write("sanity.msr", COUNTER.replace("unsafe", "reachable") + "reachable [no] fuel^3;")
    same(verdicts(check(model, status=1)), {"far": "reachable", "no": "unreachable"})
    same(check(model, "--property", "far")["verdict"], "safe")


@test
def statistics_agree_in_both_styles():
    nodes = check(SAFE)["statistics"]["nodes"]
    assert nodes > 0
    contains(msrc("check", "--stats", SAFE).stdout, "mutex: safe\n", f" {nodes}  cubes expanded\n")


@test
def the_last_definition_wins_and_is_recorded():
    report = check(MIXED, "-DN=5", "-D", "N=2", "--engine=plain", "--property=at_limit", status=1)
    same(report["definitions"], {"N": "2"})
    same([len(each["trace"]) for each in report["properties"]], [3])


@test
def standard_input_is_read_once_whatever_the_jobs():
    report = check("-", "--jobs", "4", input=MIXED.read_text(), status=1)
    same(verdicts(report), {"over_limit": "safe", "at_limit": "unsafe"})


@test
def the_format_follows_the_extension_or_the_option_in_any_case_and_locale():
    program = "void f(int x) { assert(x < 3); }\n"
    expected = verdicts(check(write("f.c", program), status=1))
    same(verdicts(check("-", "--format=C", input=program, status=1)), expected)
    for locale in ("C", "C.UTF-8", "tr_TR.UTF-8", "de_DE.UTF-8"):
        same(verdicts(check(write("my file.C", program), "--timeout=29.5", status=1,
                            env=os.environ | {"LC_ALL": locale})), expected)
    contains(msrc("check", "-", input=program, status=2).stderr, "read as .msr; --format")


@test
def any_file_name_gives_valid_json():
    name = os.fsdecode(b'a "b"\\\n\xff \xc3\xa9.msr')
    shutil.copy(UNSAFE, name)
    done = msrc("check", "--json", name, SAFE, status=1)
    same(reports(done.stdout)[0]["file"], 'a "b"\\\n\ufffd \xe9.msr')
    contains(msrc("replay", name, "-", input=done.stdout).stdout, "valid trace")


@test
def bad_input_does_not_stop_a_batch():
    bad = write("bad.msr", "rule init -> p;\nunsafe q;\n")
    done = msrc("check", "--json", bad, UNSAFE, status=2)
    contains(done.stderr, "bad.msr:2:8: error:")
    first, second = reports(done.stdout)
    same((first["verdict"], first["error"], second["verdict"]),
         ("unknown", done.stderr.rstrip("\n"), "unsafe"))


@test
def warnings_are_printed_once():
    model = write("w.msr", "rule init -> p(x);\nunsafe p(_)^2;\nunsafe p(_)^3;\n")
    same(msrc("check", "--jobs", "2", model).stderr.count("warning:"), 1)


@test
def jobs_keep_the_order_of_files():
    files = [SPECS / "security/needham_schroeder.msr", SAFE, MIXED, UNSAFE, SAFE]
    outputs = [msrc("check", "--jobs", jobs, *files, status=1).stdout for jobs in ("1", "3", "12")]
    same(outputs[1], outputs[0])
    for output in outputs:
        same(re.findall(r"^(\S.*): \w+: \w+$", output, re.MULTILINE),
             [str(file) for file in files[:3] + files[2:]])


@test
def a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        contains(msrc("check", SAFE, stdout=full, status=2).stderr, "cannot write the output")


@test
def a_closed_pipe_is_no_success():
    reading, writing = os.pipe()
    os.close(reading)
    msrc("check", SAFE, stdout=writing, status=-signal.SIGPIPE)
    os.close(writing)


@test
def a_certificate_overwrites_nothing_that_it_should_not():
    shutil.copy(SAFE, "model.msr")
    contains(msrc("check", "model.msr", "--certificate", "./model.msr", status=2).stderr, "input")
    same(Path("model.msr").read_text(), SAFE.read_text())
    write("proof", "old")
    msrc("check", write("bad.msr", "rule"), "--certificate", "proof", status=2)
    contains(msrc("check", UNSAFE, "--certificate", "proof", status=1).stderr, "not written")
    same(Path("proof").read_text(), "old")


@test
def an_output_whose_name_was_left_out_spares_the_next_model():
    shutil.copy(SAFE, "first.MSR")
    for option in ("--certificate", "--html", "--dot"):
        contains(msrc("check", option, "first.MSR", UNSAFE, status=2).stderr, "looks like a model")
    same(Path("first.MSR").read_text(), SAFE.read_text())
    for _ in range(2):
        msrc("check", SAFE, "--certificate", "proof.msr")


@test
def a_certificate_in_the_wrong_place_or_with_other_options_says_so():
    msrc("check", MIXED, "-DN=2", "--certificate", "proof", status=1)
    contains(msrc("certify", "proof", MIXED, status=2).stderr, "'msrc certify SPEC proof'")
    contains(msrc("certify", MIXED, "proof", status=1).stdout, "was made with -D N=2\n")
    assert "made with" not in msrc("certify", MIXED, "proof", "-DN=2", "--property=at_limit",
                                   status=1).stdout


@test
def a_certificate_goes_through_links_and_pipes():
    os.symlink(write("proof", "old"), "link")
    msrc("check", SAFE, "--certificate", "link")
    assert Path("link").is_symlink()
    same(sorted(os.listdir()), ["link", "proof"])
    proof = Path("proof").read_text()
    same(msrc("check", SAFE, "--certificate", "-").stdout, "mutex: safe\n" + proof)
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        msrc("check", SAFE, "--certificate", "pipe")
        same(pipe.read(), proof)


run_tests()
