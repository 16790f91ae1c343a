// The part of a document graph that fits on a page, drawn with the three kinds of line of Plaza's
// Fig. 2. Each concept has a row of its own, so that no two labels collide: the hierarchy runs
// down the left, and the other relations are arcs on the right.
#pragma once

#include "graph/voting.h"
#include "summary/html.h"

namespace medsum {

Html concept_figure(const GraphAnalysis& analysis, const Vocabulary& vocabulary);

}  // namespace medsum
