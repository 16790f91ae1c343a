// medsum_import offers each file to the importers in turn: vocabularies, MetaMap output, articles.
// All of it runs inside one statement, so an exception undoes everything. There, tables and
// indexes can be created but not dropped; triggers can be dropped.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "io/files.h"
#include "sqlite/database.h"

namespace medsum {

struct ImportSettings {
  std::string schema = "main";
  bool strict = false;                 // An unreadable article in a collection is an error.
  std::vector<std::string> sources;    // The vocabulary sources (SAB) to keep; empty keeps all.
  std::vector<std::string> languages;  // The languages (LAT) to keep; empty keeps all.
  std::optional<int64_t> article;      // The id of the article that MetaMap output belongs to.
};

class Importer {
 public:
  virtual ~Importer() = default;
  // Reads the file if its name and head show that it is this importer's kind.
  virtual bool try_import(File& file) = 0;
  // Completes the work and adds its counts, if it read anything.
  virtual void finish(Json::Object& counts) = 0;
};

// They touch the database only once they accept a file.
std::unique_ptr<Importer> make_vocabulary_importer(sqlite::Database& database,
                                                   const ImportSettings& settings);
std::unique_ptr<Importer> make_metamap_importer(sqlite::Database& database,
                                                const ImportSettings& settings);

}  // namespace medsum
