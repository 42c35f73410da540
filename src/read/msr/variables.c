#include "read/msr/variables.h"

#include "base/suggest.h"
#include "read/msr/atoms.h"
#include "read/msr/inference.h"

typedef struct {
  Word first;
  uint32_t block;
  Evidence evidence;
  const Sort *stated_sort; /* by `with` */
  bool is_lonely;          /* it occurs once, on a right side or in a formula */
} Usage;

typedef enum { PART_PATTERN, PART_RIGHT_SIDE, PART_FORMULA } Part;

/* Where an expression stands. */
typedef struct {
  StatementKind within;
  uint32_t block;
  Part part;
  Copies copies;    /* of the atom */
  const Sort *sort; /* of the field; null in a formula */
} Place;

Variables variables_new(Reader *reader) {
  return (Variables){.reader = reader, .usages = g_array_new(FALSE, FALSE, sizeof(Usage))};
}

void variables_clear(Variables *variables) {
  g_array_unref(variables->usages);
}

static Usage *usage_at(const Variables *variables, uint32_t index) {
  return &g_array_index(variables->usages, Usage, index);
}

/* A name that another clause has is a new variable, but one that another starred atom has is the
 * statement's. */
static Usage *note_occurrence(Variables *variables, Word word, Place place) {
  Meaning *meaning = reader_meaning(variables->reader, word.name);
  if (meaning->usage != 0) {
    Usage *usage = usage_at(variables, meaning->usage - 1);
    if (usage->block != place.block && place.within == STATEMENT_INITIAL)
      usage->block = 0;
    if (usage->block == 0 || usage->block == place.block) {
      /* A definition may repeat what was written once. */
      usage->is_lonely &= usage->first.span.offset == word.span.offset;
      return usage;
    }
  }
  Usage usage = {.first = word,
                 .block = place.block,
                 .is_lonely = place.part != PART_PATTERN && place.copies == 1};
  g_array_append_val(variables->usages, usage);
  meaning->usage = variables->usages->len;
  return usage_at(variables, meaning->usage - 1);
}

/* In a rule's clause, only the left-hand atoms bind, and only its own variables. */
static bool binds(Place place, const Usage *usage) {
  return place.block == 0 || place.within == STATEMENT_INITIAL ||
         (usage->block == place.block && place.part == PART_PATTERN && place.copies > 0);
}

static void survey_expression(Variables *variables, const Expression *expression, Place place,
                              bool is_alone) {
  if (expression->kind == EXPRESSION_NAME) {
    Word word = {.name = expression->name, .span = expression->span};
    Usage *usage = note_occurrence(variables, word, place);
    if (place.sort != nullptr)
      evidence_add(&usage->evidence, place.sort, is_alone, binds(place, usage));
  } else if (expression_has_operands(expression)) {
    for (const Expression *part = expression->operands; part != nullptr; part = part->next)
      survey_expression(variables, part, place, false);
  }
}

static void survey_formula(Variables *variables, const Expression *formula, Place place) {
  place.part = PART_FORMULA;
  place.copies = 1;
  if (formula != nullptr)
    survey_expression(variables, formula, place, false);
}

static void survey_atom(Variables *variables, const AtomSyntax *atom, Place place) {
  ResolvedAtom resolved = resolve_atom(variables->reader, atom);
  place.copies = resolved.copies;
  for (uint32_t i = 0; resolved.predicate != nullptr && i < resolved.predicate->arity; i++) {
    place.sort = resolved.predicate->fields[i].sort;
    if (resolved.values[i] != nullptr)
      survey_expression(variables, resolved.values[i], place, true);
  }
}

static void survey_block(Variables *variables, const ClauseSyntax *block, Place place) {
  for (const AtomSyntax *atom = block->left; atom != nullptr; atom = atom->next) {
    if (!atom->is_starred)
      survey_atom(variables, atom, place);
  }
  place.part = PART_RIGHT_SIDE;
  for (const AtomSyntax *atom = block->right; atom != nullptr; atom = atom->next)
    survey_atom(variables, atom, place);
  survey_formula(variables, block->formula, place);
}

static void survey_blocks(Variables *variables, const Statement *statement) {
  Place place = {.within = statement->kind, .part = PART_PATTERN};
  ClauseSyntax own = {
      .left = statement->left, .right = statement->right, .formula = statement->formula};
  survey_block(variables, &own, place);
  for (const AtomSyntax *atom = statement->left; atom != nullptr; atom = atom->next) {
    if (atom->is_starred) {
      place.block++;
      survey_atom(variables, atom, place);
      survey_formula(variables, atom->formula, place);
    }
  }
  for (const ClauseSyntax *clause = statement->clauses;
       clause != nullptr && statement->kind == STATEMENT_RULE; clause = clause->next) {
    place.block++;
    survey_block(variables, clause, place);
  }
}

static void suggest_variable(const Variables *variables, const Name *name) {
  const Reader *reader = variables->reader;
  if (diagnostics_dropped_last(reader->diagnostics))
    return;
  Suggestion suggestion = {.typed = name->text};
  const char *value = reader_nearest_value(reader, name);
  if (value != nullptr)
    suggestion_consider(&suggestion, value);
  for (guint i = 0; i < variables->usages->len; i++)
    suggestion_consider(&suggestion, usage_at(variables, i)->first.name->text);
  /* Any letter is one slip away from any other. */
  bool is_telling = suggestion.best != nullptr &&
                    (name->text[1] != '\0' || g_ascii_tolower(suggestion.best[0]) == name->text[0]);
  if (is_telling)
    diagnostics_suggest(reader->diagnostics, suggestion.best);
}

/* The last usage of a name holds the sort that `with` gives to all. */
static const Sort *stated_sort(const Variables *variables, const Name *name) {
  return usage_at(variables, reader_meaning(variables->reader, name)->usage - 1)->stated_sort;
}

static void state_sort(Variables *variables, const Member *member) {
  Reader *reader = variables->reader;
  const Name *name = member->name.name;
  uint32_t n_usages = reader_meaning(reader, name)->usage;
  const Sort *sort = reader_find_sort(reader, member->sort);
  if (n_usages == 0) {
    reader_fail(reader, member->name.span, "this statement has no variable '%s'", name->text);
    suggest_variable(variables, name);
  } else if (stated_sort(variables, name) != nullptr) {
    reader_fail(reader, member->name.span, "the sort of '%s' is given twice", name->text);
  } else {
    usage_at(variables, n_usages - 1)->stated_sort = sort;
  }
}

static void note_fresh(Variables *variables, Word name) {
  uint32_t n_usages = reader_meaning(variables->reader, name.name)->usage;
  if (n_usages != 0 && usage_at(variables, n_usages - 1)->block == 0) {
    usage_at(variables, n_usages - 1)->is_lonely = false;
    return;
  }
  reader_fail(variables->reader, name.span, "the rule does not use the fresh variable '%s'",
              name.name->text);
  suggest_variable(variables, name.name);
}

static void check_usage(const Variables *variables, const Usage *usage, StatementKind within) {
  Reader *reader = variables->reader;
  const Name *name = usage->first.name;
  if (within == STATEMENT_RULE && usage->block != 0 && usage->evidence.standing != STANDING_ALONE) {
    reader_fail(reader, usage->first.span,
                "'%s' is new in this clause, so it must be a whole argument of the clause's "
                "left-hand atoms",
                name->text);
    suggest_variable(variables, name);
  } else if (usage->is_lonely && stated_sort(variables, name) == nullptr && name->text[0] != '_') {
    diagnostics_warning(reader->diagnostics, usage->first.span,
                        "'%s' occurs only once (write '_%s' if that is meant)", name->text,
                        name->text);
    suggest_variable(variables, name);
  }
}

void variables_survey(Variables *variables, const Statement *statement) {
  Reader *reader = variables->reader;
  for (guint i = 0; i < variables->usages->len; i++)
    reader_meaning(reader, usage_at(variables, i)->first.name)->usage = 0;
  g_array_set_size(variables->usages, 0);
  variables->n_declared = 0;

  survey_blocks(variables, statement);
  /* Variables of an atom that did not resolve are missing. */
  if (reader->has_failed)
    return;
  for (const Member *member = statement->members; member != nullptr; member = member->next)
    state_sort(variables, member);
  for (const Member *member = statement->fresh; member != nullptr; member = member->next)
    note_fresh(variables, member->name);
  for (guint i = 0; i < variables->usages->len; i++)
    check_usage(variables, usage_at(variables, i), statement->kind);
}

static void declare(const Variables *variables, const Usage *usage, Scope *scope) {
  Meaning *meaning = reader_meaning(variables->reader, usage->first.name);
  const Sort *sort = stated_sort(variables, usage->first.name);
  if (sort == nullptr)
    sort = evidence_sort(usage->evidence, variables->reader->domain);
  meaning->variable = scope_add(scope, usage->first.name->text, sort);
}

void variables_declare(Variables *variables, uint32_t block, Scope *scope) {
  for (guint i = variables->n_declared; i < variables->usages->len; i++) {
    const Usage *usage = usage_at(variables, i);
    if (usage->block == block)
      declare(variables, usage, scope);
    if (block != 0 && usage->block > block)
      break;
    if (block != 0)
      variables->n_declared = i + 1;
  }
}
