// Stores MetaMap's output in medsum_mapping. Records wait in memory until the import's articles
// are stored, because the two may come in either order.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "document/readers.h"
#include "metamap/alignment.h"
#include "metamap/input.h"
#include "metamap/readers.h"
#include "store/article_store.h"
#include "store/importer.h"
#include "store/schema.h"
#include "text/positions.h"

namespace medsum {
namespace {

using metamap::Record;

constexpr std::string_view kSource = "metamap";
constexpr size_t kMaxListed = 20;  // Articles that the result names.

// The records of one input document.
struct Output {
  std::string path;
  std::vector<Record> records;

  const Record& first() const { return records.front(); }
  std::string where() const { return concat(path, ": line ", first().line); }
};

// The columns of medsum_mapping that an import sets, besides article_id and source.
struct MappingRow {
  int64_t sentence_no, start, length;
  std::string term, cui, name;
  double score;
  std::string semantic_types;
  bool negated, chosen;

  friend bool operator==(const MappingRow&, const MappingRow&) = default;
};

constexpr std::string_view kColumns =
    "sentence_no, start, length, term, cui, name, score, semantic_types, negated, chosen";

std::vector<MappingRow> rows_of(const metamap::Alignment& alignment, const Article& article) {
  const Positions positions(article.text);
  std::vector<MappingRow> rows;
  rows.reserve(alignment.mappings.size());
  for (const auto& [mapping, sentence] : alignment.mappings) {
    const Position position = positions.of(mapping.span);
    rows.push_back({article.sentences[sentence].number, position.start, position.length,
                    std::string(mapping.span.in(article.text)), mapping.cui, mapping.name,
                    mapping.score, mapping.semantic_types, mapping.negated, mapping.chosen});
  }
  return rows;
}

class MetaMapImporter : public Importer {
 public:
  MetaMapImporter(sqlite::Database& database, const ImportSettings& settings)
      : database_(database), settings_(settings) {}

  bool try_import(File& file) override {
    const std::optional<metamap::Format> format = metamap::detect_format(file.head());
    if (!format) return false;
    try {
      metamap::read_records(file, *format, [&](Record record) { keep(file, std::move(record)); });
    } catch (const InputError& error) {
      throw InputError(concat(file.path(), ": ", error.what()));
    }
    has_read_ = true;
    return true;
  }

  void finish(Json::Object& counts) override {
    if (!has_read_) return;
    prepare_for_writing(database_, settings_.schema);
    create_article_tables(database_, settings_.schema);
    // Several ids can name one article, and its rows are replaced once.
    std::map<int64_t, std::vector<Record>> by_article;
    for (Output& output : outputs_) {
      std::vector<Record>& records = by_article[article_of(output)];
      std::ranges::move(output.records, std::back_inserter(records));
    }
    for (auto& [id, records] : by_article) store(id, std::exchange(records, {}));

    Json::Object result{{"records", records_},          {"articles", by_article.size()},
                        {"articles_created", created_}, {"mappings", mappings_},
                        {"replaced", replaced_},        {"unplaced", unplaced_}};
    if (!mismatched_.empty()) result.emplace_back("mostly_unplaced", std::move(mismatched_));
    counts.emplace_back("metamap", std::move(result));
  }

 private:
  void keep(const File& file, Record record) {
    ++records_;
    size_t index = outputs_.size();
    if (!metamap::is_placeholder(record.id)) {
      index = output_by_id_.try_emplace(record.id, index).first->second;
    }
    if (index == outputs_.size()) outputs_.push_back({file.path()});
    outputs_[index].records.push_back(std::move(record));
  }

  int64_t article_of(const Output& output) {
    if (settings_.article) return *settings_.article;
    const std::string& id = output.first().id;
    std::string key;
    if (!metamap::is_placeholder(id)) {
      key = metamap::decode_id(id);
      for (const std::string& name : {key, id}) {
        if (const auto found = find_article(database_, settings_.schema, name)) return *found;
      }
    }

    const Article article = metamap::article_from(output.records);
    if (article.sentences.empty()) {
      throw InputError(concat(output.where(),
                              ": this MetaMap output has no sentences, and its id \"", id, "\" ",
                              key.empty() ? "is a placeholder" : "names no stored article",
                              R"(. Import the article first, and name it with option "article")"));
    }
    if (article.text.size() > kMaxDocumentBytes) {
      throw InputError(concat(output.where(), ": the sentences with id \"", id,
                              "\" make a document of more than ", kMaxDocumentBytes >> 20, " MB"));
    }
    const SavedArticle saved = save_article(database_, settings_.schema, article, key, "");
    created_ += saved.outcome == SaveOutcome::Added;
    return saved.id;
  }

  void store(int64_t id, const std::vector<Record>& records) {
    std::optional<StoredArticle> stored = load_article(database_, settings_.schema, id);
    if (!stored) throw UsageError(concat("no stored article has id ", id));
    undo_edits(id, stored->article);
    const metamap::Alignment alignment = metamap::align(records, stored->article);
    mappings_ += alignment.mappings.size();
    unplaced_ += alignment.unplaced;
    if (alignment.unplaced > alignment.mappings.size() && mismatched_.size() < kMaxListed) {
      mismatched_.emplace_back(stored->key);
    }

    std::set<int64_t> covered;
    for (size_t i = 0; i < alignment.covered.size(); ++i) {
      if (alignment.covered[i]) covered.insert(stored->article.sentences[i].number);
    }
    replace_rows(id, covered, rows_of(alignment, stored->article));
  }

  // Stored positions refer to the stored text, whatever the user has made of its sentence rows.
  void undo_edits(int64_t id, Article& article) {
    std::string text = database_
                           .text(concat("SELECT coalesce(nullif(body, ''), abstract) FROM ",
                                        table("medsum_article"), " WHERE id = ?"),
                                 id)
                           .value_or("");
    if (text == article.text) return;
    article = {.text = std::move(text)};
    const Positions positions(article.text);
    sqlite::Statement rows =
        database_.prepare(concat("SELECT sentence_no, start, length FROM ",
                                 table("medsum_sentence"), " WHERE article_id = ? ORDER BY start"));
    for (rows.with(id); rows.step();) {
      const std::optional<Span> span = positions.bytes({rows[1].integer(), rows[2].integer()});
      if (!span ||
          (!article.sentences.empty() && span->begin < article.sentences.back().span.end)) {
        continue;
      }
      article.sentences.push_back({*span, static_cast<uint32_t>(rows[0].integer())});
    }
  }

  std::string table(std::string_view name) const {
    return sqlite::qualified(settings_.schema, name);
  }

  // Replaces MetaMap's earlier rows in these sentences, unless they are the same.
  void replace_rows(int64_t article, const std::set<int64_t>& sentences,
                    const std::vector<MappingRow>& rows) {
    const std::string mappings = table("medsum_mapping");
    std::vector<MappingRow> old_rows;
    std::vector<int64_t> old_ids;
    sqlite::Statement old =
        database_.prepare(concat("SELECT ", kColumns, ", id FROM ", mappings,
                                 " WHERE article_id = ? AND source = ? ORDER BY start, id"));
    for (old.with(article, kSource); old.step();) {
      if (!sentences.contains(old[0].integer())) continue;
      const auto text = [&](int column) { return std::string(old[column].text()); };
      old_rows.push_back({old[0].integer(), old[1].integer(), old[2].integer(), text(3), text(4),
                          text(5), old[6].real(), text(7), old[8].integer() != 0,
                          old[9].integer() != 0});
      old_ids.push_back(old[10].integer());
    }
    if (old_rows == rows) return;

    sqlite::Statement remove = database_.prepare(concat("DELETE FROM ", mappings, " WHERE id = ?"));
    for (const int64_t id : old_ids) remove.with(id).run();
    replaced_ += old_ids.size();
    sqlite::Statement insert =
        database_.prepare(concat("INSERT INTO ", mappings, " (article_id, source, ", kColumns,
                                 ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"));
    for (const MappingRow& row : rows) {
      insert
          .with(article, kSource, row.sentence_no, row.start, row.length, row.term, row.cui,
                row.name, row.score, row.semantic_types, row.negated, row.chosen)
          .run();
    }
  }

  sqlite::Database& database_;
  ImportSettings settings_;
  std::vector<Output> outputs_;
  std::map<std::string, size_t> output_by_id_;
  bool has_read_ = false;
  size_t records_ = 0, created_ = 0, mappings_ = 0, replaced_ = 0, unplaced_ = 0;
  Json::Array mismatched_;
};

}  // namespace

std::unique_ptr<Importer> make_metamap_importer(sqlite::Database& database,
                                                const ImportSettings& settings) {
  return std::make_unique<MetaMapImporter>(database, settings);
}

}  // namespace medsum
