#include "functions/catalog.h"

namespace medsum {

void declare_mapping_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
