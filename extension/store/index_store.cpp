#include "store/index_store.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

#include "base/strings.h"
#include "store/index_watch.h"
#include "store/schema.h"
#include "vocabulary/loaded_index.h"

namespace medsum {
namespace {

// The indexes that this process has loaded from files. The checksums are not cryptographic, so a
// hostile database could forge another's token: only connections to one file share pages.
class SharedIndexes {
 public:
  using Key = std::pair<std::string, std::string>;  // The file and the digest.

  static SharedIndexes& instance() {
    static auto* const shared = new SharedIndexes;  // Never destroyed: threads outlive main().
    return *shared;
  }

  std::shared_ptr<LoadedIndex> find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = in_use_.find(key);
    return found == in_use_.end() ? nullptr : found->second.lock();
  }

  // Returns the index that a racing thread added first, if one did.
  std::shared_ptr<LoadedIndex> add(const Key& key, std::shared_ptr<LoadedIndex> index) {
    const std::lock_guard lock(mutex_);
    if (auto raced = in_use_[key].lock()) return raced;
    in_use_[key] = index;
    std::erase_if(retained_, [&](const auto& kept) { return kept.first == key.first; });
    retained_.emplace_back(key.first, index);
    if (retained_.size() > kRetained) retained_.pop_front();
    std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
    return index;
  }

 private:
  // So many outlive their connections, for servers that open one for each request.
  static constexpr size_t kRetained = 2;

  std::mutex mutex_;
  std::map<Key, std::weak_ptr<LoadedIndex>> in_use_;
  std::deque<std::pair<std::string, std::shared_ptr<LoadedIndex>>> retained_;  // One per file.
};

// Reads the pages of the index that has this digest.
class StoredPages {
 public:
  StoredPages(sqlite::Database& database, std::string schema, std::string_view digest)
      : database_(database), schema_(std::move(schema)), digest_(digest) {}

  PageBytes read(uint32_t number) {
    if (!query_) query_ = database_.cached(select_page_and_token(schema_));
    PageBytes page;
    if (query_->with(number).step()) {
      // The watch keeps out other connections' changes, but not this one's.
      if ((*query_)[1].text() != digest_) {
        throw UsageError("the vocabulary changed while this statement was using it");
      }
      const std::string_view bytes = (*query_)[0].text();
      page.assign(bytes.begin(), bytes.end());
    }
    query_->reset();
    return page;
  }

 private:
  sqlite::Database& database_;
  std::string schema_;
  std::string_view digest_;
  std::optional<sqlite::Statement> query_;
};

struct Found {
  VocabularyWatch watch;
  std::string file;
};

// One call's access to an index. It ends on the calling thread, with the call.
struct Lease {
  Lease(sqlite::Database& database, VocabularyWatch held, const std::shared_ptr<LoadedIndex>& index)
      : watch(std::move(held)),
        pages(database, watch.schema(), index->digest()),
        vocabulary(index, [this](uint32_t number) { return pages.read(number); }) {}

  VocabularyWatch watch;
  StoredPages pages;
  Vocabulary vocabulary;
};

// An index outlives the TEMP views that it was compiled from, but not dropped tables.
bool is_of_temp_views(const VocabularyWatch& watch) {
  return watch.has_index() && contains(watch.unwatched_tables(), "umls_mrconso");
}

Json describe_imports(sqlite::Database& database, const std::string& schema) {
  Json::Array imports;
  if (!database.has_table(schema, "medsum_vocabulary")) return imports;
  sqlite::Statement rows = database.prepare(concat("SELECT name, format, version FROM ",
                                                   sqlite::qualified(schema, "medsum_vocabulary"),
                                                   " ORDER BY import_id"));
  while (rows.step()) {
    imports.emplace_back(Json::Object{{"name", rows[0].text()},
                                      {"format", rows[1].text()},
                                      {"version", rows[2].is_null() ? Json() : rows[2].text()}});
  }
  return imports;
}

}  // namespace

struct IndexStore::State {
  sqlite::Database& database;
  struct Held {
    std::string file;
    std::shared_ptr<LoadedIndex> index;
  };
  std::map<std::string, Held> held;  // By schema: the index that it had when last asked.

  // The first database that has a vocabulary, compiled or not.
  std::optional<Found> find(const std::optional<std::string>& wanted) {
    if (wanted) require_schema(database, *wanted);
    const std::vector<sqlite::Attachment> attachments = database.attachments();
    std::erase_if(held, [&](const auto& entry) {
      return std::ranges::count(attachments, entry.first, &sqlite::Attachment::schema) == 0;
    });
    std::optional<Found> uncompiled;
    for (const auto& [schema, file] : attachments) {
      if (wanted && to_lower(*wanted) != to_lower(schema)) continue;
      VocabularyWatch watch(database, schema);
      if (schema == "temp" && watch.has_tables() && !watch.has_index()) {
        uncompiled = {std::move(watch), file};  // The index of TEMP views may be in main.
      } else if (watch.has_tables() || is_of_temp_views(watch)) {
        return Found{std::move(watch), file};
      }
    }
    return uncompiled;
  }

  std::shared_ptr<LoadedIndex> load(const Found& found) {
    const std::string& schema = found.watch.schema();
    const SharedIndexes::Key key{found.file, found.watch.current_digest()};
    Held& known = held[schema];
    if (known.index && known.file == found.file && known.index->digest() == key.second) {
      return known.index;
    }
    std::shared_ptr<LoadedIndex> index = SharedIndexes::instance().find(key);
    if (!index) {
      const PageBytes manifest = StoredPages(database, schema, key.second).read(kManifestPage);
      index = std::make_shared<LoadedIndex>(std::string_view(manifest.data(), manifest.size()));
      if (index->digest() != key.second) throw DamagedIndex("its manifest fails its checksum");
      if (!found.file.empty()) index = SharedIndexes::instance().add(key, index);
    }
    known = {found.file, index};
    return index;
  }
};

IndexStore::IndexStore(sqlite::Database& database) : state_(new State{database}) {}

IndexStore::~IndexStore() = default;

std::shared_ptr<const Vocabulary> IndexStore::open(const std::optional<std::string>& schema) {
  std::optional<Found> found = state_->find(schema);
  if (!found) return nullptr;
  const std::shared_ptr<LoadedIndex> index = state_->load(*found);
  const auto lease = std::make_shared<Lease>(state_->database, std::move(found->watch), index);
  return {lease, &lease->vocabulary};
}

Json::Object IndexStore::status(const std::optional<std::string>& schema) {
  const std::optional<Found> found = state_->find(schema);
  if (!found) return {{"vocabulary", Json()}, {"index", Json()}};
  const VocabularyWatch& watch = found->watch;
  Json::Object vocabulary{{"schema", watch.schema()},
                          {"imports", describe_imports(state_->database, watch.schema())}};
  Json::Object index;
  try {
    const std::shared_ptr<LoadedIndex> loaded = state_->load(*found);
    const PageCache& pages = loaded->pages();
    const std::string unwatched = watch.unwatched_tables();
    vocabulary.emplace_back("concepts", pages.record_count(Section::Cuis));
    index = {{"state", "current"},
             {"snapshot", !unwatched.empty()},
             {"version", kIndexVersion},
             {"bytes", pages.stored_bytes()},
             {"bytes_in_memory", pages.loaded_bytes()}};
    if (!unwatched.empty()) {
      index.emplace_back("note", concat("changes behind ", unwatched,
                                        " go unnoticed: run medsum_compile() after any"));
    }
  } catch (const UnusableIndex& fault) {
    index = {{"state", fault.state()}, {"error", fault.what()}};
  } catch (const UsageError& fault) {
    index = {{"state", "unreadable"}, {"error", fault.what()}};
  }
  return {{"vocabulary", std::move(vocabulary)}, {"index", std::move(index)}};
}

}  // namespace medsum
