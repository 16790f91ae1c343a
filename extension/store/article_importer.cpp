#include "store/article_importer.h"

#include <memory>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "document/readers.h"
#include "store/article_store.h"

namespace medsum {

void ArticleImporter::import(File& file) {
  if (!workers_) workers_.emplace();
  std::string bytes = file.read_all(kMaxDocumentBytes);
  workers_->submit([this, path = file.path(), bytes = std::move(bytes)] {
    std::vector<Article> articles;
    std::string fault;
    try {
      read_articles(bytes, [&](Article article) { articles.push_back(std::move(article)); });
    } catch (const InputError& error) {
      fault = error.what();
    }
    return [this, path, articles = std::move(articles), fault] {
      begin_file(path);
      for (const Article& article : articles) save(article, path, articles.size() == 1);
      if (!fault.empty()) skip(path, fault);
    };
  });
}

void ArticleImporter::begin_file(const std::string& path) {
  if (!std::exchange(started_, true)) create_article_tables(database_, settings_.schema);
  database_
      .cached(concat("DELETE FROM ", sqlite::qualified(settings_.schema, "medsum_skipped"),
                     " WHERE path = ?1"))
      .with(path)
      .run();
}

// A path can be the key only of a file's single article.
void ArticleImporter::save(const Article& article, const std::string& path, bool is_whole_file) {
  try {
    const SavedArticle saved =
        save_article(database_, settings_.schema, article, "", is_whole_file ? path : "");
    if (saved.outcome == SaveOutcome::Added) ++added_;
    if (saved.outcome == SaveOutcome::Updated) ++updated_;
    if (saved.outcome == SaveOutcome::Unchanged) ++unchanged_;
  } catch (const InputError& error) {
    skip(path, error.what());
  }
}

void ArticleImporter::skip(const std::string& path, const std::string& cause) {
  constexpr size_t kMostListed = 100;  // The table has them all.
  if (first_fault_.empty()) first_fault_ = concat(path, ": ", cause);
  if (settings_.strict) throw InputError(first_fault_);
  ++skipped_;
  if (listed_skips_.size() < kMostListed) {
    listed_skips_.emplace_back(Json::Object{{"path", path}, {"cause", cause}});
  }
  database_
      .cached(concat("INSERT OR IGNORE INTO ",
                     sqlite::qualified(settings_.schema, "medsum_skipped"),
                     "(path, cause) VALUES (?1, ?2)"))
      .with(path, cause)
      .run();
}

void ArticleImporter::finish(Json::Object& counts) {
  if (workers_) workers_->finish();
  workers_.reset();
  if (!started_) return;
  counts.insert(counts.end(), {{"articles", added_ + updated_ + unchanged_},
                               {"added", added_},
                               {"updated", updated_},
                               {"unchanged", unchanged_},
                               {"skipped", skipped_}});
  if (skipped_ > 0) counts.emplace_back("skipped_files", std::move(listed_skips_));
}

void ArticleImporter::require_some(const std::string& path, bool is_collection) const {
  if (added_ + updated_ + unchanged_ > 0) return;
  if (first_fault_.empty()) {
    throw InputError(concat(path, " holds no articles, vocabulary or MetaMap output"));
  }
  throw InputError(is_collection ? concat("nothing could be imported. ", first_fault_)
                                 : first_fault_);
}

}  // namespace medsum
