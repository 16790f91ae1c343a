#include "functions/catalog.h"

namespace medsum {

void declare_sense_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
