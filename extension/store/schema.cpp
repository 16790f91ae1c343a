#include "store/schema.h"

#include "base/strings.h"
#include "embedded/meta_sql.h"

namespace medsum {

void require_schema(sqlite::Database& database, const std::string& schema) {
  const std::vector<std::string> schemas = database.schemas();
  const auto is_it = [&](const std::string& name) { return to_lower(name) == to_lower(schema); };
  if (is_it("temp") || std::ranges::any_of(schemas, is_it)) return;
  throw UsageError(
      concat("option \"schema\" must be one of ", join(schemas, ", "), ", not \"", schema, '"'));
}

void run_schema_script(sqlite::Database& database, const std::string& schema,
                       std::string_view script) {
  constexpr std::string_view kPlaceholder = "main.";
  std::string placed;
  for (size_t at = 0; (at = script.find(kPlaceholder)) != std::string_view::npos;) {
    placed.append(script.substr(0, at)).append(sqlite::qualified(schema, ""));
    script.remove_prefix(at + kPlaceholder.size());
  }
  database.execute(placed.append(script));
}

void prepare_for_writing(sqlite::Database& database, const std::string& schema) {
  if (check_format(database, schema)) return;
  run_schema_script(database, schema, embedded::meta_sql());
  write_meta(database, schema, "format", concat(kFormatVersion));
}

bool check_format(sqlite::Database& database, const std::string& schema) {
  if (!database.has_table(schema, "medsum_meta")) return false;
  const std::optional<std::string> format = read_meta(database, schema, "format");
  if (format && *format != concat(kFormatVersion)) {
    throw UsageError(concat("database '", schema, "' is in format ", *format,
                            ", and this medsum reads format ", kFormatVersion,
                            ": use a newer medsum"));
  }
  return true;
}

std::optional<std::string> read_meta(sqlite::Database& database, const std::string& schema,
                                     std::string_view key) {
  return database.text(
      concat("SELECT value FROM ", sqlite::qualified(schema, "medsum_meta"), " WHERE key = ?1"),
      key);
}

void write_meta(sqlite::Database& database, const std::string& schema, std::string_view key,
                std::string_view value) {
  database
      .cached(concat("INSERT OR REPLACE INTO ", sqlite::qualified(schema, "medsum_meta"),
                     "(key, value) VALUES (?1, ?2)"))
      .with(key, value)
      .run();
}

}  // namespace medsum
