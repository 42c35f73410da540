"""An installed copy: the command, the library and its clients, and the files under share/."""

import json
import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path

from harness import (BUILD, ROOT, SPECS, add_test, check, contains, run, run_tests, same, test,
                     verdicts, write)
from pages import follow

staging = tempfile.TemporaryDirectory()
run(os.environ.get("MAKE", "make"), "-C", BUILD, "install", f"DESTDIR={staging.name}",
    env=os.environ | {"MAKEFLAGS": ""})


def installed(name):
    return next(path for path in Path(staging.name).rglob(name) if path.is_file())


PROGRAM = next(Path(staging.name).rglob("bin/msrc"))
COMMANDS = re.findall(r"^  (\w+) ", run(PROGRAM, "--help").stdout.split("\n\n")[1], re.MULTILINE)


def options_of(command):
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(PROGRAM, command, "--help").stdout, re.M))


@test
def the_command_works_elsewhere():
    shutil.copy(SPECS / "synchronisation/semaphore.msr", ".")
    for form in ("auto", "polyhedra"):
        report = check("semaphore.msr", "--constraints", form, program=PROGRAM, status=1)
        same(verdicts(report), {"over_limit": "safe", "at_limit": "unsafe"})


for name in ("tutorial.md", "simulation.md", "reports.md", "experiments.md"):
    add_test(f"the installed {name} works with the installed command and models", follow,
             installed(name), PROGRAM, installed("ticket.msr").parents[1])


@test
def the_library_exports_just_what_the_header_declares():
    symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                  installed("libmsrc.so")).stdout.split()
    headers = "".join(path.read_text() for path in installed("msrc.h").parent.iterdir())
    same(set(symbols), set(re.findall(r"\b(msrc_\w+)\(", headers)))


def run_client(source, standard="c23"):
    description = installed("msrc.pc").read_text()
    Path("msrc.pc").write_text(re.sub(r"(?m)^(\w+=)/", rf"\1{staging.name}/", description))
    flags = run("pkg-config", "--cflags", "--libs", "./msrc.pc").stdout
    compiler = shlex.split(f"{os.environ.get('CC', 'cc')} {os.environ.get('EXTRA_CFLAGS', '')}")
    run(*compiler, f"-std={standard}", "-Wall", "-Werror", source, "-o", "client",
        *shlex.split(flags))
    library_path = {"LD_LIBRARY_PATH": str(installed("libmsrc.so").parent)}
    done = run("./client", env=os.environ | library_path)
    same(done.stderr, "")
    return done.stdout


@test
def a_client_builds_and_runs():
    same(run_client(ROOT / "tests/cli/client.c"), "")


@test
def the_header_is_c11():
    source = "#include <msrc/msrc.h>\nint main(void) { msrc_builder_free(NULL); }"
    same(run_client(write("main.c", source), "c11"), "")


@test
def the_installed_example_builds_and_runs():
    contains(run_client(installed("semaphore.c")), "full: reachable\n", " inside=2",
             "overfull: safe\n", "inside")


@test
def the_program_in_the_manual_builds_and_runs():
    (program,) = re.findall(r"^```c\n(#include.*?)^```", (ROOT / "docs/library.md").read_text(),
                            re.MULTILINE | re.DOTALL)
    shutil.copy(SPECS / "locks/ticket_faulty.msr", "lock.msr")
    same(run_client(write("main.c", program)), "mutex: unsafe\n")


@test
def the_models_are_installed():
    models = installed("ticket.msr").parents[1]
    same({path.relative_to(models) for path in models.rglob("*") if path.is_file()},
         {path.relative_to(SPECS) for path in SPECS.rglob("*") if path.is_file()})


@test
def the_manual_page_has_every_command_and_option():
    page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", installed("msrc.1"))
    same(page.stderr, "")
    for command in COMMANDS:
        contains(page.stdout, f"msrc {command} ", *options_of(command))


def completions(line):
    words = " ".join(map(shlex.quote, line.split(" ")))
    script = f"""source "$1"; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
                 _msrc; printf '%s\\n' "${{COMPREPLY[@]}}" """
    found = next(Path(staging.name).rglob("completions/msrc"))
    done = run("bash", "-c", script, "bash", found,
               env=os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"})
    return set(done.stdout.split())


@test
def completion_follows_the_help():
    same(completions("msrc "), set(COMMANDS))
    for command in COMMANDS:
        same(completions(f"msrc {command} --"), options_of(command))
    same(completions("msrc check --engine "), {"auto", "plain"})
    same(completions("msrc check --engine = p"), {"plain"})
    same(completions("msrc check --format p"), {"pnml"})


@test
def completion_finds_the_names_in_a_model():
    write("a.msr", "const N = 1; initial p; rule [go] p -> p; unsafe [two] p^2; reachable [one] p;")
    same(completions("msrc check a.msr --property "), {"two", "one"})
    same(completions("msrc wp a.msr --rule "), {"go"})
    same(completions("msrc check a.msr -D "), {"N="})


@test
def the_syntax_files_know_every_keyword():
    grammar = (ROOT / "docs/language.md").read_text().split("## Grammar")[1]
    keywords = set(re.findall(r'"([a-z]+)"', grammar))
    assert {"rule", "fresh"} <= keywords
    textmate = json.loads(installed("msr.tmLanguage.json").read_text())
    patterns = [re.compile(each["match"]) for each in textmate["patterns"] if "match" in each]
    vim = set(re.findall(r"\w+", next(Path(staging.name).rglob("syntax/msr.vim")).read_text()))
    same({word for word in keywords
          if word not in vim or not any(each.fullmatch(word) for each in patterns)}, set())


run_tests()
staging.cleanup()
