#include "random_text.h"

#include <string.h>

/* A field's type is 'n' for a number, 'c' for the enum, or 'b' for bool. */
typedef struct {
  const char *name;
  const char *types;
} Shape;

static const Shape shapes[] = {{"a", ""},  {"b", ""},   {"i", "n"},     {"n", "n"},
                               {"r", "n"}, {"c", "cn"}, {"w", "cbnnc"}, {"w", "cbnnc"}};

typedef struct {
  GRand *random;
  GString *text;
  GPtrArray *known; /* the variables that have stood alone */
  bool is_closed;   /* a new variable cannot be used */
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
                       : PICK(draft, "b1", "b2");
}

static bool is_known(const Draft *draft, const char *variable) {
  return g_ptr_array_find_with_equal_func(draft->known, variable, g_str_equal, nullptr);
}

static void put_constant(Draft *draft, char type) {
  put(draft, type == 'n'   ? PICK(draft, "0", "1", "2", "K", "(K - 1)")
             : type == 'c' ? PICK(draft, "R", "G", "B", "Y")
                           : PICK(draft, "true", "false"));
}

static void put_value(Draft *draft, char type) {
  for (int tries = 0; tries < 3; tries++) {
    const char *variable = any_variable(draft, type);
    if (is_known(draft, variable) || (type == 'n' && !draft->is_closed && tries == 2)) {
      put(draft, variable);
      return;
    }
  }
  put_constant(draft, type);
}

static void put_term(Draft *draft, char type) {
  put_value(draft, type);
  while (type == 'n' && below(draft, 3) == 0) {
    put(draft, PICK(draft, " + ", " - ", " + 2 * ", " - 1/2 * ", " + K * "));
    put_value(draft, type);
  }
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
  char type = *PICK(draft, "n", "n", "c", "b");
  put_term(draft, type);
  put(draft, type == 'n' ? PICK(draft, " = ", " = ", " != ", " < ", " <= ", " > ", " >= ")
                         : PICK(draft, " = ", " != "));
  put_term(draft, type);
}

static void put_constraint(Draft *draft) {
  if (below(draft, 3) == 0)
    return;
  put(draft, " : ");
  put_formula(draft, 2);
}

static void put_argument(Draft *draft, char type, bool binds) {
  int choice = below(draft, 6);
  if (choice == 0) {
    put(draft, "_");
  } else if (choice == 1) {
    put_constant(draft, type);
  } else if (choice == 2 || !binds) {
    put_term(draft, type);
  } else {
    const char *variable = any_variable(draft, type);
    g_ptr_array_add(draft->known, (gpointer)variable);
    put(draft, variable);
  }
}

static const Shape *any_shape(Draft *draft) {
  return &shapes[below(draft, G_N_ELEMENTS(shapes))];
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
  if (strstr(strrchr(draft->text->str, '\n'), variable) != nullptr && below(draft, 4) == 0)
    g_string_append_printf(draft->text, " with %s: %s", variable,
                           PICK(draft, "int", "nat", "real"));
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
    put_atom(draft, to, false, to == from);
  }
  put_constraint(draft);
  g_ptr_array_set_size(draft->known, (gint)n_outer);
}

static void put_rule(Draft *draft) {
  put(draft, "rule ");
  const Shape *first = put_multiset(draft);
  put(draft, " -> ");
  put_atom(draft, first, true, true);
  put(draft, " | ");
  put_atom(draft, any_shape(draft), true, false);
  put_constraint(draft);
  while (below(draft, 2) == 0)
    put_clause(draft);
  end_statement(draft);
}

static void put_initial(Draft *draft) {
  put(draft, "initial ");
  put_atom(draft, any_shape(draft), true, true);
  while (below(draft, 3) != 0) {
    put(draft, " | (");
    put_atom(draft, any_shape(draft), true, true);
    put_constraint(draft);
    put(draft, ")*");
  }
  put_constraint(draft);
  end_statement(draft);
}

static void put_properties(Draft *draft) {
  put(draft, PICK(draft, "unsafe ", "reachable ", "never "));
  put_multiset(draft);
  if (below(draft, 4) != 0) {
    put(draft, " : ");
    put_formula(draft, 2);
    put(draft, " or K = 1");
  }
  put(draft, PICK(draft, "", "", " unless a", " unless c(R, _)", " unless w(f1: true)"));
  end_statement(draft);
  put(draft, "bound ");
  for (int i = 0; i < 4; i++) {
    put(draft,
        PICK(draft, "a", "2 * b", "w", "c(G, _)", "w(f0: R)", "sum(r, 1)", "sum(w, 3)", "1"));
    put(draft, i == 1   ? PICK(draft, " = ", " < ", " != ")
               : i == 3 ? ";\n"
                        : PICK(draft, " + ", " - "));
  }
}

GString *random_specification(GRand *random) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  Draft draft = {.random = random, .text = g_string_new(nullptr), .known = known};
  g_string_printf(draft.text, "domain %s; const K = %d;\n", PICK(&draft, "int", "nat", "real"),
                  below(&draft, 3));
  put(&draft, "enum C { R, G, B, Y };\n"
              "pred a, b, i(int), n(nat), r(real), c(C, nat),"
              " w(f0: C, f1: bool, f2: int, f3: real, f4: C);\n"
              "initial a* | b* | i(_)* | n(_)* | r(_)* | c(_, _)* | w(f0: _)*;\n"
              "reachable empty;\n");
  put_initial(&draft);
  put_rule(&draft);
  put_properties(&draft);
  return draft.text;
}
