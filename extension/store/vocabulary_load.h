// The loading of one vocabulary: its row of medsum_vocabulary, and a writer for each table.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/json.h"
#include "sqlite/database.h"
#include "store/vocabulary_writer.h"

namespace medsum {

inline constexpr std::string_view kSemanticNetworkName = "Semantic Network";

class VocabularyLoad {
 public:
  struct Description {
    std::string name;
    std::string format;
    std::string version;
    std::string sources;  // JSON, or empty.
    std::string languages;
  };

  // Creates the tables. Throws UsageError if their names are taken by the user's own.
  VocabularyLoad(sqlite::Database& database, const std::string& schema, Description description,
                 const std::function<void()>& before_change);
  VocabularyLoad(const VocabularyLoad&) = delete;
  VocabularyLoad& operator=(const VocabularyLoad&) = delete;

  TableWriter& writer(Table table);
  bool has_writer(Table table) const { return writers_.contains(table); }

  // With `is_whole`, the vocabulary's rows go from the tables that this load did not write.
  // Returns what to tell the user.
  Json::Object finish(bool is_whole);

 private:
  bool is_network() const { return description_.name == kSemanticNetworkName; }
  void refuse_users_tables();
  void describe();

  sqlite::Database& database_;
  Description description_;
  TableWriter::Target target_;
  std::map<Table, TableWriter> writers_;
  bool changed_ = false;
};

}  // namespace medsum
