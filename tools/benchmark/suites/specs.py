"""the models in specs/, under each engine and constraint form"""

from typing import Iterator

from benchmark.case import Case, Setup, check_command
from expectations import MODES, all_instances

PEERS = ["baseline"]  # another build of msrc


def cases(setup: Setup) -> Iterator[Case]:
    for instance in all_instances():
        expectations = instance.properties.values()
        commands = {
            mode: check_command(setup.msrc, instance.path, *instance.options, *MODES[mode])
            for mode in MODES
            if all(expectation.decided_in(mode) for expectation in expectations)
        }
        for name in setup.peers.keys() & PEERS:
            commands[name] = check_command(setup.peers[name], instance.path, *instance.options)
        yield Case(instance.name, ",".join(each.verdict for each in expectations), commands)
