"""Follows a page of the manual from top to bottom in one folder, as a reader would.

| Block | Treatment |
|---|---|
| its first line is `# NAME.EXT` or `# append to NAME.EXT` (after any `#!`) | saved as that file |
| `console` | each `$` command must print what follows it |
| any other | each line that starts with `msrc` or `tools/run` must end with status 0 or 1 |
"""

import os
import re
import shutil
from pathlib import Path

from harness import PATIENCE, ROOT, Skip, run, same, write

BLOCK = re.compile(r"^```([\w-]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(#!.*\n)?(?:#|//) (append to )?([\w-]+\.\w+)\n")
# Not a synopsis.
EXAMPLE = re.compile(r"^(?:msrc|tools/run) (?!.*\[OPTION\]|--help \|).*", re.MULTILINE)
OPTIONAL_PROGRAMS = {"dot", "parallel"}

NET = """<pnml><net id="n"><place id="busy"/>
<place id="waiting"><initialMarking><text>3</text></initialMarking></place><transition id="t"/>
<arc source="waiting" target="t"/><arc source="t" target="busy"/></net></pnml>"""
QUERY = """<property-set><property><id>Q</id><formula><exists-path><finally><integer-le>
<integer-constant>2</integer-constant><tokens-count><place>busy</place></tokens-count>
</integer-le></finally></exists-path></formula></property></property-set>"""


def furnish(program, specs):
    """With the command, the models, and files that stand in for the reader's own."""
    os.symlink(specs, "specs")
    os.mkdir("tools")
    os.symlink(program, "tools/run")
    shutil.copyfile(specs / "locks/ticket.msr", "lock.msr")
    shutil.copyfile(ROOT / "tests/read/cubicle/forall.cub", "german.cub")
    shutil.copyfile(ROOT / "tests/read/cubicle/false_invariant.cub", "faulty.cub")
    write("net.pnml", NET)
    write("ReachabilityCardinality.xml", QUERY)


def environment(program):
    return os.environ | {"PATH": f"{program.parent}:{os.environ['PATH']}", "HOME": os.getcwd()}


def save(text):
    is_script, appends, name = FILE_NAME.match(text).groups()
    with Path(name).open("a" if appends else "w", encoding="utf-8") as file:
        file.write(text)
    if is_script:
        os.chmod(name, 0o755)


def output_of(command, program, typed=""):
    for name in OPTIONAL_PROGRAMS & set(command.split()):
        if not shutil.which(name):
            raise Skip(f"the rest needs {name}")
    done = run("bash", "-o", "pipefail", "-c", command, status=(0, 1), timeout=PATIENCE,
               env=environment(program), input=typed)
    return done.stderr + done.stdout


def transcript(text, program):
    """What follows the prompt `> ` is typed."""
    return "".join(
        f"$ {command}\n" + output_of(command, program, "".join(re.findall(r"(?m)^> (.*\n)", shown)))
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text))


def follow(page, program, specs, updates=False):
    def follow_block(block):
        kind, text = block.groups()
        if FILE_NAME.match(text):
            save(text)
        elif kind == "console":
            actual = transcript(text, program)
            same(text if updates else actual, text)
            return f"```{kind}\n{actual}```"
        else:
            for command in EXAMPLE.findall(text):
                output_of(command, program)
        return block[0]

    furnish(program, specs)
    text = BLOCK.sub(follow_block, page.read_text("utf-8"))
    if updates:
        page.write_text(text, "utf-8")
