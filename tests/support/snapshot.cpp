#include "support/snapshot.h"

#include <algorithm>

#include "base/strings.h"

namespace medsum::test {

Lines snapshot(Sql& sql, const std::string& schema, bool with_token) {
  const std::string integrity = sql.value(concat("PRAGMA ", schema, ".integrity_check"));
  if (integrity != "ok") throw std::runtime_error(integrity);
  Lines lines = sql.rows(concat("SELECT sql FROM ", schema, ".sqlite_master"));
  for (const std::string& table :
       sql.rows(concat("SELECT name FROM ", schema, ".sqlite_master WHERE type = 'table'"))) {
    if (!with_token && (table == "medsum_meta" || table == "medsum_index")) continue;
    for (const std::string& row : sql.rows(concat("SELECT * FROM ", schema, '.', table))) {
      lines.push_back(concat(table, ": ", row));
    }
  }
  std::ranges::sort(lines);
  return lines;
}

}  // namespace medsum::test
