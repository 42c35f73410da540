"""generated .msr and C input at 1, 10 and 100 times a usual size"""

import json
from typing import Callable, Iterator

from benchmark.case import ERROR, Case, Command, Setup, check_command, file_verdict

PEERS: list[str] = []
FACTORS = (1, 10, 100)

Family = Callable[[int], str]


def repeat(template: str, size: int, separator: str = "\n") -> str:
    """With {i} from zero, and {j} one more."""
    return separator.join(template.format(i=i, j=i + 1) for i in range(size))


def phases(n: int) -> str:
    return "initial p(0, 0);" + repeat("rule p({i}, x) -> p({j}, x + 1);", n)


def chain(n: int) -> str:
    return "initial p0(0);" + repeat("rule p{i}(x) -> p{j}(x + 1);", n)


def fan(n: int) -> str:
    return "initial lock;" + repeat("rule lock -> p{i}({i}); rule p{i}(_) -> lock;", n)


def wide(n: int) -> str:
    rest = repeat(", x{j}", n - 1, "")
    blanks = ", _" * (n - 1)
    return (f"initial p(0{', 0' * (n - 1)}); rule p(x{rest}) -> p(x + 1{rest});"
            f"unsafe p(x{blanks}) : x < 0;")


def table(declaration: str, property_: str) -> Family:
    return lambda n: (f"pred {declaration}; initial {repeat('p({i})', n, ' | ')};"
                      f"rule p(x) -> q(x); unsafe {property_.format(n=n)};")


def counter(n: int) -> str:
    return f"initial p(0); rule [up] p(x) -> p(x + 1); unsafe [far] p({n});"


def counter_trace(n: int) -> str:
    steps = [{"rule": "up" if i else None, "configuration": {f"p({i})": 1}} for i in range(n + 1)]
    return json.dumps({"properties": [{"name": "far", "verdict": "unsafe", "trace": steps}]})


def safe_chain(n: int) -> str:
    return chain(n) + f"unsafe p{n}(x) : x < {n};"


def safe_phases(n: int) -> str:
    return phases(n) + f"unsafe p({n}, x) : x < {n};"


# The name, the usual size, the verdict and the model.
MODELS: list[tuple[str, int, str, Family]] = [
    ("rules on one predicate", 20, "safe", safe_phases),
    ("rules on one predicate, trace", 20, "unsafe", lambda n: phases(n) + f"unsafe p({n}, _);"),
    ("chain of predicates", 20, "safe", safe_chain),
    ("chain of predicates, trace", 20, "unsafe", lambda n: chain(n) + f"unsafe p{n}(_);"),
    ("predicates on one lock", 20, "safe", lambda n: fan(n) + "unsafe p0(_) | p1(_);"),
    ("properties", 10, "safe", lambda n: fan(n) + repeat("unsafe p{i}(x) : x != {i};", n)),
    ("arity", 5, "safe", wide),
    ("constants", 20, "safe", lambda n: "const K0 = 0;" + repeat("const K{j} = K{i} + 1;", n)
     + f"initial p(K{n}); rule p(x) -> p(x + K1); unsafe p(K0);"),
    ("digits", 20, "safe",
     lambda n: f"initial p({'7' * n}); rule p(x) -> p(x + {'3' * n}); unsafe p(x) : x < 0;"),
    ("initial atoms", 5, "safe", table("p(int)", "q(x) : x < 0")),
    ("initial atoms, trace", 5, "unsafe", table("p(int)", "q({n} - 1)")),
    ("initial atoms with keys", 5, "safe", table("p(key int)", "q(x) : x < 0")),
    ("initial atoms with keys, trace", 5, "unsafe", table("p(key int)", "q({n} - 1)")),
    ("initial atoms, two in a property", 5, "safe", table("p(int)", "p(x) | p(x)")),
    ("initial atoms with identities", 2, "safe", lambda n: "pred p(key id, bool);"
     f"initial lock | p(_, false)^{n}; rule lock | p(i, false) -> p(i, true);"
     "unsafe p(_, true)^2;"),
    ("trace length", 20, "unsafe", counter),
]

# The name, the usual size and a safe C file.
PROGRAMS: list[tuple[str, int, Family]] = [
    ("C statements", 30, lambda n: "void f(short x) { int y = x;" + repeat("y += {i};", n) + "}"),
    ("C tests in a row", 15, lambda n: "void f(void) { int y = 0;"
     + repeat("if (unknown()) y += {j};", n) + "assert(y >= 0); }"),
    ("C assertions", 15, lambda n: "void f(short x, int y) {"
     + repeat("assume(y > x + {i}); assert(y - {i} > -32768 || x < 0);", n) + "}"),
    ("C loops", 10, lambda n: "void f(unsigned char n) { int s;"
     + repeat("s = 0; for (int i = 0; i < n; i++) s += 2; assert(s == 2 * n);", n) + "}"),
    ("C functions", 5, lambda n: repeat(
        "/*@ Require 0 <= n < 1000 Ensure __return == n + {i} */\n"
        "int f{i}(int n) {{ int r = {i}; while (n-- > 0) r++; return r; }}", n)),
]

# The name, the usual size, the subcommand, the model and the evidence.
EVIDENCE: list[tuple[str, int, str, Family, Family]] = [
    ("lemmas on many predicates", 20, "certify", safe_chain,
     lambda n: repeat("never p{i}(x) : x < {i};", n + 1)),
    ("lemmas on one predicate", 20, "certify", safe_phases,
     lambda n: repeat("never p({i}, x) : x < {i};", n + 1)),
    ("trace length", 200, "replay", counter, counter_trace),
]


def cases(setup: Setup) -> Iterator[Case]:
    def files(family: Family, usual: int, suffix: str = "msr") -> dict[str, str]:
        paths = {}
        for factor in FACTORS:
            path = setup.scratch / f"{len(list(setup.scratch.iterdir()))}.{suffix}"
            path.write_text(family(factor * usual))
            paths[f"x{factor}"] = str(path)
        return paths

    def command(*arguments: str) -> Command:
        return Command([str(setup.msrc), *arguments], lambda status, _: ERROR if status else "ran")

    for name, usual, verdict, family in MODELS:
        models = files(family, usual)
        yield Case(f"check: {name} ({usual})", verdict, {
            size: Command(check_command(setup.msrc, path).arguments, file_verdict)
            for size, path in models.items()})
        yield Case(f"convert: {name} ({usual})", "ran",
                   {size: command("convert", path) for size, path in models.items()})
    for name, usual, family in PROGRAMS:
        yield Case(f"check: {name} ({usual})", "safe", {
            size: Command(check_command(setup.msrc, path).arguments, file_verdict)
            for size, path in files(family, usual, "c").items()})
    for name, usual, subcommand, family, evidence in EVIDENCE:
        models, proofs = files(family, usual), files(evidence, usual)
        yield Case(f"{subcommand}: {name} ({usual})", "ran",
                   {size: command(subcommand, models[size], proofs[size]) for size in models})
