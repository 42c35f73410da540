"""In every format, a file as people save it gives the clean file's result."""

import os
from pathlib import Path

from harness import ROOT, add_test, contains, msrc, run_tests, same, write

SEEDS = ROOT / "tests/fuzz/seeds"
LOCK = """pred p(int); initial idle* | lock | p(1);
rule [enter] idle | lock -> use;
unsafe [mutex] use | use;
reachable [used] use;
"""
NET = '<pnml><net id="n"><place id="p"/><place id="q"/><transition id="t"/></net></pnml>'


def convert(*options):
    return lambda path: ("convert", path, *options)


# The extension, a clean text, how a comment is written, and the command that reads it.
FORMATS = [
    ("msr", (SEEDS / "msr/declared.msr").read_bytes().replace(b"a b", b"a-b"), b"# %s", convert()),
    ("cub", (SEEDS / "cub/lock.cub").read_bytes(), b"(* %s *)", convert()),
    ("spec", (SEEDS / "spec/transfer.spec").read_bytes(), b"# %s", convert()),
    ("tts", (SEEDS / "tts/with_target.tts").read_bytes(), b"# %s", convert()),
    ("c", (SEEDS / "c/contracts.c.txt").read_bytes(), b"// %s", convert()),
    ("pnml", b'<pnml>\n <net id="n">\n<place id="p"><initialMarking><text> 2 </text>\n'
     b"</initialMarking></place></net></pnml>\n", b"<!-- %s -->", convert("--target=p")),
    ("xml", (SEEDS / "query/properties.xml").read_bytes(), b"<!-- %s -->",
     lambda path: ("convert", write("net.pnml", NET), "--query", path)),
    ("inv", b"never use | use;\nbound use + lock = 1;\n", b"# %s",
     lambda path: ("certify", write("lock.msr", LOCK), path)),
    ("json", b'{"properties": [{"name": "used", "verdict": "reachable", "trace": [\n'
     b'{"rule": null, "configuration": {"idle": 1, "lock": 1, "p(1)": 1}},\n'
     b'{"rule": "enter", "configuration": {"use": 1, "p(1)": 1}}]}]}\n', None,
     lambda path: ("replay", write("lock.msr", LOCK), path)),
]


def variants_of(extension, text, comment):
    yield "CRLF", text.replace(b"\n", b"\r\n")
    yield "CR", text.replace(b"\n", b"\r")
    yield "a byte-order mark", b"\xef\xbb\xbf" + text
    yield "tabs", text.replace(b" ", b"\t")
    yield "blanks at the ends of lines", text.replace(b"\n", b" \t\n")
    yield "no final newline", text.rstrip()
    yield "blank lines at the end", text + b"\n\n"
    # XML and JSON say what a blank is, and that all of a file is in its encoding.
    is_strict = extension in ("pnml", "xml", "json")
    if not is_strict:
        yield "no-break spaces", text.replace(b" ", "\u00a0".encode())
        yield "a stray byte in a comment", text + comment % b"caf\xe9 \xff\x01"
    if comment:
        yield "accents in a comment", text + comment % "déjà vu → ε".encode()


def reads_alike(extension, text, comment, command):
    def result(name, data, **how):
        Path(name).write_bytes(data)
        return msrc(*command(name), **how).stdout

    clean = f"clean.{extension}"
    expected = result(clean, text)
    for name, variant in variants_of(extension, text, comment):
        assert result(clean, variant) == expected, name
    if extension != "inv":
        Path(clean).write_bytes(b"")
        assert "error: " in msrc(*command(clean), status=2).stderr, "an empty file"
    same(result(f"é t é.{extension.upper()}", text), expected)
    for locale in ("C", "C.UTF-8", "tr_TR.UTF-8", "de_DE.ISO-8859-1"):
        same(result(clean, text, env=os.environ | {"LC_ALL": locale}), expected)
    if extension != "xml":
        options = [f"--format={extension}"] if command("-")[0] == "convert" else []
        same(msrc(*command("-"), *options, input=text.decode()).stdout, expected)


def a_huge_file_is_refused_unread():
    os.truncate(write("huge.msr", ""), 2**33)
    contains(msrc("check", "huge.msr", "--memory=64M", status=2).stderr, "larger than 256 MiB")


add_test("a huge file is refused unread", a_huge_file_is_refused_unread)
for each in FORMATS:
    add_test(each[0], reads_alike, *each)
run_tests()
