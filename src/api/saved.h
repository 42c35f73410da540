/* Which saved reports concern a specification, and how it was read for them. */
#pragma once

#include "api/handles.h"
#include "write/saved_report.h"

/* The SavedReport of each result in `reports` that is for the specification. Fails if none is. */
GPtrArray *saved_reports_for(const MsrcSource *specification, const MsrcSource *reports,
                             GError **error);

/* A view of the user's options, which also has what the report records and they leave open. It
 * fills and uses the empty array `definitions`. */
MsrcOptions saved_options(const SavedReport *report, const MsrcSource *specification,
                          const MsrcOptions *options, GPtrArray *definitions);
