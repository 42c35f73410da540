/* What the public functions on C programs share. */
#pragma once

#include "api/handles.h"
#include "read/c/program.h"

/* Reads the source for a purpose, and appends its warnings. */
Model *read_for(const MsrcSource *source, const MsrcOptions *options, Purpose purpose,
                bool prefers_contracts, Budget *budget, GString *warnings, GError **error);
/* The same, and it fails unless the source is C. */
Model *read_program_for(const MsrcSource *source, const MsrcOptions *options, Purpose purpose,
                        bool prefers_contracts, Budget *budget, GString *warnings, GError **error);

/* Given a program that was read with contracts for its calls: keeps them if they prove everything,
 * and otherwise reads it again with the bodies. Notes a contract that is used but not proved. */
void settle_contracts(MsrcModel *model, const MsrcSource *source, const MsrcOptions *options,
                      Budget *budget);
typedef struct Contracts Contracts;
/* Accepts null. */
void contracts_free(Contracts *contracts);
/* Why the answer does not carry over from the model to the program, in its arena; or null. */
const char *program_doubt(const MsrcModel *model, const Answer *answer);
/* As msrc_check_invariants. */
char *program_invariants(const Model *model, const Certificate *certificate, MsrcStyle style);

/* An empty output. In JSON its object is open, and ends in a comma. */
typedef struct {
  GString *text;
  GString *notes;
  bool is_json;
} Draft;

Draft draft_open(const MsrcSource *source, MsrcStyle style);
MsrcOutput *draft_finish(Draft *draft, MsrcVerdict verdict);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* Sets an input error: `file: error: ...`. */
void set_source_error(GError **error, const MsrcSource *source, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
