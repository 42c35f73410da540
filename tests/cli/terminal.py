"""What only a terminal gets: colours and the progress line. And the advice after `unknown`."""

import os
import pty
import re
import select
import signal

from harness import PATIENCE, SPECS, check, contains, msrc, run_tests, same, started, test, write

SAFE = SPECS / "locks/ticket_gap.msr"
ENDLESS = ("--engine", "plain", SPECS / "locks/ticket.msr")


def on_terminal(stream, *arguments, until=None, **variables):
    """What `check` writes there. It is interrupted once that matches `until`."""
    ours, theirs = pty.openpty()
    shown = ""
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with started("check", *arguments, env=inherited | {"TERM": "xterm"} | variables,
                 **{stream: theirs}) as process, open(ours, "rb", buffering=0) as screen:
        os.close(theirs)
        while select.select([screen], [], [], PATIENCE)[0]:
            try:
                shown += screen.read(4096).decode()
            except OSError:
                break
            if until and re.search(until, shown):
                process.send_signal(signal.SIGINT)
    return shown


@test
def colour_is_for_a_terminal_that_wants_it():
    same(on_terminal("stdout", SAFE), "mutex: \033[1;32msafe\033[0m\r\n")
    contains(on_terminal("stdout", SAFE, NO_COLOR=""), "\033")
    same(on_terminal("stdout", SAFE, NO_COLOR="1"), "mutex: safe\r\n")
    same(on_terminal("stdout", SAFE, TERM="dumb"), "mutex: safe\r\n")
    same(on_terminal("stderr", SAFE), "")
    assert "\033" not in on_terminal("stdout", SAFE, "--json")


@test
def a_long_run_shows_one_line_and_removes_it():
    line = r"\r[1-9]\d* s, \d+ MiB, [1-9]\d* expansions, basis [1-9]\d*\033\[K"
    shown = on_terminal("stderr", *ENDLESS, until=line)
    assert re.search(line, shown) and shown.endswith("\r\033[K") and "\n" not in shown, shown


@test
def unknown_says_what_grew_and_what_to_try():
    done = msrc("check", *ENDLESS, "--timeout=1.3", status=3)
    same(done.stderr, "")
    contains(done.stdout, "note: the backward search had grown to", "hint: try the default engine")


@test
def json_has_the_growth_and_the_advice():
    model = write("a.msr", "initial at(0); rule at(x) -> at(x + 2); unsafe at(-1);"
                           "rule at(x) -> at(x - 2);")
    report = check(model, "--engine=plain", "--timeout=0.5", status=3)
    contains(report["growth"], "their constants on 'at' to ")
    contains(report["advice"], "default engine")
    assert not {"growth", "advice"} & set(check(SAFE))


run_tests()
