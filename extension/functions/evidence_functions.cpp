#include "functions/catalog.h"

namespace medsum {

void declare_evidence_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
