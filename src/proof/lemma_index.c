#include "proof/lemma_index.h"

#include <string.h>

typedef struct {
  Signature signature;
  const Lemma *lemma;
} Entry;

/* The entries have the tally that the keys on the way here spell. */
struct LemmaIndex {
  Count key;
  LemmaIndex *children; /* in the order of `key_precedes` */
  Entry *entries;
  uint32_t n_children;
  uint32_t n_entries;
};

/* More copies come first, since the lemma that applies tends to be the nearest. */
static bool key_precedes(Count a, Count b) {
  return a.predicate != b.predicate ? a.predicate < b.predicate : a.copies > b.copies;
}

static int compare_lemmas(gconstpointer a, gconstpointer b) {
  const Lemma *x = *(const Lemma *const *)a;
  const Lemma *y = *(const Lemma *const *)b;
  for (uint32_t i = 0; i < x->n_tally && i < y->n_tally; i++) {
    int order = key_precedes(y->tally[i], x->tally[i]) - key_precedes(x->tally[i], y->tally[i]);
    if (order != 0)
      return order;
  }
  return (x->n_tally > y->n_tally) - (x->n_tally < y->n_tally);
}

static uint32_t end_of_run(const Lemma *const *lemmas, uint32_t first, uint32_t size,
                           uint32_t depth) {
  uint32_t end = first + 1;
  while (end < size && !key_precedes(lemmas[first]->tally[depth], lemmas[end]->tally[depth]))
    end++;
  return end;
}

/* The lemmas are sorted, and agree on their first `depth` counts. */
static void build(Arena *arena, LemmaIndex *node, const Lemma *const *lemmas, uint32_t size,
                  uint32_t depth) {
  while (node->n_entries < size && lemmas[node->n_entries]->n_tally == depth)
    node->n_entries++;
  node->entries = ARENA_NEW(arena, Entry, node->n_entries);
  for (uint32_t i = 0; i < node->n_entries; i++)
    node->entries[i] = (Entry){lemmas[i]->signature, lemmas[i]};
  for (uint32_t i = node->n_entries; i < size; i = end_of_run(lemmas, i, size, depth))
    node->n_children++;
  node->children = ARENA_NEW(arena, LemmaIndex, node->n_children);
  for (uint32_t first = node->n_entries, i = 0; first < size; i++) {
    uint32_t end = end_of_run(lemmas, first, size, depth);
    node->children[i].key = lemmas[first]->tally[depth];
    build(arena, &node->children[i], lemmas + first, end - first, depth + 1);
    first = end;
  }
}

LemmaIndex *lemma_index_new(Arena *arena, GPtrArray *lemmas) {
  g_ptr_array_sort(lemmas, compare_lemmas);
  LemmaIndex *root = ARENA_NEW(arena, LemmaIndex, 1);
  build(arena, root, (const Lemma *const *)lemmas->pdata, lemmas->len, 0);
  return root;
}

static bool search_entries(LemmaIndex *node, InstanceSearch *search) {
  budget_spend(search->obligation->budget, 1 + node->n_entries / 8);
  for (uint32_t i = 0; i < node->n_entries; i++) {
    if (!signature_includes(&search->signature, &node->entries[i].signature) ||
        !instance_search_try(search, node->entries[i].lemma))
      continue;
    Entry entry = node->entries[i];
    memmove(node->entries + 1, node->entries, i * sizeof(Entry));
    node->entries[0] = entry;
    return true;
  }
  return false;
}

/* The first child from `first` on that does not precede the key. */
static uint32_t seek(const LemmaIndex *node, uint32_t first, Count key) {
  for (uint32_t end = node->n_children; first < end;) {
    uint32_t middle = first + (end - first) / 2;
    if (key_precedes(node->children[middle].key, key))
      first = middle + 1;
    else
      end = middle;
  }
  return first;
}

static bool search_from(LemmaIndex *node, InstanceSearch *search, uint32_t position);

/* Tries the children from `*child` on that have its predicate, and moves past them. Where atoms
 * have to be matched, the lemmas with the fewest are the cheapest to try and the most general. */
static bool search_siblings(LemmaIndex *node, uint32_t *child, InstanceSearch *search,
                            uint32_t position) {
  const uint32_t first = (*child)++;
  const PredicateId predicate = node->children[first].key.predicate;
  while (search->store != nullptr && *child < node->n_children &&
         node->children[*child].key.predicate == predicate)
    ++*child;
  for (uint32_t i = *child; i-- > first;)
    if (search_from(&node->children[i], search, position))
      return true;
  return false;
}

static bool search_from(LemmaIndex *node, InstanceSearch *search, uint32_t position) {
  if (search_entries(node, search))
    return true;
  uint32_t child = 0;
  while (child < node->n_children && position < search->n_tally) {
    Count key = node->children[child].key;
    Count count = search->tally[position];
    if (count.predicate < key.predicate)
      position++;
    else if (key_precedes(key, count))
      child = seek(node, child + 1, count);
    else if (search_siblings(node, &child, search, position + 1))
      return true;
  }
  return false;
}

bool lemma_index_search(LemmaIndex *index, InstanceSearch *search) {
  return search_from(index, search, 0);
}
