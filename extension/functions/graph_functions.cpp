#include "functions/catalog.h"

namespace medsum {

void declare_graph_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
