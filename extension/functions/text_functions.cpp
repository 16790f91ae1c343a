#include "functions/catalog.h"

namespace medsum {

void declare_text_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
