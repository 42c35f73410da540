/* PNML nets, their targets and their queries. */
#include "nets.h"

#define NET(body) "<pnml><net id='n'>" body "</net></pnml>"
#define LABEL(name, text) "<" name "><text>" text "</text></" name ">"
#define TOKENS(place) "<tokens-count><place>" place "</place></tokens-count>"
#define CONSTANT(value) "<integer-constant>" value "</integer-constant>"
#define ALWAYS(condition) "<all-paths><globally>" condition "</globally></all-paths>"
#define POSSIBLY(condition) "<exists-path><finally>" condition "</finally></exists-path>"
#define P_AND_T "<place id='p'/><transition id='t'/>"

/* `t` takes two of p's three tokens and puts one in q, and `u` takes that. */
static const char small_net[] =
    NET("<place id='p'><initialMarking><text>3</text></initialMarking></place>"
        "<place id='q'><name><text>In use</text></name></place>"
        "<transition id='t'/><transition id='u'/>"
        "<arc source='p' target='t'><inscription><text>2</text></inscription></arc>"
        "<arc source='t' target='q'/><arc source='q' target='u'/>");

static ReadOptions aiming_at(const char *target) {
  return (ReadOptions){.inputs = {[INPUT_TARGET] = target}};
}

static void assert_pnml(const char *text, const char *target, const char *expected) {
  g_autoptr(Model) model = net_of("t.pnml", text, aiming_at(target));
  assert_net_text(model, expected);
}

static void test_dialects() {
  static const char *const texts[] = {
      "\uFEFF<?xml version='1.0'?>\r\n<x:pnml xmlns:x='u'><x:net><x:page><x:page>"
      "<x:arc source='r' target='t'><x:inscription><x:text> 2\r\n</x:text></x:inscription></x:arc>"
      "<x:referencePlace id='r' ref='s'/></x:page><x:referencePlace id='s' ref='café'/>"
      "<x:place id='café'><x:initialMarking><x:text>4000000000</x:text></x:initialMarking>"
      "</x:place><x:toolspecific><x:place id='t'/></x:toolspecific><x:transition id='t'/>"
      "</x:page></x:net></x:pnml>",
      "<?xml version='1.0' encoding='ISO-8859-1'?><pnml><net><token id='Default'/>"
      "<place id='P0'><name><value>caf\xE9</value><graphics/></name><capacity><value>0</value>"
      "</capacity><initialMarking><value>Default,4000000000</value></initialMarking></place>"
      "<transition id='t'><rate><value>1.0</value></rate></transition>"
      "<arc source='P0' target='t'><type value='normal'/></arc>"
      "<arc source='P0' target='t'><inscription><graphics/></inscription></arc></net></pnml>",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_pnml(texts[i], "café",
                "initial \"café\"^4000000000;\nrule [t] \"café\"^2 -> empty;\n"
                "unsafe [target] \"café\";\n");
}

static void test_special_arcs() {
  assert_pnml(NET("<place id='a'/><place id='b'/><place id='c'/><transition id='t'/>"
                  "<place id='d'><capacity><value>3</value></capacity></place>"
                  "<arc source='a' target='t'><type value='inhibitor'/></arc>"
                  "<arc source='b' target='t' type='read'/><arc source='t' target='d'/>"
                  "<arc source='c' target='t'><arctype><text>reset</text></arctype></arc>"
                  "<transition id='dead'/><arc source='a' target='dead' type='inhibitor'/>"
                  "<arc source='a' target='dead'/>"),
              "d",
              "initial empty;\nrule [t] b -> b | d unless d^3 unless a each c -> empty;\n"
              "unsafe [target] d;\n");
}

static void test_names() {
  const char *text = NET("<place id='a'><name><text>b</text></name></place><place id='b'/>"
                         "<place id='c'><name><text>twin</text></name></place>"
                         "<place id='d'><name><text>twin</text></name></place>"
                         "<place id='e'><name><text>\"x\"\n  y</text></name></place>");
  assert_pnml(text, "a | c | \"\\\"x\\\" y\" | e",
              "initial empty;\nunsafe [target] a | c | \"\\\"x\\\" y\"^2;\n");
  g_auto(Reading) crossed = reading_of_net("t.pnml", text, aiming_at("b"));
  assert_contains(crossed.messages, "warning: this is the place with the id 'b'");
  g_auto(Reading) twin = reading_of_net("t.pnml", text, aiming_at("twin"));
  assert_contains(twin.messages, "error: several places have the name 'twin'");
}

static void test_targets() {
  static const char *const pairs[][2] = {
      {"p^2|q unless p", "unsafe [target] p^2 | \"In use\" unless p;"},
      {"empty unless \"In use\"", "unsafe [target] empty unless \"In use\";"},
      {"", "--target:1:1: error: expected a place"},
      {"p >= 2", "--target:1:3: error: expected '|', 'unless' or the end; a target looks like"},
      {"p^", "--target:1:3: error: expected a number"},
      {"\"In use", "error: expected a closing quote"},
      {"p | \"In usr\"", "--target:1:5: error: the net has no place 'In usr'; did you mean"},
      {"t", "the net has no place 't'"},
      {"p^99999999999 | p", "more than the limit"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_auto(Reading) reading = reading_of_net("t.pnml", small_net, aiming_at(pairs[i][0]));
    g_autofree char *text = reading.model ? text_of(reading.model) : g_strdup(reading.messages);
    assert_contains(text, pairs[i][1]);
  }
}

static Reading reading_of_query(const char *formula) {
  g_autoptr(Folder) folder = folder_new();
  g_autofree char *text = g_strdup_printf("<property-set><property><id>Q-1</id><description/>"
                                          "<formula>%s</formula></property></property-set>",
                                          formula);
  g_autofree char *path = folder_add(folder, "q.xml", text);
  return reading_of_net("t.pnml", small_net, (ReadOptions){.inputs = {[INPUT_QUERY] = path}});
}

static void test_queries() {
  static const struct {
    const char *formula;
    bool is_violated;
  } queries[] = {
      {ALWAYS("<integer-le>" CONSTANT("1") TOKENS("p") "</integer-le>"), false},
      {ALWAYS("<integer-gt>" TOKENS("p") CONSTANT("1") "</integer-gt>"), true},
      {ALWAYS("<integer-le><tokens-count><place>p</place><place>q</place></tokens-count>"
              "<integer-constant>3</integer-constant></integer-le>"),
       false},
      {POSSIBLY("<integer-eq><integer-difference>" TOKENS("p")
                    TOKENS("q") "</integer-difference>" CONSTANT("0") "</integer-eq>"),
       true},
      {POSSIBLY("<conjunction><is-fireable><transition>t</transition></is-fireable>"
                "<is-fireable><transition>u</transition></is-fireable></conjunction>"),
       false},
      {ALWAYS("<disjunction><deadlock/><is-fireable><transition>t</transition>"
              "<transition>u</transition></is-fireable></disjunction>"),
       false},
      {POSSIBLY("<deadlock/>"), true},
      {ALWAYS("<negation><true/></negation>"), true},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(queries); i++) {
    g_auto(Reading) reading = reading_of_query(queries[i].formula);
    g_assert_cmpstr(reading.messages, ==, "");
    g_autofree char *text = text_of(reading.model);
    assert_contains(text, "bound [\"Q-1\"]");
    g_autoptr(GHashTable) markings = reachable_markings(reading.model);
    g_assert_cmpint(some_marking_violates(markings, model_property(reading.model, 0)), ==,
                    queries[i].is_violated);
  }
}

static void test_query_errors() {
  static const char *const pairs[][2] = {
      {"<all-paths><finally><true/></finally></all-paths>", "only reachability is checked"},
      {ALWAYS(POSSIBLY("<true/>")), "expected a condition on one marking, not <exists-path>"},
      {ALWAYS("<integer-le>" TOKENS("p") "</integer-le>"), "takes 2 elements, not 1"},
      {ALWAYS("<integer-le>" TOKENS("r") CONSTANT("1") "</integer-le>"), "has no place 'r'"},
      {ALWAYS("<integer-le>" TOKENS("p") CONSTANT("x") "</integer-le>"), "expected an integer"},
      {ALWAYS("<conjunction/>"), "takes at least 1 element"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_auto(Reading) reading = reading_of_query(pairs[i][0]);
    g_assert_null(reading.model);
    assert_contains(reading.messages, "q.xml:1:");
    assert_contains(reading.messages, pairs[i][1]);
  }
}

static void test_errors() {
  static const char *const pairs[][2] = {
      {"", "t.pnml:1:1: error: malformed XML"},
      {"<pnml>\n<net></pnml>", "2:8: error: malformed XML: mismatched tag"},
      {"<html/>", "expected <pnml> with a <net>"},
      {"<pnml><net/><net/></pnml>", "1:13: error: the file has more than one net"},
      {NET("<place/>"), "this <place> has no 'id'"},
      {NET("<place id='p'/><transition id='p'/>"), "already has the id 'p'"},
      {NET(P_AND_T "<arc source='p' target='x'/>"), "'x' is no place or transition"},
      {NET(P_AND_T "<arc source='p' target='p'/>"), "joins two places"},
      {NET(P_AND_T "<referencePlace id='r' ref='r'/><arc source='r' target='t'/>"), "'r' is no"},
      {NET(P_AND_T "<arc source='t' target='p' type='inhibitor'/>"), "must start at a place"},
      {NET(P_AND_T "<arc source='p' target='t' type='timed'/>"), "type 'timed' are not read"},
      {NET("<place id='p'>" LABEL("initialMarking", "-1") "</place>"), "a number from 0"},
      {NET("<place id='p'>" LABEL("initialMarking", "Default,1,Red,2") "</place>"), "a number"},
      {NET("<place id='p'><initialMarking><token/></initialMarking></place>"), "<token> is no"},
      {NET("<place id='p'><initialMarking/><initialMarking/></place>"), "already has"},
      {NET("<place id='p'><hlinitialMarking/></place>"), "coloured and timed nets are not read"},
      {NET("<place id='p' initialMarking='1'/>"), "the attribute 'initialMarking'"},
      {NET(P_AND_T "<transition id='u'>" LABEL("priority", "2") "</transition>"), "priorities"},
      {"<!DOCTYPE pnml [<!ENTITY e SYSTEM 'e.xml'>]>" NET("&e;"), "lies in another file"},
      {"<!DOCTYPE pnml SYSTEM 'p.dtd'>" NET("&e;"), "lies in another file"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_auto(Reading) reading = reading_of_net("t.pnml", pairs[i][0], aiming_at("empty"));
    g_assert_null(reading.model);
    assert_contains(reading.messages, pairs[i][1]);
  }
  g_autoptr(GString) deep = g_string_new("<pnml><net>");
  for (int i = 0; i < 1000; i++)
    g_string_append(deep, "<page>");
  g_auto(Reading) reading = reading_of_net("t.pnml", deep->str, aiming_at("empty"));
  assert_contains(reading.messages, "nested deeper than the limit of 200");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/pnml/dialects", test_dialects);
  g_test_add_func("/pnml/special-arcs", test_special_arcs);
  g_test_add_func("/pnml/names", test_names);
  g_test_add_func("/pnml/targets", test_targets);
  g_test_add_func("/pnml/queries", test_queries);
  g_test_add_func("/pnml/query-errors", test_query_errors);
  g_test_add_func("/pnml/errors", test_errors);
  return g_test_run();
}
