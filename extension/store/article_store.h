// The article tables: medsum_article, medsum_sentence, medsum_abbreviation and medsum_mapping.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/article.h"
#include "metamap/mapping.h"
#include "sqlite/database.h"

namespace medsum {

// An article as its tables have it now, with the user's edits.
struct StoredArticle {
  std::string key;
  std::string digest;  // Of all that `article` holds.
  Article article;
  std::vector<Mapping> mappings;  // By position, then in stored order.
  std::string mappings_fault;     // Why the stored mappings cannot be used, if they cannot.
};

// Refuses a newer format.
bool has_article_tables(sqlite::Database& database, const std::string& schema);

// By key, PMCID, PMID or DOI.
std::optional<int64_t> find_article(sqlite::Database& database, const std::string& schema,
                                    std::string_view identifier);

std::optional<StoredArticle> load_article(sqlite::Database& database, const std::string& schema,
                                          int64_t id);

// Creates the tables, unless they exist.
void create_article_tables(sqlite::Database& database, const std::string& schema);

enum class SaveOutcome : uint8_t { Added, Updated, Unchanged };
struct SavedArticle {
  int64_t id = 0;
  SaveOutcome outcome = SaveOutcome::Added;
};

// Adds the article, or updates the one that shares an identifier or the key. An empty `key` is
// taken from the PMCID, PMID or DOI, then from `path`, then from a hash of the content.
SavedArticle save_article(sqlite::Database& database, const std::string& schema,
                          const Article& article, std::string_view key, std::string_view path);

}  // namespace medsum
