#include "store/index_watch.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "store/index_store.h"
#include "store/schema.h"
#include "vocabulary/pages.h"

namespace medsum {
namespace {

constexpr std::array<std::string_view, 8> kWatchedTables{
    "umls_mrconso", "umls_mrrel", "umls_mrhier", "umls_mrsty",
    "umls_mrdef",   "umls_srdef", "umls_srstr",  "medsum_index"};
constexpr std::array<std::string_view, 3> kEvents{"insert", "update", "delete"};
constexpr std::string_view kTriggerPrefix = "medsum_watch_";

// Keys of medsum_meta.
constexpr std::string_view kToken = "vocabulary_token";
constexpr std::string_view kFingerprint = "vocabulary_fingerprint";
constexpr std::string_view kUnwatched = "vocabulary_unwatched";

// A trigger sets the token to this and its table's name.
constexpr std::string_view kChanged = "changed: ";

std::string trigger_name(const std::string& schema, std::string_view table,
                         std::string_view event) {
  return sqlite::qualified(schema, concat(kTriggerPrefix, table, '_', event));
}

std::string as_text(Hash fingerprint) { return concat(static_cast<int64_t>(fingerprint)); }

}  // namespace

void unwatch_vocabulary(sqlite::Database& database, const std::string& schema) {
  for (const std::string_view table : kWatchedTables) {
    for (const std::string_view event : kEvents) {
      database.execute("DROP TRIGGER IF EXISTS " + trigger_name(schema, table, event));
    }
  }
}

void watch_vocabulary(sqlite::Database& database, const std::string& schema,
                      const std::string& digest, const std::vector<std::string>& unwatched) {
  for (const std::string_view table : kWatchedTables) {
    if (!database.has_table(schema, table) || std::ranges::count(unwatched, table) > 0) continue;
    const std::string changed = concat('\'', kChanged, table, '\'');
    for (const std::string_view event : kEvents) {
      database.execute(concat("CREATE TRIGGER ", trigger_name(schema, table, event), " AFTER ",
                              event, " ON ", table,
                              " BEGIN UPDATE medsum_meta SET value = ", changed, " WHERE key = '",
                              kToken, "' AND value <> ", changed, "; END"));
    }
  }
  const Hash fingerprint = VocabularyWatch(database, schema).fingerprint_;
  write_meta(database, schema, kFingerprint, as_text(fingerprint));
  write_meta(database, schema, kUnwatched, join(unwatched, ", "));
  write_meta(database, schema, kToken, digest);
}

std::string select_page_and_token(const std::string& schema) {
  return concat("SELECT data, (SELECT value FROM ", sqlite::qualified(schema, "medsum_meta"),
                " WHERE key = '", kToken, "') FROM ", sqlite::qualified(schema, "medsum_index"),
                " WHERE page = ?1");
}

VocabularyWatch::VocabularyWatch(sqlite::Database& database, std::string schema)
    : database_(&database),
      schema_(std::move(schema)),
      objects_(database.cached(concat("SELECT name, sql FROM ",
                                      sqlite::qualified(schema_, "sqlite_master"),
                                      " WHERE tbl_name COLLATE NOCASE BETWEEN 'umls_m' AND 'umls_t'"
                                      " OR tbl_name BETWEEN 'medsum_index' AND 'medsum_meta'"
                                      " UNION ALL SELECT NULL, NULL"))) {
  while (objects_.step() && !objects_[0].is_null()) {
    const std::string_view written = objects_[0].text();
    const bool is_watcher = written.starts_with(kTriggerPrefix);
    const std::string name = is_watcher ? "" : to_lower(written);
    has_tables_ |= name == "umls_mrconso";
    has_index_ |= name == "medsum_index";
    has_meta_ |= name == "medsum_meta";
    if (is_watcher || std::ranges::count(kWatchedTables, name) > 0) {
      fingerprint_ += hash_bytes(objects_[1].text());  // A sum, as VACUUM reorders the rows.
    }
  }
}

std::string VocabularyWatch::unwatched_tables() const {
  return has_meta_ ? read_meta(*database_, schema_, kUnwatched).value_or("") : "";
}

std::string VocabularyWatch::current_digest() const {
  const auto fail = [&](const char* state, std::string_view cause) {
    const std::string options =
        schema_ == "main" || schema_ == "temp"
            ? ""
            : concat("json_object('schema', '", join(split(schema_, '\''), "''"), "')");
    return UnusableIndex(state, concat("the vocabulary index of database '", schema_, "' is ",
                                       state, cause, ": run SELECT medsum_compile(", options, ")"));
  };
  if (!has_meta_) throw fail("missing", "");
  // Every call asks, so one statement reads it all.
  std::optional<std::string> token;
  bool is_same_format = false;
  bool is_same_schema = false;
  sqlite::Statement meta =
      database_->cached("SELECT key, value FROM " + sqlite::qualified(schema_, "medsum_meta"));
  while (meta.step()) {
    const std::string_view key = meta[0].text();
    if (key == kToken) token = meta[1].text();
    if (key == kFingerprint) is_same_schema = meta[1].text() == as_text(fingerprint_);
    if (key == "format") is_same_format = meta[1].text() == concat(kFormatVersion);
  }
  if (!is_same_format) check_format(*database_, schema_);
  if (!token || !has_index_) throw fail("missing", "");
  if (token->starts_with(kChanged)) {
    const std::string_view table = std::string_view(*token).substr(kChanged.size());
    throw fail(table == "medsum_index" ? "damaged" : "stale",
               concat(", as ", table, " was changed"));
  }
  if (!is_same_schema) {
    throw fail("stale", ", as one of its tables or triggers was dropped, added or altered");
  }
  return *token;
}

}  // namespace medsum
