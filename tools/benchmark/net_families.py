"""Generated nets whose targets can be covered, most of them only after hundreds of steps."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from typing import Callable

Rule = tuple[list[str], list[str]]


@dataclass(frozen=True)
class Net:
    rules: list[Rule]
    initial: list[str]
    target: list[str]


def spec_text(net: Net, chance: random.Random) -> str:
    """With places and rules shuffled, so that their order gives no hint."""
    places = sorted({place for taken, given in net.rules for place in taken + given}
                    | set(net.initial))
    chance.shuffle(places)
    lines = ["vars", " ".join(places), "rules"]
    for taken, given in chance.sample(net.rules, len(net.rules)):
        effect = Counter(given)
        effect.subtract(taken)
        updates = (f"{place}' = {place} {change:+}" for place, change in effect.items() if change)
        lines.append(f"{at_least(taken)} -> {', '.join(updates)};")
    initial = Counter(net.initial)
    lines += ["init", ", ".join(f"{place} = {initial[place]}" for place in places)]
    return "\n".join([*lines, "target", at_least(net.target), ""])


def at_least(tokens: list[str]) -> str:
    return ", ".join(f"{place} >= {count}" for place, count in Counter(tokens).items())


def walk(rules: list[Rule], initial: list[str], steps: int, chance: random.Random) -> Counter[str]:
    """The end of a random run."""
    marking = Counter(initial)
    for taken, given in chance.choices(rules, k=50 * steps):
        if steps > 0 and all(marking[place] >= taken.count(place) for place in taken):
            marking.subtract(taken)
            marking.update(given)
            steps -= 1
    return +marking


def reading(read: list[str], taken: list[str], given: list[str]) -> Rule:
    return read + taken, read + given


def random_rules(size: int, chance: random.Random, growth: list[int]) -> Net:
    places = [f"p{i}" for i in range(size)]
    rules = [
        (chance.choices(places, k=k), chance.choices(places, k=max(1, k + chance.choice(growth))))
        for k in chance.choices([1, 2, 3], k=size * 5 // 4)
    ]
    initial = chance.choices(places, k=5 * size)
    return Net(rules, initial, list(walk(rules, initial, 1500, chance).elements()))


def random_run(chance: random.Random) -> Net:
    return random_rules(chance.randint(50, 150), chance, [-1, 0, 0, 1])


def fullest_places(chance: random.Random) -> Net:
    net = random_rules(chance.randint(200, 600), chance, [0])
    fullest = Counter(net.target).most_common(25)
    return Net(net.rules, net.initial, [place for place, count in fullest for _ in range(count)])


def automata(chance: random.Random) -> Net:
    """Processes that test and flip shared bits."""
    size, length = chance.randint(15, 30), 20
    rules: list[Rule] = []
    for i, state in product(range(size), range(length)):
        bit, value = chance.randrange(size), chance.randrange(2)
        rules.append(reading([f"a{i}_{state}"], [f"v{bit}_{value}"], [f"v{bit}_{1 - value}"]))
        tested = [f"v{chance.randrange(size)}_{value}"] * (chance.random() < 0.4)
        rules.append(reading(tested, [f"a{i}_{state}"], [f"a{i}_{state + 1}"]))
    initial = [f"{kind}{i}_0" for kind in "av" for i in range(size)]
    return Net(rules, initial, list(walk(rules, initial, size * length, chance)))


def job_shop(chance: random.Random) -> Net:
    """A job keeps its machine until it has the next."""
    size = chance.randint(10, 16)
    machines = [f"m{i}" for i in range(size)]
    rules: list[Rule] = []
    for job in range(size):
        route: list[list[str]] = [[], *([each] for each in chance.sample(machines, size)), []]
        rules += [([f"j{job}_{i}", *wanted], [f"j{job}_{i + 1}", *held])
                  for i, (held, wanted) in enumerate(pairwise(route))]
    return Net(rules, machines + 2 * [f"j{job}_0" for job in range(size)],
               2 * [f"j{job}_{size + 1}" for job in range(size)])


def deliveries(chance: random.Random) -> Net:
    """Two vans, each with room for two parcels, on a tree of roads."""
    size = chance.randint(20, 30)
    roads = [(town, chance.randrange(max(0, town - 3), town)) for town in range(1, size)]
    rules: list[Rule] = []
    for van in "ab":
        rules += [([f"{van}{one}"], [f"{van}{other}"]) for one, other in roads]
        rules += [reading([f"{van}{town}"], [f"p{parcel}_{town}", van], [f"p{parcel}_{van}"])
                  for parcel, town in product(range(size), repeat=2)]
    start, end = ([f"p{i}_{chance.randrange(size)}" for i in range(size)] for _ in range(2))
    return Net(rules + [(b, a) for a, b in rules], start + ["a0", "b0", *"aabb"], end)


def hanoi(chance: random.Random) -> Net:
    size = chance.randint(7, 10)
    rules = [
        reading([f"d{i}_{spare}" for i in range(disc)], [f"d{disc}_{a}"], [f"d{disc}_{b}"])
        for disc, (a, b, spare) in product(range(size), permutations(range(3)))
    ]
    return Net(rules, [f"d{i}_0" for i in range(size)], [f"d{i}_2" for i in range(size)])


def sliding_tiles(chance: random.Random) -> Net:
    rules = [
        ([f"t0_{a}", f"t{tile}_{b}"], [f"t0_{b}", f"t{tile}_{a}"])
        for a, b, tile in product(range(16), range(16), range(1, 16))
        if abs(a % 4 - b % 4) + abs(a // 4 - b // 4) == 1
    ]
    initial = [f"t{i}_{i}" for i in range(16)]
    return Net(rules, initial, list(walk(rules, initial, 1000, chance)))


def filter_lock(chance: random.Random) -> Net:
    """A process climbs a level only by leaving another behind."""
    size = chance.randint(20, 40)
    rules = [reading([f"l{i}"], [f"l{i}"], [f"l{i + 1}"]) for i in range(size)]
    rules += [([f"l{i}"], ["l0"]) for i in range(1, size)]
    return Net(rules, ["l0"] * (size + 1), [f"l{size}"])


FAMILIES: list[Callable[[random.Random], Net]] = [
    random_run, fullest_places, automata, job_shop, deliveries, hanoi, sliding_tiles, filter_lock,
]
