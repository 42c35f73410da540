#include "random_text.h"

#include "../read/support.h"

#include <string.h>

/* A field's type is 'n' for a number, 'c' for the enum, 'b' for bool, or 'i' for an id. */
typedef struct {
  const char *name;
  const char *types;
  const char *fields;
} Shape;

/* Those without arguments come first, and those with a `nat` last. */
static const Shape small_shapes[] = {
    {"a", "", ""},
    {"b", "", ""},
    {"d", "", ""},
    {"q", "c", "(C)"},
    {"f", "cb", "(C, bool)"},
    {"p", "ic", "(key id, C)"},
    {"m", "i", "(id)"},
    {"l", "ii", "(key id, id)"},
    {"i", "n", "(int)"},
    {"r", "n", "(real)"},
    {"j", "nn", "(int, int)"},
    {"k", "nb", "(key int, bool)"},
    {"n", "n", "(nat)"},
    {"c", "cn", "(C, nat)"},
};
constexpr int N_BARE_SHAPES = 3;
constexpr int N_NATURAL_SHAPES = 2;

static const Shape wide_shape = {"w", "cbnnc", "(f0: C, f1: bool, f2: int, f3: real, f4: C)"};

constexpr int MAX_SHAPES = 8;

typedef struct {
  GRand *random;
  GString *text;
  GPtrArray *known; /* the variables that have stood alone */
  bool is_closed;   /* a new variable cannot be used */
  const Shape *shapes[MAX_SHAPES];
  int n_shapes;
  bool is_system; /* its statements are plainer, so that they often apply */
  SystemStyle style;
} Draft;

static int below(Draft *draft, int limit) {
  return g_rand_int_range(draft->random, 0, limit);
}

static void put(Draft *draft, const char *text) {
  g_string_append(draft->text, text);
}

#define PICK(draft, ...)                                                                           \
  ((const char *[]){__VA_ARGS__})[below(draft, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]

static const char *any_variable(Draft *draft, char type) {
  return type == 'n'   ? PICK(draft, "n1", "n2", "n3", "n'")
         : type == 'c' ? PICK(draft, "c1", "c2")
         : type == 'i' ? PICK(draft, "i1", "i2", "i3")
                       : PICK(draft, "b1", "b2");
}

static void put_constant(Draft *draft, char type) {
  put(draft, type == 'n'   ? PICK(draft, "0", "1", "2", "K", "(K - 1)")
             : type == 'c' ? PICK(draft, "R", "G", "B", "Y")
                           : PICK(draft, "true", "false"));
}

/* null if there is none. */
static const char *known_variable(Draft *draft, char type) {
  const int n_known = (int)draft->known->len;
  for (int i = 0, start = below(draft, MAX(n_known, 1)); i < n_known; i++) {
    const char *variable = draft->known->pdata[(start + i) % n_known];
    if (*variable == type)
      return variable;
  }
  return nullptr;
}

static bool is_shifted(const Draft *draft, char type) {
  return type == 'n' && draft->style.has_origin;
}

static void put_value(Draft *draft, char type) {
  const char *variable = known_variable(draft, type);
  if (type != 'i' && below(draft, 3) == 0)
    variable = nullptr;
  if (type == 'n' && !draft->is_closed && below(draft, draft->is_system ? 12 : 3) == 0)
    variable = any_variable(draft, type);
  if (variable != nullptr)
    g_string_append_printf(draft->text, is_shifted(draft, type) ? "(%s - ORIGIN)" : "%s", variable);
  else if (type == 'i')
    put(draft, "_");
  else
    put_constant(draft, type);
}

static void put_term(Draft *draft, char type) {
  put_value(draft, type);
  while (type == 'n' && below(draft, 3) == 0) {
    if (draft->is_system && below(draft, 2) == 0) {
      put(draft, PICK(draft, " + 1", " + 1", " - 1"));
      continue;
    }
    put(draft, PICK(draft, " + ", " - ", " + 2 * ", " - 1/2 * ", " + K * "));
    put_value(draft, type);
  }
}

/* Returns whether it says something: its sides differ, and one has a variable. */
static bool put_comparison(Draft *draft) {
  char type = *PICK(draft, "n", "n", "c", "b");
  if (draft->is_system)
    type = *(const char *)draft->known->pdata[below(draft, (int)draft->known->len)];
  const gsize start = draft->text->len;
  put_term(draft, type);
  g_autofree char *left = g_strdup(draft->text->str + start);
  put(draft, type == 'n'   ? PICK(draft, " = ", " = ", " != ", " < ", " <= ", " > ", " >= ")
             : type == 'i' ? PICK(draft, " = ", " != ", " != ", " < ")
                           : PICK(draft, " = ", " != "));
  const gsize right = draft->text->len;
  put_term(draft, type);
  return !g_str_equal(left, draft->text->str + right) &&
         strchr(draft->text->str + start, type) != nullptr;
}

static void put_formula(Draft *draft, int depth) {
  if (depth > 0 && below(draft, 2) == 0) {
    put(draft, PICK(draft, "(", "(", "not ("));
    put_formula(draft, depth - 1);
    put(draft, PICK(draft, ", ", " or "));
    put_formula(draft, depth - 1);
    put(draft, ")");
    return;
  }
  const gsize start = draft->text->len;
  for (int n_redraws = 3; !put_comparison(draft) && n_redraws > 0; n_redraws--)
    g_string_truncate(draft->text, start);
}

static void put_constraint(Draft *draft) {
  if (draft->is_system ? draft->known->len == 0 || below(draft, 2) == 0 : below(draft, 3) == 0)
    return;
  put(draft, " : ");
  put_formula(draft, draft->is_system ? below(draft, 3) : 2);
}

static void put_argument(Draft *draft, char type, bool binds) {
  int choice = below(draft, 6);
  if (choice == 0) {
    put(draft, "_");
  } else if (type != 'i' && (choice == 1 || (choice == 3 && draft->is_system))) {
    put_constant(draft, type);
    put(draft, is_shifted(draft, type) ? " + ORIGIN" : "");
  } else if (choice == 2 || !binds) {
    put_term(draft, type);
    put(draft, is_shifted(draft, type) ? " + ORIGIN" : "");
  } else {
    const char *variable = any_variable(draft, type);
    g_ptr_array_add(draft->known, (gpointer)variable);
    put(draft, variable);
  }
}

static const Shape *any_shape(Draft *draft) {
  return draft->shapes[below(draft, draft->n_shapes)];
}

static void put_atom(Draft *draft, const Shape *shape, bool binds, bool may_omit) {
  bool is_named = may_omit && shape->name[0] == 'w';
  const char *separator = "(";
  put(draft, shape->name);
  for (int i = 0; shape->types[i] != '\0'; i++) {
    if (is_named && below(draft, 3) != 0 && (i < 4 || *separator == ','))
      continue;
    put(draft, separator);
    if (is_named)
      g_string_append_printf(draft->text, "f%d: ", i);
    put_argument(draft, shape->types[i], binds);
    separator = ", ";
  }
  put(draft, *separator == ',' ? ")" : "");
}

/* Returns its first atom's shape. */
static const Shape *put_multiset(Draft *draft) {
  const Shape *first = any_shape(draft);
  put_atom(draft, first, true, true);
  if (below(draft, 2) == 0) {
    put(draft, " | ");
    put_atom(draft, any_shape(draft), true, true);
    put(draft, PICK(draft, "", "", "", "^2"));
  }
  return first;
}

/* Sometimes gives a sort to a number that the statement holds. */
static void end_statement(Draft *draft) {
  const char *variable = any_variable(draft, 'n');
  if (strstr(strrchr(draft->text->str, '\n'), variable) != nullptr &&
      below(draft, draft->is_system ? 12 : 4) == 0)
    g_string_append_printf(draft->text, " with %s: %s", variable,
                           PICK(draft, "int", draft->style.has_origin ? "int" : "nat", "real"));
  put(draft, ";\n");
  g_ptr_array_set_size(draft->known, 0);
  draft->is_closed = false;
}

static void put_clause(Draft *draft) {
  guint n_outer = draft->known->len;
  draft->is_closed = true;
  if (below(draft, 2) == 0) {
    put(draft, " unless ");
    put_multiset(draft);
  } else {
    const Shape *from = any_shape(draft);
    const Shape *to = below(draft, 2) == 0 ? from : any_shape(draft);
    put(draft, " each ");
    put_atom(draft, from, true, true);
    put(draft, " -> ");
    if (below(draft, 8) == 0)
      put(draft, "empty");
    else
      put_atom(draft, to, false, to == from);
  }
  put_constraint(draft);
  g_ptr_array_set_size(draft->known, (gint)n_outer);
}

static void put_rule(Draft *draft) {
  put(draft, "rule ");
  const Shape *first = put_multiset(draft);
  put(draft, " -> ");
  const bool keeps_shape = !draft->is_system || below(draft, 2) == 0;
  put_atom(draft, keeps_shape ? first : any_shape(draft), !draft->is_system, keeps_shape);
  if (!draft->is_system || below(draft, 2) == 0) {
    put(draft, " | ");
    put_atom(draft, any_shape(draft), true, false);
  }
  put_constraint(draft);
  while (draft->style.has_clauses && below(draft, 5) < 2)
    put_clause(draft);
  end_statement(draft);
}

static void put_initial(Draft *draft) {
  put(draft, "initial ");
  put_multiset(draft);
  while (below(draft, draft->is_system ? 2 : 3) != 0) {
    const guint n_outer = draft->known->len;
    put(draft, " | (");
    put_atom(draft, any_shape(draft), true, true);
    put_constraint(draft);
    put(draft, ")*");
    if (draft->is_system)
      g_ptr_array_set_size(draft->known, (gint)n_outer);
  }
  put_constraint(draft);
  end_statement(draft);
}

/* Some of a predicate's atoms, as absences and bounds name them. */
static void put_kind(Draft *draft, const Shape *shape) {
  put(draft, shape->name);
  for (const char *type = shape->types; *type != '\0'; type++) {
    put(draft, type == shape->types ? "(" : ", ");
    if ((*type == 'c' || *type == 'b') && below(draft, 2) == 0)
      put_constant(draft, *type);
    else
      put(draft, "_");
  }
  put(draft, *shape->types == '\0' ? "" : ")");
}

static void put_pattern(Draft *draft) {
  put_multiset(draft);
  while (draft->is_system && below(draft, 3) == 0) {
    put(draft, " | ");
    put_atom(draft, any_shape(draft), true, true);
  }
  const gsize length = draft->text->len;
  put_constraint(draft);
  put(draft, draft->is_system || draft->text->len == length ? "" : " or K = 1");
  while (draft->style.has_clauses && below(draft, 4) == 0) {
    put(draft, " unless ");
    put_kind(draft, any_shape(draft));
  }
  end_statement(draft);
}

/* A label of its own lets a statement be recognised wherever it stands. */
static void put_keyword(Draft *draft, const char *keyword) {
  g_string_append_printf(draft->text, "%s [at%zu] ", keyword, draft->text->len);
}

static void put_property(Draft *draft) {
  put_keyword(draft, PICK(draft, "unsafe", "unsafe", "reachable", "never"));
  put_pattern(draft);
}

static void put_measure(Draft *draft) {
  const Shape *shape = any_shape(draft);
  const char *number = strrchr(shape->types, 'n');
  if (number == nullptr || below(draft, 2) == 0)
    put_kind(draft, shape);
  else if (draft->style.has_origin)
    g_string_append_printf(draft->text, "(sum(%s, %td) - ORIGIN * %s)", shape->name,
                           number - shape->types + 1, shape->name);
  else
    g_string_append_printf(draft->text, "sum(%s, %td)", shape->name, number - shape->types + 1);
}

static void put_bound(Draft *draft) {
  put_keyword(draft, "bound");
  for (bool goes_on = true; goes_on;) {
    put_measure(draft);
    while (below(draft, 2) == 0) {
      put(draft, PICK(draft, " + ", " + ", " + ", " - ", " + 2 * "));
      put_measure(draft);
    }
    put(draft, PICK(draft, " <= 0", " <= 1", " < 3", " = 1", " = 0", " >= 1", " != 2"));
    goes_on = below(draft, 4) == 0;
    put(draft, goes_on ? PICK(draft, " or ", ", ") : ";\n");
  }
}

static void put_declarations(Draft *draft) {
  g_string_append_printf(draft->text, "domain %s; const K = %d; const ORIGIN = 0;\n",
                         PICK(draft, "int", draft->style.has_origin ? "int" : "nat", "real"),
                         below(draft, 3));
  put(draft, "enum C { R, G, B, Y };\n");
  for (int i = 0; i < draft->n_shapes; i++)
    g_string_append_printf(draft->text, "pred %s%s;\n", draft->shapes[i]->name,
                           draft->shapes[i]->fields);
}

static void add_shape(Draft *draft, const Shape *shape) {
  for (int i = 0; i < draft->n_shapes; i++)
    if (draft->shapes[i] == shape)
      return;
  draft->shapes[draft->n_shapes++] = shape;
}

GString *random_specification(GRand *random) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  Draft draft = {
      .random = random, .text = g_string_new(nullptr), .known = known, .style.has_clauses = true};
  for (size_t i = 0; i < G_N_ELEMENTS(small_shapes); i++)
    if (strchr("abinrc", *small_shapes[i].name) != nullptr)
      add_shape(&draft, &small_shapes[i]);
  add_shape(&draft, &wide_shape);
  put_declarations(&draft);
  put(&draft, "initial a* | b* | i(_)* | n(_)* | r(_)* | c(_, _)* | w(f0: _)*;\n"
              "reachable empty;\n");
  put_initial(&draft);
  put_rule(&draft);
  put_property(&draft);
  put_bound(&draft);
  return draft.text;
}

/* Draws statements until the reader takes one. */
static void put_valid(Draft *draft, gsize n_declared, void (*put_statement)(Draft *draft)) {
  for (const gsize length = draft->text->len;; g_string_truncate(draft->text, length)) {
    put_statement(draft);
    g_autofree char *alone = g_strdup_printf("%.*s%s%sreachable [anything] empty;", (int)n_declared,
                                             draft->text->str, draft->text->str + length,
                                             put_statement == put_initial ? "" : "initial empty;");
    g_auto(Reading) reading = reading_of(alone);
    if (reading.model != nullptr)
      return;
  }
}

GString *random_system(GRand *random, SystemStyle style) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  Draft draft = {.random = random,
                 .text = g_string_new(nullptr),
                 .known = known,
                 .is_system = true,
                 .style = style};
  const int n_choices =
      style.is_net ? N_BARE_SHAPES
                   : (int)G_N_ELEMENTS(small_shapes) - (style.has_origin ? N_NATURAL_SHAPES : 0);
  for (const int n_shapes = style.is_net ? 3 : 2 + below(&draft, 3); draft.n_shapes < n_shapes;)
    add_shape(&draft, &small_shapes[below(&draft, n_choices)]);
  put_declarations(&draft);
  const gsize n_declared = draft.text->len;
  do
    put_valid(&draft, n_declared, put_initial);
  while (below(&draft, 8) == 0);
  for (int n = 2 + below(&draft, 4); n > 0; n--)
    put_valid(&draft, n_declared, put_rule);
  for (int n = 0; n < 3; n++)
    put_valid(&draft, n_declared, put_property);
  if (below(&draft, 3) == 0)
    put_valid(&draft, n_declared, put_bound);
  return draft.text;
}
