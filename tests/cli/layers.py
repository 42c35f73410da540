"""Includes point one way, and each outside library is named in one place."""

import re

from harness import ROOT, run_tests, same, test

LAYERS = ["base", "constraint", "model", "read", "upward", "invariant", "proof", "search",
          "simulate", "transform", "write", "api"]

# GMP is not here: its types are how exact numbers pass to the other libraries.
LIBRARY_HEADERS = ["ppl_c.h", "isl/", "jansson.h", "glpk.h", "expat.h"]

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.*)[">]', re.MULTILINE)


def includes(folder):
    """Pairs of a file and a header that it includes."""
    pairs = [(path, header) for path in sorted((ROOT / folder).rglob("*.[ch]"))
             for header in INCLUDE.findall(path.read_text(encoding="utf-8"))]
    assert pairs
    return pairs


def layer_of(path):
    return path.relative_to(ROOT / "src").parts[0]


def rank_of(header):
    """The public header counts as the last layer, and one from outside as none."""
    folder = header.split("/")[0]
    if folder in ("msrc", ".."):
        return len(LAYERS) - 1
    return LAYERS.index(folder) if folder in LAYERS else -1


@test
def each_layer_uses_only_those_before_it():
    same([(str(path), header) for path, header in includes("src")
          if rank_of(header) > LAYERS.index(layer_of(path))], [])


@test
def the_proof_checker_shares_nothing_with_the_search():
    same([(str(path), header) for path, header in includes("src/proof")
          if header.startswith(("upward/", "invariant/"))], [])


@test
def the_engine_knows_no_file_format():
    same([(str(path), header) for path, header in includes("src") if header.startswith("read/")
          and layer_of(path) in ("upward", "invariant", "proof", "search")], [])


@test
def the_command_sees_only_the_public_header():
    same({header for folder in ("tools", "include") for _, header in includes(folder)
          if rank_of(header) >= 0}, {"msrc/msrc.h"})


@test
def each_library_is_named_in_one_folder():
    for library in LIBRARY_HEADERS:
        folders = {path.parent for folder in ("src", "tools") for path, header in includes(folder)
                   if header.startswith(library)}
        assert len(folders) <= 1, f"{library} is included in {folders}"


run_tests()
