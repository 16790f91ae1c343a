#include "functions/catalog.h"

namespace medsum {

void declare_page_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
