#include "functions/catalog.h"

namespace medsum {

void declare_learned_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
