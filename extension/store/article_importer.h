// Imports article files: workers parse them while the calling thread stores them, in order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/json.h"
#include "base/workers.h"
#include "document/article.h"
#include "store/importer.h"

namespace medsum {

class ArticleImporter {
 public:
  ArticleImporter(sqlite::Database& database, const ImportSettings& settings)
      : database_(database), settings_(settings) {}

  void import(File& file);
  void finish(Json::Object& counts);
  // Throws, with the first cause, if not one article could be read.
  void require_some(const std::string& path, bool is_collection) const;

 private:
  void stream(File& file);
  void begin_file(const std::string& path);
  void save(const Article& article, const std::string& path, bool is_whole_file);
  void skip(const std::string& path, const std::string& cause);

  sqlite::Database& database_;
  const ImportSettings& settings_;
  bool started_ = false;
  int64_t added_ = 0;
  int64_t updated_ = 0;
  int64_t unchanged_ = 0;
  int64_t skipped_ = 0;
  int64_t other_files_ = 0;  // Images, PDFs and the like.
  Json::Array listed_skips_;
  std::string first_fault_;
  std::optional<Workers> workers_;
};

}  // namespace medsum
