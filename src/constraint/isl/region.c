#include "constraint/isl/region_private.h"

#include <isl/ilp.h>
#include <isl/map.h>
#include <isl/space.h>
#include <string.h>

static isl_ctx *context_of(Regions *regions) {
  return (isl_ctx *)regions;
}

Regions *regions_new() {
  return (Regions *)lattice_context_new();
}

void regions_free(Regions *regions) {
  isl_ctx_free(context_of(regions));
}

void regions_allow(Regions *regions, uint32_t n_operations) {
  isl_ctx_reset_error(context_of(regions));
  isl_ctx_reset_operations(context_of(regions));
  isl_ctx_set_max_operations(context_of(regions), n_operations);
}

static isl_set *literal_set(isl_space *space, const Literal *literal) {
  if (literal->relation != RELATION_UNEQUAL)
    return isl_set_from_basic_set(
        lattice_constrain(isl_basic_set_universe(isl_space_copy(space)), literal));
  g_autoptr(Arena) arena = arena_new();
  const Literal sides[] = {literal_side(arena, literal, true), literal_side(arena, literal, false)};
  return isl_set_union(literal_set(space, &sides[0]), literal_set(space, &sides[1]));
}

static isl_set *formula_set(isl_space *space, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL)
    return literal_set(space, &formula->literal);
  const bool is_all = formula->kind == FORMULA_AND;
  isl_set *set = (is_all ? isl_set_universe : isl_set_empty)(isl_space_copy(space));
  for (uint32_t i = 0; i < formula->n_children && set != nullptr; i++)
    set =
        (is_all ? isl_set_intersect : isl_set_union)(set, formula_set(space, formula->children[i]));
  return set;
}

bool region_takes_scope(const Scope *scope) {
  for (Variable v = 0; v < scope->size; v++)
    if (scope_sort(scope, v) != &sort_int)
      return false;
  return true;
}

Region *region_new(Regions *regions, const Scope *scope, const Formula *formula,
                   const Variable *kept, uint32_t size) {
  isl_space *space = isl_space_set_alloc(context_of(regions), 0, scope->size);
  isl_set *set = formula_set(space, formula);
  isl_space_free(space);
  return kept != nullptr
             ? region_select(set_region(set), kept, size)
             : set_region(isl_set_project_out(set, isl_dim_set, size, scope->size - size));
}

Region *region_empty(Regions *regions, uint32_t size) {
  return set_region(isl_set_empty(isl_space_set_alloc(context_of(regions), 0, size)));
}

Region *region_box(Regions *regions, const Interval *ranges, uint32_t size) {
  isl_ctx *context = context_of(regions);
  isl_basic_set *box = isl_basic_set_universe(isl_space_set_alloc(context, 0, size));
  for (Variable v = 0; ranges != nullptr && v < size; v++) {
    if (ranges[v].low.is_finite)
      box = isl_basic_set_lower_bound_val(box, isl_dim_set, v,
                                          lattice_value(context, ranges[v].low.value));
    if (ranges[v].high.is_finite)
      box = isl_basic_set_upper_bound_val(box, isl_dim_set, v,
                                          lattice_value(context, ranges[v].high.value));
  }
  return set_region(isl_set_from_basic_set(box));
}

Region *region_copy(const Region *region) {
  return set_region(isl_set_copy(region_set(region)));
}

void region_free(Region *region) {
  isl_set_free(region_set(region));
}

Region *region_union(Region *a, Region *b) {
  return set_region(isl_set_union(region_set(a), region_set(b)));
}

Region *region_intersect(Region *a, Region *b) {
  return set_region(isl_set_intersect(region_set(a), region_set(b)));
}

Region *region_subtract(Region *a, Region *b) {
  return set_region(isl_set_subtract(region_set(a), region_set(b)));
}

Region *region_coalesce(Region *region) {
  isl_set *set = isl_set_compute_divs(region_set(region));
  isl_set *merged = isl_set_coalesce(isl_set_copy(set));
  if (isl_set_is_equal(merged, set) != isl_bool_true) {
    isl_set_free(merged);
    return set_region(set);
  }
  isl_set_free(set);
  return set_region(merged);
}

Region *region_select(Region *region, const Variable *kept, uint32_t size) {
  isl_set *set = region_set(region);
  if (set == nullptr)
    return nullptr;
  isl_basic_map *map = isl_basic_map_universe(
      isl_space_alloc(isl_set_get_ctx(set), 0, (unsigned)isl_set_dim(set, isl_dim_set), size));
  for (uint32_t i = 0; i < size; i++)
    if (kept[i] != NO_VARIABLE)
      map = isl_basic_map_equate(map, isl_dim_in, (int)kept[i], isl_dim_out, (int)i);
  return set_region(isl_set_apply(set, isl_map_from_basic_map(map)));
}

static isl_map *map_of(const Region *relation, isl_size n_sources) {
  return isl_map_move_dims(isl_map_from_range(isl_set_copy(region_set(relation))), isl_dim_in, 0,
                           isl_dim_out, 0, (unsigned)n_sources);
}

static isl_size size_of(const Region *region) {
  return isl_set_dim(region_set(region), isl_dim_set);
}

Region *region_image(Region *sources, const Region *relation) {
  isl_map *map = sources != nullptr ? map_of(relation, size_of(sources)) : nullptr;
  return set_region(isl_set_apply(region_set(sources), map));
}

Region *region_preimage(Region *targets, const Region *relation) {
  isl_map *map = targets != nullptr && relation != nullptr
                     ? map_of(relation, size_of(relation) - size_of(targets))
                     : nullptr;
  return set_region(isl_set_apply(region_set(targets), isl_map_reverse(map)));
}

static size_t written_length(isl_basic_set *piece) {
  g_autofree char *text = isl_basic_set_to_str(piece);
  return text != nullptr ? strlen(text) : 0;
}

static int compare_lengths(isl_basic_set *a, isl_basic_set *b, void *) {
  return (int)written_length(a) - (int)written_length(b);
}

Region *region_simplest(Region *region, uint32_t most) {
  if (region_size(region) <= most)
    return region;
  isl_basic_set_list *pieces = isl_basic_set_list_sort(
      isl_set_get_basic_set_list(region_set(region)), compare_lengths, nullptr);
  isl_set *kept = isl_set_empty(isl_set_get_space(region_set(region)));
  for (uint32_t i = 0; i < most; i++)
    kept = isl_set_union(kept, isl_set_from_basic_set(isl_basic_set_list_get_at(pieces, (int)i)));
  isl_basic_set_list_free(pieces);
  region_free(region);
  return set_region(kept);
}

Region *region_news(Region *region, const Region *known) {
  isl_basic_set_list *pieces = isl_set_get_basic_set_list(region_set(region));
  isl_set *news =
      pieces != nullptr ? isl_set_empty(isl_set_get_space(region_set(region))) : nullptr;
  for (int i = 0; i < isl_basic_set_list_size(pieces) && news != nullptr; i++) {
    isl_set *piece = isl_set_from_basic_set(isl_basic_set_list_get_at(pieces, i));
    if (isl_set_is_subset(piece, region_set(known)) == isl_bool_true)
      isl_set_free(piece);
    else
      news = isl_set_union(news, piece);
  }
  isl_basic_set_list_free(pieces);
  region_free(region);
  return set_region(news);
}

uint32_t region_size(const Region *region) {
  return region != nullptr ? (uint32_t)isl_set_n_basic_set(region_set(region)) : 0;
}

static isl_stat add_quotients(isl_basic_set *piece, void *count) {
  *(uint32_t *)count += (uint32_t)isl_basic_set_dim(piece, isl_dim_div);
  isl_basic_set_free(piece);
  return isl_stat_ok;
}

uint32_t region_count_quotients(const Region *region) {
  uint32_t count = 0;
  isl_set_foreach_basic_set(region_set(region), add_quotients, &count);
  return count;
}

bool region_is_empty(const Region *region) {
  return isl_set_is_empty(region_set(region)) == isl_bool_true;
}

bool region_includes(const Region *large, const Region *small) {
  return isl_set_is_subset(region_set(small), region_set(large)) == isl_bool_true;
}

static Limit limit_of(isl_val *value) {
  const bool is_finite = isl_val_is_int(value) == isl_bool_true;
  if (is_finite)
    return limit_at(lattice_number(value));
  isl_val_free(value);
  return (Limit){};
}

Interval region_range(const Region *region, Variable dimension) {
  isl_set *set = region_set(region);
  return (Interval){limit_of(isl_set_dim_min_val(isl_set_copy(set), (int)dimension)),
                    limit_of(isl_set_dim_max_val(isl_set_copy(set), (int)dimension))};
}

bool region_point(const Region *region, Number *values) {
  return region != nullptr &&
         lattice_coordinates(isl_set_sample_point(isl_set_copy(region_set(region))),
                             (uint32_t)size_of(region), values);
}
