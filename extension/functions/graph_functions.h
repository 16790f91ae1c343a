#pragma once

#include "functions/request.h"
#include "graph/voting.h"
#include "senses/disambiguation.h"

namespace medsum {

// The document's graph with its salience, hubs, clusters and votes, as the options ask.
// graph.all_edges() lists the edges, and graph.sentences_by_vertex() each vertex's sentences.
// `fallback` is the default of option `wsd`.
GraphAnalysis analyse_graph(const Request& request, Strategy fallback = Strategy::Weighted);

}  // namespace medsum
