/* While a member is on the outsider's side, the term has to gain an axis on which the two differ.
 * So the search branches only on those. The members that have been in the way before are asked
 * first, and the nearest of them keeps it narrow. */
#include "search/counting/halfspace.h"

constexpr int MOST_RIVALS = 48;

/* Axes, as bits: [0] those to subtract and [1] those to add. */
typedef struct {
  uint64_t of_side[2];
} Directions;

typedef struct {
  const Number *point;
  Directions overtaking; /* those that gain more at the outsider */
  Directions lowering;   /* those that lose at the point */
} Rival;

typedef struct {
  const HalfspaceQuery *query;
  Monomial monomials[MOST_AXES];
  Term term; /* not sorted */
  Rival rivals[MOST_RIVALS];
  uint32_t n_met; /* the latest rivals replace the earliest */
} Search;

static Directions directions_common(Directions a, Directions b) {
  return (Directions){{a.of_side[0] & b.of_side[0], a.of_side[1] & b.of_side[1]}};
}

static int directions_size(Directions directions) {
  return __builtin_popcountll(directions.of_side[0] | directions.of_side[1]);
}

static const Number origin[MOST_AXES];

static Directions directions_between(const Search *search, const Number *from, const Number *to) {
  Directions directions = {{0, 0}};
  for (Variable v = 0; v < search->query->axes->scope.size; v++) {
    const int order = number_compare(to[v], from[v]);
    if (order != 0)
      directions.of_side[order > 0] |= UINT64_C(1) << v;
  }
  return directions;
}

/* A rival that is behind the outsider already is in the way only as the constants are few. */
static Directions way_past(const Search *search, const Rival *rival) {
  const Number lead = number_subtract(term_value(search->term, search->query->outsider),
                                      term_value(search->term, rival->point));
  return number_sign(lead) > 0 ? rival->lowering : rival->overtaking;
}

static bool is_positive(const Search *search, const Number *point) {
  return number_sign(term_value(search->term, point)) > 0;
}

/* A member at which the term is positive, or null. */
static const Number *find_rival(const Search *search) {
  const HalfspaceQuery *query = search->query;
  const uint32_t end = cloud_size(query->cloud);
  uint32_t i = cloud_next(query->cloud, query->members, 0);
  Work n_tested = 1;
  for (; i < end && !is_positive(search, cloud_point(query->cloud, i)); n_tested++)
    i = cloud_next(query->cloud, query->members, i + 1);
  budget_spend(query->budget, n_tested * (2 + search->term.size) / 3);
  return i < end ? cloud_point(query->cloud, i) : nullptr;
}

/* Makes the constant the least that leaves the term positive at the outsider, if there is one. */
static bool choose_constant(Search *search) {
  const GArray *constants = search->query->axes->constants;
  search->term.constant = NUMBER_ZERO;
  const Number least = number_negate(term_value(search->term, search->query->outsider));
  for (guint i = 0; i < constants->len; i++) {
    search->term.constant = g_array_index(constants, Number, i);
    if (number_compare(search->term.constant, least) > 0)
      return true;
  }
  return false;
}

/* Whether the term will do. If not, narrows the directions to some of which one has to be taken. */
static bool separates(Search *search, uint32_t room, Directions *directions) {
  const Number *outsider = search->query->outsider;
  const Directions allowed = *directions;
  bool is_clear = choose_constant(search);
  if (!is_clear)
    *directions = directions_common(allowed, directions_between(search, origin, outsider));
  uint32_t n_asked = 0;
  for (; n_asked < MIN(search->n_met, MOST_RIVALS); n_asked++) {
    if (!is_clear && (room == 0 || directions_size(*directions) == 0))
      break;
    const Rival *rival = &search->rivals[n_asked];
    if (!is_positive(search, rival->point))
      continue;
    is_clear = false;
    const Directions own =
        directions_common(room == 1 ? *directions : allowed, way_past(search, rival));
    if (directions_size(own) <= directions_size(*directions))
      *directions = own;
  }
  budget_spend(search->query->budget, 4 + (Work)n_asked * (2 + search->term.size) / 3);
  const Number *point = is_clear ? find_rival(search) : nullptr;
  if (point == nullptr)
    return is_clear;
  Rival *rival = &search->rivals[search->n_met++ % MOST_RIVALS];
  *rival = (Rival){point, directions_between(search, point, outsider),
                   directions_between(search, point, origin)};
  *directions = directions_common(allowed, way_past(search, rival));
  return false;
}

static bool extend(Search *search, uint32_t room, Directions allowed) {
  Directions next = allowed;
  if (separates(search, room, &next))
    return true;
  for (int side = 1; room > 0 && side >= 0; side--) {
    for (uint64_t rest = next.of_side[side]; rest != 0; rest &= rest - 1) {
      const Variable v = (Variable)__builtin_ctzll(rest);
      allowed.of_side[side] &= ~(UINT64_C(1) << v);
      Directions inner = allowed;
      inner.of_side[!side] &= ~(UINT64_C(1) << v);
      search->monomials[search->term.size++] = (Monomial){side ? NUMBER_ONE : NUMBER_MINUS_ONE, v};
      if (!budget_stopped(search->query->budget) && extend(search, room - 1, inner))
        return true;
      search->term.size--;
    }
  }
  return false;
}

static bool has_axis(const Search *search, Variable axis) {
  for (uint32_t i = 0; i < search->term.size; i++)
    if (search->monomials[i].variable == axis)
      return true;
  return false;
}

/* Raises the constant as far as the members allow, and adds each natural measure that they have
 * room for. The strongest inequality is the likeliest to be inductive. */
static void tighten(Search *search) {
  const Axes *axes = search->query->axes;
  const GArray *constants = axes->constants;
  for (guint i = constants->len; i-- > 0;) {
    search->term.constant = g_array_index(constants, Number, i);
    if (find_rival(search) == nullptr)
      break;
  }
  for (Variable v = 0; search->term.size > 1 && v < axes->scope.size; v++) {
    if (scope_sort(&axes->scope, v) != &sort_nat || has_axis(search, v))
      continue;
    search->monomials[search->term.size++] = (Monomial){NUMBER_ONE, v};
    search->term.size -= find_rival(search) != nullptr;
  }
}

bool halfspace_find(const HalfspaceQuery *query, uint32_t size, Arena *arena, Term *term) {
  Search search = {.query = query};
  search.term.monomials = search.monomials;
  const uint32_t n_axes = query->axes->scope.size;
  const uint64_t all = n_axes == 0 ? 0 : UINT64_MAX >> (MOST_AXES - n_axes);
  if (!extend(&search, size, (Directions){{all, all}}))
    return false;
  tighten(&search);
  *term = term_of_sum(arena, search.monomials, search.term.size, search.term.constant);
  return true;
}
