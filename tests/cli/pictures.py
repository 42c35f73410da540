"""The HTML page, in Chromium where there is one, and the graph for Graphviz."""

import html
import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from harness import PATIENCE, SPECS, Skip, check, contains, msrc, run, run_tests, same, test, write

FAULTY = SPECS / "locks/ticket_faulty.msr"
LONG = """initial ping(0) | wait; unsafe [far] ping(100);
rule [serve] ping(x) | wait -> wait | pong(x);
rule [return] pong(x) | wait -> wait | ping(x + 1);"""
MARKUP = '<b>"x"</b> & \\N </script><!--'
NET = """<pnml><net id="n"><place id="q"/><transition id="{0}"/>
<place id="p"><name><text>{0}</text></name><initialMarking><text>1</text></initialMarking></place>
<arc source="p" target="{0}"/><arc source="{0}" target="q"/></net></pnml>""".format(
    html.escape(MARKUP))

# Runs after the page's own script, and leaves what it saw of each trace in the title.
PROBE = """<script>
document.title = JSON.stringify({bold: document.querySelectorAll('b').length,
  traces: [...document.querySelectorAll('.trace')].map(trace => {
    const text = name => trace.querySelector(name).textContent;
    const look = () => {
      const row = trace.querySelector('.now').getBoundingClientRect();
      const view = trace.querySelector('.chart').getBoundingClientRect();
      return {where: text('.where'), heading: text('.heading'), state: text('.state'),
              marked: [...trace.querySelectorAll('mark')].map(each => each.textContent),
              in_view: row.top >= view.top - 1 && row.bottom <= view.bottom + 1};
    };
    const seen = [look()];
    trace.querySelector('[value=Home]').click();
    seen.push(look());
    trace.querySelector('[value=ArrowRight]').click();
    seen.push(look());
    trace.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowLeft'}));
    seen.push(look());
    return {seen, lanes: [...trace.querySelectorAll('.heads text')].map(each => each.textContent)};
  })});
</script>"""


def page_of(*arguments, status):
    msrc("check", *arguments, "--html", "page.html", status=status)
    return Path("page.html").read_text("utf-8")


def probe(page):
    if not shutil.which("chromium"):
        raise Skip("Chromium is missing")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=profile"]
    path = Path(write("probe.html", page + PROBE)).resolve()
    done = run("chromium", *flags, *["--no-sandbox"] * (os.geteuid() == 0), "--dump-dom",
               path.as_uri(), timeout=4 * PATIENCE)
    return json.loads(html.unescape(re.search(r"<title>(.*?)</title>", done.stdout)[1]))


@test
def the_page_has_everything_and_needs_nothing():
    page = page_of(SPECS / "synchronisation/semaphore.msr", status=1)
    contains(page, ">safe<", ">unsafe<", "<svg", ">Invariant<", "<li>bound ", "rule [acquire]")
    same(re.findall(r"""\b(?:src=|href="[^#]|url\(|@import|https?:)""", page), [])


@test
def traces_can_be_stepped_through_and_names_stay_text():
    files = FAULTY, write("long.msr", LONG), write("<b>.msr", msrc(
        "convert", write("a.pnml", NET), "--target", "q").stdout)
    found = probe(page_of("--engine=plain", *files, status=1))
    short, long, net = found["traces"]
    same(short["lanes"], ["count", "turn", "P1", "P2", "other atoms"])
    same([each["where"] for each in short["seen"]], [f"Step {n} of 7" for n in (7, 0, 1, 0)])
    same(short["seen"][1]["state"], "init\n")
    same([each["where"] for each in long["seen"]], [f"Step {n} of 200" for n in (200, 0, 1, 0)])
    same((long["seen"][2]["heading"], long["seen"][2]["marked"]), ("serve [x = 0]", ["pong(0)"]))
    assert all(each["in_view"] for each in long["seen"])
    same((net["seen"][0]["heading"], found["bold"]), (MARKUP, 0))


@test
def messages_have_no_lane_and_shared_variables_have_their_names():
    rule = "rule [ask] node(i, false) -> node(i, true) | ask(i) : Sent' = Sent + 1;"
    page = page_of(write("a.msr", f"""pred node(key id, bool), ask(id), ack(id);
        shared Sent: nat = 0; initial node(_, false)*; {rule}
        rule ask(i) -> ack(i); unsafe ack(_) | ack(_);"""), "--engine=plain", status=1)
    same(re.findall(r">([^<]+)</text>", re.search(r'class="heads".*', page)[0]),
         ["Sent", "node 0", "node 1", "other atoms"])
    contains(html.unescape(page), f"line 2: {rule}", " | Sent = 2")


@test
def names_and_sources_are_escaped():
    page = page_of(write("<b>.pnml", NET + "<!-- <b> -->"), "--target", "q", status=1)
    same((page.count("<b>"), page.count("</script>")), (0, 1))
    contains(html.unescape(page), MARKUP)


@test
def a_program_has_a_page():
    write("f.c", "#include <assert.h>\nvoid f(int x) { assert(x < 3); }\n")
    contains(page_of("f.c", status=1), "Trace of", "assert(x &lt; 3)")


@test
def bad_input_overwrites_no_picture():
    write("old", "old")
    for option in ("--html", "--dot"):
        msrc("check", write("bad.msr", "rule"), option, "old", status=2)
        contains(msrc("check", "bad.msr", option, "bad.msr", status=2).stderr, "is an input")
    contains(msrc("check", FAULTY, "--html=old", "--dot=./old", status=2).stderr, "both")
    same(Path("old").read_text(), "old")


def drawn_texts(*arguments, status):
    check(*arguments, "--dot", "graph.dot", status=status)
    if not shutil.which("dot"):
        raise Skip("Graphviz is missing")
    done = run("dot", "-Tsvg", "graph.dot", timeout=PATIENCE)
    same(done.stderr, "")
    return [each.text for each in ElementTree.fromstring(done.stdout).findall(".//{*}text")]


@test
def the_graph_shows_guesses_and_the_start_of_a_trace():
    contains(drawn_texts(SPECS / "locks/ticket.msr", status=0), "mutex", "guess")
    contains(drawn_texts("--engine=plain", FAULTY, status=1), "enter",
             "(has an initial configuration)")


@test
def names_stay_text_in_the_graph():
    contains(drawn_texts(write("a.pnml", NET), "--target=q", "--engine=plain", status=1), MARKUP)


@test
def a_search_that_was_cut_short_has_both_pictures():
    page = page_of("--engine=plain", SPECS / "locks/ticket.msr", "--timeout=0.5", "--dot=graph.dot",
                   status=3)
    contains(page, "the time limit was reached", "hint: try")
    contains(Path("graph.dot").read_text(), "mutex", " -> ")


run_tests()
