/* A certificate from a file: what it claims, and whether it delivers. */
#include "proof/certify.h"
#include "api/handles.h"
#include "proof/smtlib.h"
#include "write/text.h"

#include <string.h>

#define CLAIM_PREFIX "# proves: "
#define OPTIONS_PREFIX "# options:"

typedef struct {
  const Model *model;
  Budget budget;
  Solver solver;
  Certificate *certificate;
  GPtrArray *claimed;  /* of const Property */
  GHashTable *unknown; /* claims that name no property */
} Audit;

static void audit_clear(Audit *audit) {
  g_clear_pointer(&audit->certificate, certificate_free);
  g_clear_pointer(&audit->claimed, g_ptr_array_unref);
  g_clear_pointer(&audit->unknown, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Audit, audit_clear)

/* A name from another format may hold a line break, which must not end the comment. */
char *msrc_certificate_claim(const char *property) {
  g_autofree char *escaped = g_strescape(property, nullptr);
  return g_strconcat(CLAIM_PREFIX, escaped, "\n", nullptr);
}

char *msrc_certificate_options(const MsrcOptions *options) {
  g_autoptr(GString) words = g_string_new(nullptr);
  append_model_options(words, options);
  return words->len > 0
             ? g_strconcat(OPTIONS_PREFIX, g_strdelimit(words->str, "\r\n", ' '), "\n", nullptr)
             : g_strdup("");
}

bool is_certificate(const MsrcSource *source) {
  return g_str_has_prefix(source->text->str, CLAIM_PREFIX);
}

/* To apply them would answer another question than the one on the command line. */
static void remind_of_options(GString *account, const char *text, const MsrcOptions *options) {
  const char *recorded = strstr(text, "\n" OPTIONS_PREFIX);
  if (recorded == nullptr)
    return;
  g_autofree char *line = g_strndup(recorded + 1, strcspn(recorded + 1, "\r\n"));
  g_autofree char *given = g_strchomp(msrc_certificate_options(options));
  if (!g_str_equal(g_strchomp(line), given))
    g_string_append_printf(account, "note: the certificate was made with%s\n",
                           line + strlen(OPTIONS_PREFIX));
}

/* The set of names that the comments claim. */
static GHashTable *read_claims(const char *text) {
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  while ((text = strstr(text, CLAIM_PREFIX)) != nullptr) {
    text += strlen(CLAIM_PREFIX);
    g_autofree char *escaped = g_strndup(text, strcspn(text, "\r\n"));
    g_hash_table_add(names, g_strcompress(g_strstrip(escaped)));
  }
  return names;
}

/* Narrows the selected properties down to those that are claimed. */
static void choose_claims(Audit *audit, const MsrcSource *source, const MsrcOptions *options) {
  bool selected = options->selection->len > 0;
  audit->unknown = read_claims(selected ? "" : source->text->str);
  if (selected)
    return;
  bool stated = g_hash_table_size(audit->unknown) > 0;
  guint n_claimed = 0;
  for (guint i = 0; i < audit->claimed->len; i++) {
    Property *property = g_ptr_array_index(audit->claimed, i);
    if (stated ? g_hash_table_remove(audit->unknown, property->name)
               : property->kind == PROPERTY_UNSAFE)
      audit->claimed->pdata[n_claimed++] = property;
  }
  g_ptr_array_set_size(audit->claimed, (gint)n_claimed);
}

static bool audit_init(Audit *audit, MsrcModel *model, const MsrcSource *source,
                       const MsrcOptions *options, GError **error) {
  audit->model = model->model;
  audit->budget = options->limits;
  audit->solver = (Solver){options->check.form, &audit->budget};
  audit->claimed = select_properties(model->model, options, error);
  if (audit->claimed == nullptr)
    return false;
  choose_claims(audit, source, options);
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  audit->certificate =
      read_certificate(model->model, copy_source(source), &audit->budget, diagnostics);
  if (audit->certificate == nullptr && budget_stopped(&audit->budget))
    set_stop_error(error, &audit->budget);
  else if (audit->certificate == nullptr)
    set_input_error(error, diagnostics);
  return audit->certificate != nullptr;
}

/* One of the claims that name no property, or null. */
static const char *unknown_claim(const Audit *audit) {
  GHashTableIter claims;
  gpointer name = nullptr;
  g_hash_table_iter_init(&claims, audit->unknown);
  g_hash_table_iter_next(&claims, &name, nullptr);
  return name;
}

static bool audit_lemmas(const Audit *audit, Prover *prover, GString *account) {
  const GPtrArray *lemmas = audit->certificate->lemmas;
  for (guint i = 0; i < lemmas->len; i++) {
    g_auto(ProofOutcome) outcome = prover_check_lemma(prover, g_ptr_array_index(lemmas, i));
    if (outcome.status == PROOF_VALID)
      continue;
    if (outcome.status != PROOF_STOPPED) {
      g_string_append_printf(account, "invalid: %s\n",
                             outcome.status == PROOF_NOT_INITIAL ? "a lemma does not hold initially"
                                                                 : "a rule breaks a lemma");
      text_append_proof_failure(account, &outcome, audit->model);
    }
    return false;
  }
  return true;
}

/* Tries the properties that are not claimed too: the reader wants to know of each. */
static bool audit_properties(const Audit *audit, Prover *prover, const MsrcOptions *options,
                             GString *account) {
  guint n_claims_met = 0, n_proved = 0, n_failed = 0;
  for (uint32_t i = 0; i < audit->model->properties->len; i++) {
    const Property *property = model_property(audit->model, i);
    bool claimed =
        n_claims_met < audit->claimed->len && audit->claimed->pdata[n_claims_met] == property;
    n_claims_met += claimed;
    bool is_sanity = property->kind == PROPERTY_REACHABLE;
    if (!claimed && (is_sanity || !is_selected(options, property->name)))
      continue;
    g_auto(ProofOutcome) outcome = prover_check_excludes(prover, property);
    if (outcome.status == PROOF_STOPPED)
      return false;
    g_string_append_printf(account, "%s: ", property->name);
    if (outcome.status == PROOF_VALID) {
      g_string_append(account, is_sanity ? "proved unreachable\n" : "proved\n");
      n_proved++;
    } else if (claimed) {
      g_string_append(account, "not proved\n");
      text_append_proof_failure(account, &outcome, audit->model);
      n_failed++;
    } else {
      g_string_append(account, "not proved (and not claimed)\n");
    }
  }

  if (unknown_claim(audit) != nullptr)
    g_string_append_printf(account, "invalid: it claims '%s', but there is no such property\n",
                           unknown_claim(audit));
  else if (n_failed > 0)
    g_string_append(account, "invalid: the lemmas are inductive, but too weak\n");
  else if (n_proved == 0)
    g_string_append(account, "invalid: the lemmas are inductive, but prove no property\n");
  else
    return true;
  return false;
}

char *msrc_certify(MsrcModel *model, const MsrcSource *certificate, const MsrcOptions *options,
                   bool *valid, GError **error) {
  g_auto(Audit) audit = {};
  if (!audit_init(&audit, model, certificate, options, error))
    return nullptr;
  const GPtrArray *lemmas = audit.certificate->lemmas;
  g_autoptr(Prover) prover =
      prover_new(&audit.solver, audit.model, (const Property *const *)lemmas->pdata, lemmas->len);
  g_autoptr(GString) account = g_string_new(nullptr);
  *valid =
      audit_lemmas(&audit, prover, account) && audit_properties(&audit, prover, options, account);
  if (budget_stopped(&audit.budget)) {
    *valid = false;
    set_stop_error(error, &audit.budget);
    return nullptr;
  }
  if (*valid)
    g_string_append_printf(account, "valid: an inductive invariant of %u lemma%s\n", lemmas->len,
                           lemmas->len == 1 ? "" : "s");
  else
    remind_of_options(account, certificate->text->str, options);
  return g_string_free(g_steal_pointer(&account), FALSE);
}

char *msrc_certify_smtlib(MsrcModel *model, const MsrcSource *certificate,
                          const MsrcOptions *options, GError **error) {
  g_auto(Audit) audit = {};
  if (!audit_init(&audit, model, certificate, options, error))
    return nullptr;
  if (unknown_claim(&audit) != nullptr) {
    g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT,
                "%s: error: it claims '%s', but there is no such property", certificate->name,
                unknown_claim(&audit));
    return nullptr;
  }
  if (audit.claimed->len == 0) {
    g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT, "%s: error: it claims no property; select one",
                certificate->name);
    return nullptr;
  }
  g_autoptr(GString) script = g_string_new(nullptr);
  if (!smtlib_append_obligations(script, &audit.solver, audit.model, audit.certificate,
                                 (const Property *const *)audit.claimed->pdata,
                                 audit.claimed->len)) {
    set_stop_error(error, &audit.budget);
    return nullptr;
  }
  return g_string_free(g_steal_pointer(&script), FALSE);
}
