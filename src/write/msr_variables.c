#include "write/msr_variables.h"

#include "read/msr/inference.h"
#include "read/msr/names.h"
#include "write/msr_atom.h"

#include <stdlib.h>
#include <string.h>

#define NO_RANK UINT32_MAX

typedef struct {
  Symbol symbol;    /* first, so that a notation's symbols are its slots */
  const char *wish; /* its own name, or that of its first field */
  const Sort *sort;
  const Block *home;
  const Block *first_block; /* where it occurs */
  Evidence evidence;
  uint32_t n_occurrences;
  uint32_t n_namesakes;
  bool has_own_name;
  bool is_shared;     /* between blocks */
  bool is_in_pattern; /* in some atom that is not on a right side */
  bool is_stated;
} Slot;

typedef struct {
  Arena *scratch;
  Block *blocks;
  Slot *slots; /* the statement's, then those of each further block */
  uint32_t n_slots;
  uint32_t n_ranked;
  uint32_t n_letters;
  GHashTable *owners; /* from a name to the last slot that took it */
} Naming;

static Slot *slot_of(const Block *block, Variable variable) {
  return (Slot *)block->notation.symbols[variable];
}

static Naming naming_new(Block *blocks, uint32_t n_blocks, Arena *scratch) {
  uint32_t n_outer = blocks[0].scope->size;
  size_t capacity = n_outer;
  for (uint32_t i = 1; i < n_blocks; i++)
    capacity += blocks[i].scope->size - n_outer;
  Naming naming = {
      .scratch = scratch, .blocks = blocks, .slots = ARENA_NEW(scratch, Slot, capacity)};
  for (Block *block = blocks; block < blocks + n_blocks; block++) {
    const Symbol **symbols = ARENA_NEW(scratch, const Symbol *, block->scope->size);
    for (Variable v = 0; v < block->scope->size; v++) {
      const VariableInfo *info = &block->scope->variables[v];
      bool is_new = block == blocks || v >= n_outer;
      Slot *slot = &naming.slots[is_new ? naming.n_slots++ : v];
      bool has_name = info->name != nullptr && is_variable_name(info->name);
      if (is_new)
        *slot = (Slot){.symbol.rank = NO_RANK,
                       .wish = has_name ? info->name : nullptr,
                       .sort = info->sort,
                       .home = block,
                       .has_own_name = has_name};
      symbols[v] = &slot->symbol;
    }
    block->notation = (Notation){.scope = block->scope, .symbols = symbols, .scratch = scratch};
  }
  return naming;
}

static Slot *note_occurrence(const Block *block, Variable variable) {
  Slot *slot = slot_of(block, variable);
  if (slot->n_occurrences++ == 0)
    slot->first_block = block;
  slot->is_shared |= slot->first_block != block;
  return slot;
}

static void survey_formula(const Block *block, const Formula *formula) {
  if (formula->comparison != nullptr) {
    note_occurrence(block, formula->comparison->x);
    note_occurrence(block, formula->comparison->y);
  } else if (formula->kind == FORMULA_LITERAL) {
    for (uint32_t i = 0; i < literal_size(&formula->literal); i++)
      note_occurrence(block, literal_variable(&formula->literal, i));
  } else {
    for (uint32_t i = 0; i < formula->n_children; i++)
      survey_formula(block, formula->children[i]);
  }
}

/* null if the name is reserved once it is in lower case. */
static const char *variable_for_field(const Naming *naming, const char *field) {
  const char *name = arena_printf(naming->scratch, "%c%s", g_ascii_tolower(field[0]), field + 1);
  return is_variable_name(name) ? name : nullptr;
}

static void survey_argument(Naming *naming, const Block *block, const Atom *atom, uint32_t index,
                            bool is_pattern) {
  const Field *field = &atom->predicate->fields[index];
  Term term = block->terms[atom->arguments[index]];
  bool is_alone = term_as_variable(term) != NO_VARIABLE;
  for (uint32_t i = 0; i < term.size; i++) {
    Slot *slot = note_occurrence(block, term.monomials[i].variable);
    bool binds = block->kind == BLOCK_OWN || block->kind == BLOCK_STAR ||
                 (slot->home == block && is_pattern);
    evidence_add(&slot->evidence, field->sort, is_alone, binds);
    slot->is_in_pattern |= is_pattern;
    if (is_alone && slot->symbol.rank == NO_RANK)
      slot->symbol.rank = naming->n_ranked++;
    if (is_alone && slot->wish == nullptr && field_has_name(field))
      slot->wish = variable_for_field(naming, field->name);
  }
}

static void survey_block(Naming *naming, const Block *block) {
  for (uint32_t i = 0; i < block->left.n_atoms; i++) {
    for (uint32_t field = 0; field < block->left.atoms[i].predicate->arity; field++)
      survey_argument(naming, block, &block->left.atoms[i], field, true);
  }
  for (uint32_t i = 0; i < block->right.n_atoms; i++) {
    for (uint32_t field = 0; field < block->right.atoms[i].predicate->arity; field++) {
      if (!block->is_omitted[i][field])
        survey_argument(naming, block, &block->right.atoms[i], field, false);
    }
  }
  survey_formula(block, block->formula);
}

static bool needs_name(const Slot *slot) {
  return slot->n_occurrences > 0 && slot->symbol.text == nullptr;
}

/* The reader warns of a variable that occurs once, unless it is in a pattern or starts with `_`. */
static const char *quieten(const Naming *naming, const Slot *slot, const char *name) {
  bool is_lonely = slot->n_occurrences == 1 && !slot->is_in_pattern && !slot->is_stated;
  return is_lonely && name[0] != '_' ? arena_printf(naming->scratch, "_%s", name) : name;
}

static void take_name(Naming *naming, Slot *slot, const char *name) {
  slot->symbol.text = name;
  g_hash_table_insert(naming->owners, (gpointer)name, slot);
}

/* Two clauses may use one name, unless `with` would then speak of both. */
static bool can_share(const Slot *a, const Slot *b) {
  return a->home != b->home && a->home->kind >= BLOCK_UNLESS && b->home->kind >= BLOCK_UNLESS &&
         !a->is_stated && !b->is_stated;
}

static void keep_own_name(Naming *naming, Slot *slot) {
  const char *name = quieten(naming, slot, slot->wish);
  const Slot *owner = g_hash_table_lookup(naming->owners, name);
  if (owner == nullptr || can_share(owner, slot))
    take_name(naming, slot, name);
}

static void invent_name(Naming *naming, Slot *slot) {
  static const char *const letters[] = {"x", "y", "z", "u", "v", "w"};
  const char *stem = slot->wish;
  for (size_t i = 0; i < G_N_ELEMENTS(letters) && slot->wish == nullptr; i++) {
    stem = letters[naming->n_letters++ % G_N_ELEMENTS(letters)];
    if (!g_hash_table_contains(naming->owners, stem))
      break;
  }
  const char *name = quieten(naming, slot, stem);
  Slot *owner = g_hash_table_lookup(naming->owners, name);
  int length = (int)strcspn(name, "'");
  while (g_hash_table_contains(naming->owners, name))
    name = arena_printf(naming->scratch, "%.*s%u", length, name, ++owner->n_namesakes + 1);
  take_name(naming, slot, name);
}

static void assign_names(Naming *naming) {
  Slot *end = naming->slots + naming->n_slots;
  g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
  naming->owners = owners;
  for (Slot *slot = naming->slots; slot < end; slot++) {
    if (needs_name(slot) && slot->has_own_name)
      keep_own_name(naming, slot);
  }
  for (Slot *slot = naming->slots; slot < end; slot++) {
    if (needs_name(slot))
      invent_name(naming, slot);
  }
  naming->owners = nullptr;
}

/* A variable of the statement that stands only in clauses, or in only one starred atom. */
static bool needs_anchor(const Slot *slot) {
  const Block *block = slot->first_block;
  return block != nullptr && block != slot->home && !(block->kind == BLOCK_STAR && slot->is_shared);
}

static int sorted_symbol_compare(const void *a, const void *b) {
  return symbol_compare(((const SortedSymbol *)a)->symbol, ((const SortedSymbol *)b)->symbol);
}

static void add_remark(SortedSymbols *list, const Slot *slot) {
  list->items[list->size++] = (SortedSymbol){.symbol = &slot->symbol, .sort = slot->sort};
}

Remarks name_variables(Block *blocks, uint32_t n_blocks, const Sort *domain, Arena *scratch) {
  Naming naming = naming_new(blocks, n_blocks, scratch);
  if (naming.n_slots == 0)
    return (Remarks){};
  for (uint32_t i = 0; i < n_blocks; i++)
    survey_block(&naming, &blocks[i]);
  Remarks remarks = {.anchored.items = ARENA_NEW(scratch, SortedSymbol, naming.n_slots),
                     .stated.items = ARENA_NEW(scratch, SortedSymbol, naming.n_slots)};
  for (Slot *slot = naming.slots; slot < naming.slots + naming.n_slots; slot++) {
    if (needs_anchor(slot)) {
      slot->n_occurrences += 2;
      add_remark(&remarks.anchored, slot);
    }
    slot->is_stated =
        slot->n_occurrences > 0 && evidence_sort(slot->evidence, domain) != slot->sort;
    if (slot->is_stated)
      add_remark(&remarks.stated, slot);
    else if (slot->n_occurrences == 1 && slot->symbol.rank != NO_RANK)
      slot->symbol.text = "_";
  }
  assign_names(&naming);
  qsort(remarks.anchored.items, remarks.anchored.size, sizeof(SortedSymbol), sorted_symbol_compare);
  qsort(remarks.stated.items, remarks.stated.size, sizeof(SortedSymbol), sorted_symbol_compare);
  return remarks;
}

void name_all_variables(Block *block, Arena *scratch) {
  Naming naming = naming_new(block, 1, scratch);
  for (Variable v = 0; v < naming.n_slots; v++) {
    Slot *slot = &naming.slots[v];
    slot->symbol.rank = v;
    slot->n_occurrences = block->scope->variables[v].definition == nullptr;
    slot->is_in_pattern = true;
  }
  assign_names(&naming);
}
