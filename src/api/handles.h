/* What the public handles hold, and what their files share. */
#pragma once

#include "read/read.h"
#include "search/check.h"

#include <msrc/msrc.h>

struct MsrcOptions {
  char *format;
  GPtrArray *definitions;
  char *inputs[N_INPUTS];
  GPtrArray *selection; /* of property names */
  GPtrArray *rules;     /* of names, for the transformers */
  bool has_steps;
  bool wants_graph;
  bool needs_no_property;
  uint32_t n_steps;
  uint32_t n_copies; /* of each star, in a simulation */
  uint64_t seed;
  CheckOptions check; /* without properties and listener */
  Budget limits;      /* each job starts from a copy */
};

struct MsrcSource {
  char *name;
  GString *text;
};

struct MsrcModel {
  Model *model;
  char *warnings;
  struct Contracts *contracts; /* null unless some stand for the bodies of C functions */
};

struct MsrcTrace {
  const Trace *trace;
  const Model *model;
};

/* Sets the error to the messages of a reader. */
void set_input_error(GError **error, const Diagnostics *diagnostics);
/* Sets the error to the reason why the budget stopped. */
void set_stop_error(GError **error, const Budget *budget);

/* Appends ` -D N=2 --target p`: the options that change what a file means. */
void append_model_options(GString *text, const MsrcOptions *options);
/* Whether it starts as the certificates that the command writes do. */
bool is_certificate(const MsrcSource *source);

Source *copy_source(const MsrcSource *source);

/* Of the source that it was read from. */
const char *model_name(const Model *model);

/* null if there is none of that name. */
const Property *find_property(const Model *model, const char *name);
bool is_selected(const MsrcOptions *options, const char *name);
/* The selected properties, in the model's order. Fails if the model lacks one. */
GPtrArray *select_properties(const Model *model, const MsrcOptions *options, GError **error);
