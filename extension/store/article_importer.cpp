#include "store/article_importer.h"

#include <memory>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "document/readers.h"
#include "store/article_store.h"

namespace medsum {

namespace {

// A file up to this size goes to a worker whole; a larger one is streamed, record by record.
constexpr size_t kLargestWholeFile = size_t{8} << 20;

// A file whose first bytes were read ahead, to learn whether it is small.
class ReadAheadFile : public File {
 public:
  explicit ReadAheadFile(File& file) : file_(file) {
    constexpr size_t kStep = size_t{64} << 10;
    for (size_t got = 1; got > 0 && !is_large();) {
      const size_t size = ahead_.size();
      ahead_.resize(size + kStep);
      got = file.read(std::span(ahead_).subspan(size));
      ahead_.resize(size + got);
    }
  }

  bool is_large() const { return ahead_.size() > kLargestWholeFile; }
  std::string take_whole() { return std::move(ahead_); }

  const std::string& path() const override { return file_.path(); }
  std::string_view head() const override { return file_.head(); }
  Reopen reopener() const override { return file_.reopener(); }
  size_t read(std::span<char> buffer) override {
    if (given_ == ahead_.size()) return file_.read(buffer);
    const size_t size = ahead_.copy(buffer.data(), buffer.size(), given_);
    given_ += size;
    return size;
  }

 private:
  File& file_;
  std::string ahead_;
  size_t given_ = 0;
};

// Turns an unreadable file into a fault like that of one record.
template <class Read>
void read_or_reject(const FaultReceiver& reject, const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    reject(error);
  }
}

}  // namespace

void ArticleImporter::import(File& file) {
  if (file.is_in_collection() && file.is_readable() &&
      !is_article_candidate(file.name(), file.head())) {
    ++other_files_;
    return;
  }
  if (!workers_) workers_.emplace();
  std::optional<ReadAheadFile> ahead;
  std::vector<std::string> faults;
  read_or_reject([&](const InputError& error) { faults.emplace_back(error.what()); },
                 [&] { ahead.emplace(file); });
  if (ahead && ahead->is_large()) return stream(*ahead);

  workers_->submit([this, path = file.path(), faults = std::move(faults),
                    bytes = ahead ? ahead->take_whole() : ""]() mutable {
    std::vector<Article> articles;
    const auto receive = [&](Article article) { articles.push_back(std::move(article)); };
    const auto reject = [&](const InputError& error) { faults.emplace_back(error.what()); };
    if (faults.empty()) read_or_reject(reject, [&] { read_articles(bytes, receive, reject); });
    return [this, path, articles = std::move(articles), faults] {
      begin_file(path);
      for (const Article& article : articles) save(article, path, articles.size() == 1);
      for (const std::string& fault : faults) skip(path, fault);
    };
  });
}

void ArticleImporter::stream(File& file) {
  workers_->finish();
  begin_file(file.path());
  std::optional<Article> held;  // Until the next one shows that it is not the whole file.
  bool is_alone = true;
  const auto receive = [&](Article article) {
    if (held) {
      is_alone = false;
      save(*held, file.path(), false);
    }
    held = std::move(article);
  };
  const auto reject = [&](const InputError& error) { skip(file.path(), error.what()); };
  read_or_reject(reject, [&] { read_articles(file, receive, reject); });
  if (held) save(*held, file.path(), is_alone);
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
  if (article.sentences.empty() && article.title.empty()) return skip(path, "it holds no text");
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
  if (other_files_ > 0) counts.emplace_back("other_files", other_files_);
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
