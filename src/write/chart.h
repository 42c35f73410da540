/* A trace as inline SVG, with a panel in which the page's script steps through it. */
#pragma once

#include "model/trace.h"

/* Every step binds all its rule's variables. */
void chart_append(GString *html, const Trace *trace, const Model *model);
