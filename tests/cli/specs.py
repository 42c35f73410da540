"""Every model in specs/ gets the verdicts that it states, with evidence that checks."""

import json
from pathlib import Path

from expectations import MODES, all_instances
from harness import add_test, check, contains, msrc, run_tests, same, verdicts, write, z3_answers

FAILING = {"unsafe", "unreachable"}
PROVED = {"safe", "unreachable"}


def check_expected(instance, names, *arguments, path=None):
    expected = {name: instance.properties[name].verdict for name in names}
    status = 1 if FAILING & set(expected.values()) else 0
    if len(names) < len(instance.properties):
        arguments += tuple(f"--property={name}" for name in names)
    report = check(*([path] if path else [instance.path, *instance.options]), *arguments,
                   status=status)
    same(list(verdicts(report).items()), list(expected.items()))
    same(report["verdict"], "unsafe" if status else "safe")
    return report


def check_traces(instance, report, shortest):
    traced = [each for each in report["properties"] if each["verdict"] not in PROVED]
    account = msrc("replay", instance.path, write("result.json", json.dumps(report))).stdout
    same(account.count(": valid trace"), len(traced))
    for each in traced:
        length, least = len(each["trace"]) - 1, instance.properties[each["name"]].shortest
        if least is not None:
            assert length == least if shortest else length >= least, f"{length} steps"


def check_certificate(instance, report):
    proved = [name for name, verdict in verdicts(report).items() if verdict in PROVED]
    same(Path("proof").exists(), bool(proved))
    if not proved:
        return
    arguments = [instance.path, "proof", *instance.options]
    contains(msrc("certify", *arguments).stdout, *(f"{name}: proved" for name in proved))
    same(z3_answers(*arguments), {"unsat"})
    appended = instance.path.read_text(encoding="utf-8") + Path("proof").read_text(encoding="utf-8")
    msrc("convert", write("appended.msr", appended), *instance.options)


def decides(instance, mode, names):
    report = check_expected(instance, names, *MODES[mode], "--certificate", "proof")
    check_traces(instance, report, shortest="plain" in mode)
    check_certificate(instance, report)


def does_not_contradict(instance, mode):
    report = check(instance.path, *instance.options, *MODES[mode], "--timeout", "0.1",
                   status=(0, 1, 3))
    for name, verdict in verdicts(report).items():
        assert verdict in ("unknown", instance.properties[name].verdict), f"{name} is {verdict}"


def converts(instance):
    converted = msrc("convert", instance.path, *instance.options)
    same(converted.stderr, "")
    check_expected(instance, instance.properties, path=write("converted.msr", converted.stdout))


def is_repeatable(instance):
    def outcome(*arguments):
        report = check_expected(instance, instance.properties, *arguments)
        del report["statistics"]["seconds"]
        return report

    first = outcome()
    same(outcome(), first)
    if len(instance.properties) > 1:
        check_certificate(instance, outcome("--jobs", "3", "--certificate", "proof"))


for instance in all_instances():
    for mode in MODES:
        names = [name for name, each in instance.properties.items() if each.decided_in(mode)]
        if names:
            add_test(f"{instance.name}: {mode} decides", decides, instance, mode, names)
        if len(names) < len(instance.properties):
            add_test(f"{instance.name}: {mode} is not wrong", does_not_contradict, instance, mode)
    add_test(f"{instance.name}: convert keeps the verdicts", converts, instance)
    add_test(f"{instance.name}: repeatable", is_repeatable, instance)
run_tests()
