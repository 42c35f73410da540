#include "upward/basis.h"

#include <string.h>

typedef struct {
  Signature signature;
  Member *member;
} Entry;

typedef struct Branch Branch;

/* The path to a node spells the profile of its entries. */
typedef struct {
  Branch *branches; /* sorted by predicate, then by copies */
  Entry *entries;   /* the one that covered last comes first */
  uint32_t n_branches;
  uint32_t n_entries;
} TrieNode;

struct Branch {
  Count count;
  TrieNode node;
};

struct Basis {
  Budget *budget;
  TrieNode root;
  uint32_t size;
  GArray *profile; /* of Count: that of the cube at hand */
};

Basis *basis_new(Budget *budget) {
  Basis *basis = g_new(Basis, 1);
  *basis = (Basis){.budget = budget, .profile = g_array_new(false, false, sizeof(Count))};
  return basis;
}

static void clear_node(TrieNode *node) {
  for (uint32_t i = 0; i < node->n_branches; i++)
    clear_node(&node->branches[i].node);
  g_free(node->branches);
  g_free(node->entries);
}

void basis_free(Basis *basis) {
  clear_node(&basis->root);
  g_array_unref(basis->profile);
  g_free(basis);
}

uint32_t basis_size(const Basis *basis) {
  return basis->size;
}

static const Count *load_profile(Basis *basis, const Cube *cube) {
  g_array_set_size(basis->profile, cube->n_counts + cube->n_atoms + 1);
  Count *profile = (Count *)basis->profile->data;
  profile[cube_profile(cube, profile)] = (Count){.predicate = NO_PREDICATE};
  return profile;
}

/* The first branch from `low` on that is not before the count. */
static uint32_t find_branch(const TrieNode *node, uint32_t low, Count count) {
  for (uint32_t high = node->n_branches; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    const Count there = node->branches[middle].count;
    if (there.predicate < count.predicate ||
        (there.predicate == count.predicate && there.copies < count.copies))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* Arrays grow to the next power of two. */
static bool is_full(uint32_t size) {
  return (size & (size - 1)) == 0;
}

static TrieNode *reach(Basis *basis, const Cube *cube) {
  TrieNode *node = &basis->root;
  for (const Count *count = load_profile(basis, cube); count->predicate != NO_PREDICATE; count++) {
    const uint32_t place = find_branch(node, 0, *count);
    g_assert(place == node->n_branches || node->branches != nullptr);
    if (place == node->n_branches || node->branches[place].count.predicate != count->predicate ||
        node->branches[place].count.copies != count->copies) {
      if (is_full(node->n_branches))
        node->branches = g_renew(Branch, node->branches, MAX(1, 2 * node->n_branches));
      memmove(&node->branches[place + 1], &node->branches[place],
              (node->n_branches++ - place) * sizeof(Branch));
      node->branches[place] = (Branch){.count = *count};
    }
    node = &node->branches[place].node;
  }
  return node;
}

void basis_add(Basis *basis, Member *member) {
  cube_prepare(member->cube);
  TrieNode *node = reach(basis, member->cube);
  if (is_full(node->n_entries))
    node->entries = g_renew(Entry, node->entries, MAX(1, 2 * node->n_entries));
  node->entries[node->n_entries++] = (Entry){cube_signature(member->cube), member};
  basis->size++;
}

void basis_remove(Basis *basis, const Member *member) {
  TrieNode *node = reach(basis, member->cube);
  g_assert(node->entries != nullptr);
  uint32_t place = 0;
  while (node->entries[place].member != member)
    place++;
  node->entries[place] = node->entries[--node->n_entries];
  basis->size--;
}

typedef struct {
  const Cube *cube;
  Signature signature;
  uint32_t level;
  Budget *budget;
} Query;

static Member *search_entries(TrieNode *node, const Query *query) {
  budget_spend(query->budget, 1 + node->n_entries / 4);
  for (uint32_t i = 0; i < node->n_entries; i++) {
    const Entry entry = node->entries[i];
    if (signature_includes(query->signature, entry.signature) &&
        entry.member->level <= query->level && entry.member->cube != query->cube &&
        cube_covers(entry.member->cube, query->cube)) {
      memmove(&node->entries[1], &node->entries[0], i * sizeof(Entry));
      node->entries[0] = entry;
      return entry.member;
    }
  }
  return nullptr;
}

static Member *search(TrieNode *node, const Count *profile, const Query *query) {
  Member *found = search_entries(node, query);
  for (uint32_t i = 0; found == nullptr && i < node->n_branches;) {
    Branch *branch = &node->branches[i];
    while (profile->predicate < branch->count.predicate)
      profile++;
    if (profile->predicate != branch->count.predicate) {
      i = find_branch(node, i + 1, (Count){profile->predicate, 0});
    } else if (profile->copies < branch->count.copies) {
      i = find_branch(node, i + 1, (Count){profile->predicate + 1, 0});
    } else {
      found = search(&branch->node, profile + 1, query);
      i++;
    }
  }
  return found;
}

Member *basis_find_cover(Basis *basis, const Cube *cube, uint32_t level) {
  const Query query = {cube, cube_signature(cube), level, basis->budget};
  return search(&basis->root, load_profile(basis, cube), &query);
}
