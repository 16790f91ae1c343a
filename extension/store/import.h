#pragma once

#include <string>

#include "base/json.h"
#include "sqlite/database.h"
#include "store/importer.h"

namespace medsum {

// Loads a file, folder or archive, telling each file's format from its content. Returns counts.
Json::Object import_path(sqlite::Database& database, const std::string& path,
                         const ImportSettings& settings);

}  // namespace medsum
