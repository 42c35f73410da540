/* What the layouts of reports share. */
#pragma once

#include "api/handles.h"

typedef enum { OUTLOOK_HOLDS, OUTLOOK_FAILS, OUTLOOK_OPEN, N_OUTLOOKS } Outlook;

Outlook outlook_of(MsrcVerdict verdict);
void append_coloured(GString *text, const char *word, Outlook outlook, bool colour);
/* With a point, whatever the locale. */
void append_seconds(GString *text, const char *format, double seconds);

/* `lock.msr -D N=2`, or less. */
char *report_title(const MsrcReport *report, bool with_file);
/* The notes and hints on the whole file, without line ends. */
GPtrArray *report_remarks(const MsrcReport *report);
char *dead_atom_remark(const char *atom);

/* Opens the object, and says what was read: the file, the definitions and the inputs. */
void begin_json_report(GString *text, const MsrcReport *report);

/* The summary of several reports: a row of headings, and a row for each. A row is a GStrv. */
typedef struct {
  GPtrArray *rows;
  guint verdict_column; /* those after it hold numbers */
} Summary;

Summary summary_new(const MsrcReport *reports, size_t n_reports);
