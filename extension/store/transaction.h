#pragma once

#include <functional>
#include <string>

#include "sqlite/database.h"

namespace medsum {

// Runs the body of a writing function, all or nothing, once `schema` is known to be writable
// and in our format. Nothing is learned about the file system before that.
void write_atomically(sqlite::Database& database, const std::string& function,
                      const std::string& schema, const std::function<void()>& work);

}  // namespace medsum
