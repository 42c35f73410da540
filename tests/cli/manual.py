"""Each `console` block of the README and the manual shows what its commands really print."""

import os
import re
import shlex

from harness import ROOT, SPECS, add_test, msrc, run_tests, same


def prints_as_shown(block):
    os.symlink(SPECS, "specs")
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        assert program in ("msrc", "tools/run"), command
        same(msrc(*arguments, status=(0, 1)).stdout, shown)


for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.M | re.DOTALL)
    for number, block in enumerate(blocks, 1):
        add_test(f"{page.name}, example {number}", prints_as_shown, block)
run_tests()
