/* A plot of the failing inputs as SVG. */
#pragma once

#include "transform/plot.h"

void svg_append_plot(GString *text, const Plot *plot);
