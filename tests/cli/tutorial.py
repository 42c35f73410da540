"""The tutorial, followed from top to bottom in one folder, prints what it shows.

With --update, this writes what the commands print into the page.
"""

import os
import re
import sys
from pathlib import Path

from harness import BUILD, PATIENCE, ROOT, run, run_tests, same, test

PAGE = ROOT / "docs/tutorial.md"
BLOCK = re.compile(r"^```(msr|shell-session)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def save(text):
    """The first line of a model names its file."""
    appends, name = re.match(r"# (append to )?(\S+)\n", text).groups()
    with Path(name).open("a" if appends else "w", encoding="utf-8") as file:
        file.write(text)


def transcript(command):
    done = run("bash", "-o", "pipefail", "-c", command, status=(0, 1), timeout=PATIENCE,
               env=os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}"})
    return f"$ {command}\n{done.stderr}{done.stdout}"


def follow(block):
    kind, text = block.groups()
    if kind == "msr":
        save(text)
        return block[0]
    actual = "".join(map(transcript, re.findall(r"^\$ (.*)", text, re.MULTILINE)))
    if "--update" not in sys.argv:
        same(actual, text)
    return f"```{kind}\n{actual}```"


@test
def the_tutorial_prints_what_it_shows():
    page = BLOCK.sub(follow, PAGE.read_text("utf-8"))
    same(re.findall(r"^lost_deposit: (\w+)", page, re.MULTILINE),
         ["safe", "unsafe", "unsafe", "safe", "proved"])
    if "--update" in sys.argv:
        PAGE.write_text(page, "utf-8")


run_tests()
