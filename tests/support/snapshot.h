#pragma once

#include <string>

#include "support/sql.h"

namespace medsum::test {

// Every definition and row of a database, sorted, after a passing integrity check. The
// vocabulary's random token is left out, with the index that it names, unless asked for.
Lines snapshot(Sql& sql, const std::string& schema = "main", bool with_token = true);

}  // namespace medsum::test
