"""Seeded random C functions `int f(A a, B b)`, as text and as trees, and their meaning.

An expression is a name, a number, or (operator, operand...). A statement is (keyword, part...).
"""

import itertools
import operator
import re

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
               "==": operator.eq, "!=": operator.ne}
VARIABLES = ("a", "b", "c")
PLAIN_VALUES = "#define V(e) (e)\n#define UP(x, e) x += e\n#define DOWN(x, e) x -= e\n"


class Generator:
    """`types` are those to declare and to cast to. Without `chooses`, the code is deterministic."""

    def __init__(self, random, types, constants, chooses=False, fails=True):
        self.random, self.types, self.constants = random, types, constants
        self.chooses, self.fails = chooses, fails
        self.declared = {name: random.choice(types) for name in VARIABLES}
        self.n_counters = 0

    def expression(self, depth):
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.2:
            return pick([*VARIABLES, *VARIABLES, pick(self.constants), pick(self.constants)])
        inner = self.expression(depth - 1)
        mark = pick(["+", "+", "+", "-", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "neg",
                     "~", "cast", "?", "test"])
        if mark in "+-":
            return (mark, inner, self.expression(depth - 1))
        if mark in ("<<", ">>"):
            return (mark, inner, pick([1, 2]))
        if mark in "*/%&|^":
            return (mark, inner, pick([each for each in self.constants if each != 0]))
        if mark == "?":
            return (mark, self.test(0), inner, self.expression(0))
        if mark == "test":
            return self.test(0)
        return (mark, inner, pick(self.types)) if mark == "cast" else (mark, inner)

    def test(self, depth):
        if depth > 0 and self.random.random() < 0.3:
            mark = self.random.choice(["&&", "||", "!"])
            return (mark, *(self.test(depth - 1) for _ in range(1 if mark == "!" else 2)))
        return (self.random.choice(list(COMPARISONS)), self.expression(depth),
                self.random.choice([*VARIABLES, *self.constants]))

    def block(self, depth, loop=False):
        return [self.statement(depth, loop) for _ in range(self.random.randint(1, 2))]

    def statement(self, depth, loop):
        pick = self.random.choice
        kind = pick(["=", "=", "+=", "+="]
                    + ["if", "if", "for", "for", "switch", "leave"] * (depth > 0)
                    + ["assert"] * self.fails
                    + ["choose", "either", "assume", "while"] * self.chooses)
        if kind in ("=", "choose"):
            return ("=", pick(VARIABLES), self.expression(2) if kind == "=" else "unknown()")
        if kind == "+=":
            return (pick(["+=", "-="]), pick(VARIABLES), pick([1, 1, 2, pick(VARIABLES)]))
        if kind in ("assert", "assume"):
            return (kind, ("||", self.test(0), self.test(1)))
        if kind == "leave":
            return ("if", self.test(1), [(pick(["goto out"] + ["break", "continue"] * loop),)], [])
        inner = max(depth - 1, 0)
        if kind in ("if", "either"):
            return ("if", self.test(1) if kind == "if" else "unknown()",
                    self.block(inner, loop), self.block(inner, loop))
        if kind == "switch":
            return (kind, pick(VARIABLES), self.block(0), self.block(0), self.block(0))
        if kind == "while":
            return (kind, self.test(0), self.block(0))
        self.n_counters += 1
        return ("for", f"i{self.n_counters}", self.random.randint(1, 3), self.block(inner, True))

    def function(self, depth):
        start = ("=", "c", self.random.choice(["a", "b", *self.constants]))
        return Function(self.declared, [start, *self.block(depth), *self.block(depth)],
                        self.expression(1))


def expression_text(expression):
    """Each value is in V(), which the file defines, as it does UP() and DOWN()."""
    if not isinstance(expression, tuple):
        return f"V({expression})"
    mark, *parts = expression
    if mark == "cast":
        return f"V(({parts[1]}){expression_text(parts[0])})"
    texts = [expression_text(part) for part in parts]
    if mark == "?":
        return "V({} ? {} : {})".format(*texts)
    return f"V({mark.replace('neg', '-')}{texts[0]})" if len(texts) == 1 else (
        f"V({texts[0]} {mark} {texts[1]})")


def block_text(block):
    return "{\n" + "".join(statement_text(*statement) + "\n" for statement in block) + "}"


def statement_text(kind, *parts):
    if kind == "=":
        return f"{parts[0]} = {expression_text(parts[1])};"
    if kind in ("+=", "-="):
        return f"{'UP' if kind == '+=' else 'DOWN'}({parts[0]}, {expression_text(parts[1])});"
    if kind in ("assert", "assume"):
        return f"{kind}({expression_text(parts[0])});"
    if kind in ("if", "while"):
        return f"{kind} ({expression_text(parts[0])}) " + " else ".join(map(block_text, parts[1:]))
    if kind == "for":
        return "for (int {0} = 0; {0} < {1}; {0}++) ".format(*parts) + block_text(parts[2])
    if kind == "switch":
        return "switch ({}) {{ case 0: {} case 1: {} break; default: {} }}".format(
            parts[0], *map(block_text, parts[1:]))
    return f"{kind};"


class Function:
    def __init__(self, declared, body, result):
        self.declared, self.body, self.result = declared, body, result

    def text(self, name="f", result_type="int"):
        return "{} {}({a} a, {b} b) {{\n{c} c;\n{}\nout:\nreturn {};\n}}\n".format(
            result_type, name, block_text(self.body), expression_text(self.result), **self.declared)


class Failure(Exception):
    pass


def truncated(dividend, divisor):
    return abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)


ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": truncated,
              "%": lambda a, b: a - b * truncated(a, b), "&": operator.and_, "|": operator.or_,
              "^": operator.xor, "<<": operator.lshift, ">>": operator.rshift,
              "neg": operator.neg, "~": operator.invert}


class Enumerator:
    """All runs of a function whose types are `int` and `unsigned`, of a few bits."""

    def __init__(self, function, bits):
        self.function, self.bits = function, bits
        self.known_steps = {}

    def values(self, kind):
        least = -(1 << self.bits - 1) if kind == "int" else 0
        return range(least, least + (1 << self.bits))

    def convert(self, value, kind):
        return self.values(kind)[(value - self.values(kind)[0]) % (1 << self.bits)]

    def type_of(self, expression):
        if not isinstance(expression, tuple):
            return self.function.declared.get(expression, "int")
        mark, *parts = expression
        if mark == "cast":
            return parts[1]
        return self.common(parts[1:] if mark == "?" else parts if mark in ARITHMETIC else [])

    def common(self, parts):
        return "unsigned" if "unsigned" in map(self.type_of, parts) else "int"

    def value(self, expression, state):
        if not isinstance(expression, tuple):
            return state.get(expression, expression)
        mark, *parts = expression
        if mark in ("&&", "||", "!"):
            truths = (self.value(part, state) != 0 for part in parts)
            return int(all(truths) if mark == "&&" else any(truths) == (mark == "||"))
        if mark in ("cast", "?"):
            chosen = parts[0] if mark == "cast" else parts[1 if self.value(parts[0], state) else 2]
            return self.convert(self.value(chosen, state), self.type_of(expression))
        kind = self.common(parts)
        operands = [self.convert(self.value(part, state), kind) for part in parts]
        result = int((COMPARISONS | ARITHMETIC)[mark](*operands))
        if kind == "int" and (result not in self.values(kind) or mark == "<<" and operands[0] < 0):
            raise Failure
        return self.convert(result, kind)

    def loop(self, test, body, step, state):
        seen, waiting = set(), [state]
        while waiting:
            if repr(state := waiting.pop()) in seen:
                continue
            seen.add(repr(state))
            for way, after in self.run([("if", test, body, [("break",)])], state):
                if way in ("next", "continue"):
                    waiting.append(after | {name: after[name] + 1 for name in step})
                else:
                    yield "next" if way == "break" else way, after

    def step(self, state, kind, *parts):
        if kind in ("=", "+=", "-="):
            target, source = parts
            source = source if kind == "=" else (kind[0], target, source)
            values = self.values("int") if source == "unknown()" else [self.value(source, state)]
            return [("next", state | {target: self.convert(value, self.type_of(target))})
                    for value in values]
        if kind in ("assert", "assume"):
            holds = self.value(parts[0], state)
            return [("next", state)] if holds else [("failure", {})] * (kind == "assert")
        if kind == "if":
            blocks = parts[1:] if parts[0] == "unknown()" else [
                parts[1 if self.value(parts[0], state) else 2]]
            return [each for block in blocks for each in self.run(block, state)]
        if kind == "switch":
            cases = {0: parts[1] + parts[2], 1: parts[2]}
            return self.run(cases.get(state[parts[0]], parts[3]), state)
        if kind == "while":
            return list(self.loop(*parts, [], state))
        if kind == "for":
            return list(self.loop(("<", *parts[:2]), parts[2], parts[:1], state | {parts[0]: 0}))
        return [(kind, state)]

    def outcomes_of(self, statement, state):
        key = repr((statement, state))
        if key not in self.known_steps:
            self.known_steps[key] = self.step(state, *statement)
        return self.known_steps[key]

    def run(self, block, state):
        """Pairs of how a run leaves the block, and its state."""
        outcomes = [("next", state)]
        for statement in block:
            later = []
            for way, before in outcomes:
                try:
                    later += (self.outcomes_of(statement, before) if way == "next"
                              else [(way, before)])
                except Failure:
                    later.append(("failure", {}))
            outcomes = list({repr(each): each for each in later}.values())
        return outcomes

    def results(self):
        """By input, the set of results. None stands for a failure."""
        body = self.function.body
        inputs = itertools.product(*(self.values(self.function.declared[name]) for name in "ab"))
        return {(a, b): {self.result(*each) for each in self.run(body, {"a": a, "b": b})}
                for a, b in inputs}

    def result(self, way, state):
        try:
            return None if way == "failure" else self.convert(
                self.value(self.function.result, state), "int")
        except Failure:
            return None


class Integer(int):
    """With C's division."""


for method, mark in {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "mod": "%",
                     "neg": "neg"}.items():
    setattr(Integer, f"__{method}__",
            lambda *operands, mark=mark: Integer(ARITHMETIC[mark](*map(int, operands))))


def predicate(condition):
    """A printed condition as a function of its variables, given by name."""
    text = re.sub(r"\b\d+\b", r"Integer(\g<0>)", condition.replace("&&", "and").replace("||", "or"))
    code = compile(text.strip(), "condition", "eval")
    return lambda **state: bool(eval(code, {"Integer": Integer},
                                     {name: Integer(value) for name, value in state.items()}))
