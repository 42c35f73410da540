/* From a region to a short formula. Each conjunction loses the constraints that it can do without,
 * and then those conjunctions go that the others cover. */
#include "constraint/factor.h"
#include "constraint/isl/region_private.h"

#include <isl/aff.h>
#include <isl/constraint.h>

/* A longer union is only merged, since the rest takes time in the square of its length. */
constexpr int MAX_POLISHED_PIECES = 64;
constexpr int MAX_JOINED_PIECES = 8;

typedef struct {
  isl_set *context;
  isl_set *target; /* within the context */
  Scope scope;
  GArray *divisions;
  bool has_failed;
} Translator;

/* The context under those constraints, but for the one at `skipped` and, if so asked, those that
 * divide. */
static isl_set *set_of(const Translator *translator, isl_constraint_list *constraints, int skipped,
                       bool plain_only) {
  isl_set *set = isl_set_copy(translator->context);
  for (int i = 0; i < isl_constraint_list_size(constraints); i++) {
    isl_constraint *constraint = isl_constraint_list_get_at(constraints, i);
    const unsigned n_divs = (unsigned)isl_constraint_dim(constraint, isl_dim_div);
    if (i == skipped ||
        (plain_only && isl_constraint_involves_dims(constraint, isl_dim_div, 0, n_divs) != 0))
      isl_constraint_free(constraint);
    else
      set = isl_set_add_constraint(set, constraint);
  }
  return set;
}

/* Takes the first set. */
static bool is_within(isl_set *set, isl_set *other) {
  const bool within = isl_set_is_subset(set, other) == isl_bool_true;
  isl_set_free(set);
  return within;
}

static isl_constraint_list *expand(const Translator *translator, isl_constraint_list *constraints) {
  for (int i = isl_constraint_list_size(constraints); i-- > 0;)
    if (is_within(set_of(translator, constraints, i, false), translator->target))
      constraints = isl_constraint_list_drop(constraints, (unsigned)i, 1);
  return constraints;
}

static void drop_covered(const Translator *translator, GPtrArray *pieces) {
  for (guint i = pieces->len; i-- > 0 && pieces->len > 1;) {
    isl_set *others = isl_set_empty(isl_set_get_space(translator->context));
    for (guint j = 0; j < pieces->len; j++)
      if (j != i)
        others = isl_set_union(others, set_of(translator, pieces->pdata[j], -1, false));
    if (is_within(set_of(translator, pieces->pdata[i], -1, false), others))
      g_ptr_array_remove_index(pieces, i);
    isl_set_free(others);
  }
}

static Term term_of(Translator *translator, isl_aff *affine, isl_set *plain);

/* Takes the quotient before rounding. Where `plain` keeps it from being negative, C's `/` will do.
 */
static Variable quotient_of(Translator *translator, isl_aff *exact, isl_set *plain) {
  isl_set *negative = isl_set_intersect(
      isl_set_copy(plain), isl_set_from_basic_set(isl_aff_neg_basic_set(isl_aff_copy(exact))));
  isl_val *denominator = isl_aff_get_denominator_val(exact);
  isl_aff *numerator = isl_aff_scale_val(exact, isl_val_copy(denominator));
  const Division division = {term_of(translator, numerator, plain), lattice_number(denominator),
                             isl_set_is_empty(negative) == isl_bool_true};
  isl_set_free(negative);
  for (Variable v = 0; v < translator->divisions->len; v++)
    if (division_equal(g_array_index(translator->divisions, Division, v), division))
      return v;
  g_array_append_val(translator->divisions, division);
  return scope_add(&translator->scope, nullptr, &sort_int);
}

/* Takes the expression, whose coefficients are integers. */
static Term term_of(Translator *translator, isl_aff *affine, isl_set *plain) {
  Arena *arena = translator->scope.arena;
  Term term = term_of_constant(lattice_number(isl_aff_get_constant_val(affine)));
  const isl_size size = isl_aff_dim(affine, isl_dim_in);
  for (int i = 0; i < size + isl_aff_dim(affine, isl_dim_div); i++) {
    const Number factor = lattice_number(isl_aff_get_coefficient_val(
        affine, i < size ? isl_dim_in : isl_dim_div, i < size ? i : i - size));
    if (number_is_zero(factor))
      continue;
    const Variable variable =
        i < size ? (Variable)i : quotient_of(translator, isl_aff_get_div(affine, i - size), plain);
    term = term_add_multiple(arena, term, factor, term_of_variable(arena, variable));
  }
  isl_aff_free(affine);
  return term;
}

static const Formula *formula_of(Translator *translator, isl_constraint_list *constraints) {
  isl_set *plain = set_of(translator, constraints, -1, true);
  const Formula *all = &formula_true;
  for (int i = 0; i < isl_constraint_list_size(constraints); i++) {
    isl_constraint *constraint = isl_constraint_list_get_at(constraints, i);
    const Term term = term_of(translator, isl_constraint_get_aff(constraint), plain);
    const bool is_equality = isl_constraint_is_equality(constraint) == isl_bool_true;
    all = formula_and(translator->scope.arena, all,
                      formula_compare(&translator->scope, (Term){},
                                      is_equality ? RELATION_EQUAL : RELATION_AT_MOST, term));
    isl_constraint_free(constraint);
  }
  isl_set_free(plain);
  return all;
}

static void constraints_free(gpointer constraints) {
  isl_constraint_list_free(constraints);
}

/* Takes the pieces. Joins two wherever the constraints that both satisfy stay within the target,
 * which finds more than isl's own merge. */
static isl_basic_set_list *join_pairs(const Translator *translator, isl_basic_set_list *pieces) {
  for (int i = isl_basic_set_list_size(pieces); i-- > 1 && i < MAX_JOINED_PIECES;) {
    for (int j = 0; j < i; j++) {
      isl_basic_set *hull = isl_set_unshifted_simple_hull(isl_basic_set_union(
          isl_basic_set_list_get_at(pieces, i), isl_basic_set_list_get_at(pieces, j)));
      if (is_within(isl_set_intersect(isl_set_from_basic_set(isl_basic_set_copy(hull)),
                                      isl_set_copy(translator->context)),
                    translator->target)) {
        pieces = isl_basic_set_list_drop(isl_basic_set_list_set_basic_set(pieces, j, hull),
                                         (unsigned)i, 1);
        break;
      }
      isl_basic_set_free(hull);
    }
  }
  return pieces;
}

/* Each piece as a list of its constraints. */
static GPtrArray *find_pieces(Translator *translator) {
  GPtrArray *pieces = g_ptr_array_new_with_free_func(constraints_free);
  isl_set *set =
      isl_set_compute_divs(isl_set_remove_redundancies(isl_set_copy(translator->target)));
  isl_basic_set_list *list = join_pairs(translator, isl_set_get_basic_set_list(set));
  translator->has_failed = list == nullptr;
  for (int i = 0; i < isl_basic_set_list_size(list); i++) {
    isl_basic_set *piece = isl_basic_set_list_get_at(list, i);
    if (isl_basic_set_is_empty(piece) != isl_bool_true)
      g_ptr_array_add(pieces, isl_basic_set_get_constraint_list(piece));
    isl_basic_set_free(piece);
  }
  isl_basic_set_list_free(list);
  isl_set_free(set);
  return pieces;
}

bool region_condition(const Region *region, const Region *context, Arena *arena,
                      Condition *condition) {
  g_autoptr(Region) target =
      region_coalesce(region_intersect(region_copy(region), region_copy(context)));
  if (target == nullptr)
    return false;
  g_autoptr(GArray) divisions = g_array_new(false, true, sizeof(Division));
  Translator translator = {
      region_set(context), region_set(target), {.arena = arena}, .divisions = divisions};
  g_array_set_size(divisions, (guint)isl_set_dim(translator.context, isl_dim_set));
  while (translator.scope.size < divisions->len)
    scope_add(&translator.scope, nullptr, &sort_int);
  g_autoptr(GPtrArray) pieces = find_pieces(&translator);
  if (pieces->len <= MAX_POLISHED_PIECES) {
    for (guint i = 0; i < pieces->len; i++)
      pieces->pdata[i] = expand(&translator, pieces->pdata[i]);
    drop_covered(&translator, pieces);
  }
  const Formula **cases = ARENA_NEW(arena, const Formula *, pieces->len);
  for (guint i = 0; i < pieces->len; i++)
    cases[i] = formula_of(&translator, pieces->pdata[i]);
  *condition =
      (Condition){translator.scope, ARENA_COPY(arena, Division, divisions->data, divisions->len),
                  formula_factor(arena, cases, pieces->len)};
  return !translator.has_failed &&
         isl_ctx_last_error(isl_set_get_ctx(translator.context)) == isl_error_none;
}
