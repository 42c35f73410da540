"""The commands in the README and the manual work, and print what is shown.

With `--update PAGE...`, this writes what they print into those pages.
"""

import re
import sys
from pathlib import Path

from harness import MSRC, ROOT, SPECS, add_test, run_tests, same, test
from pages import follow


@test
def the_tutorial_goes_through_a_bug_to_a_proof():
    same(re.findall(r"(?m)^lost_deposit: (\w+)$", (ROOT / "docs/tutorial.md").read_text("utf-8")),
         ["safe", "unsafe", "unsafe", "safe", "proved"])


updated = [Path(name).resolve() for name in sys.argv[2:]] if "--update" in sys.argv else []
for page in updated or [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
    add_test(page.name, follow, page, MSRC, SPECS, bool(updated))
run_tests()
