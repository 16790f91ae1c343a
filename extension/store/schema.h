// The stored format: its version, and the scripts in sql/schema that define its tables.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sqlite/database.h"

namespace medsum {

inline constexpr int kFormatVersion = 1;

// Throws unless the connection has a database of that name.
void require_schema(sqlite::Database& database, const std::string& schema);

// Runs a script from sql/schema in `schema`. The scripts write each new object as main.<name>.
void run_schema_script(sqlite::Database& database, const std::string& schema,
                       std::string_view script);

// Before a write: creates medsum_meta if need be, and refuses a newer format.
void prepare_for_writing(sqlite::Database& database, const std::string& schema);

// Before a read: refuses a newer format. Returns whether the schema has medsum_meta.
bool check_format(sqlite::Database& database, const std::string& schema);

// medsum_meta(key, value), which must exist.
std::optional<std::string> read_meta(sqlite::Database& database, const std::string& schema,
                                     std::string_view key);
void write_meta(sqlite::Database& database, const std::string& schema, std::string_view key,
                std::string_view value);

}  // namespace medsum
