// Storing an article. A record that is already there changes only as far as it differs.
#include <array>
#include <map>

#include "base/hash.h"
#include "base/json.h"
#include "base/strings.h"
#include "embedded/articles_sql.h"
#include "store/article_store.h"
#include "store/schema.h"
#include "text/positions.h"

namespace medsum {
namespace {

using sqlite::Cell;

class Saver {
 public:
  Saver(sqlite::Database& database, const std::string& schema, const Article& article)
      : database_(database),
        schema_(schema),
        article_(article),
        text_digest_(content_digest(article.text)) {}

  SavedArticle save(std::string_view given_key, std::string_view path) {
    const std::string key = given_key.empty() ? default_key(path) : std::string(given_key);
    const std::optional<int64_t> same_article = find_by_identifiers();
    const std::optional<int64_t> same_key =
        database_.integer(concat("SELECT id FROM ", table("article"), " WHERE key = ?1"), key);
    if (same_article && same_key && same_article != same_key && !given_key.empty()) {
      throw InputError(concat("the key \"", key, "\" belongs to article ", *same_key,
                              ", but this document's identifiers belong to article ",
                              *same_article));
    }
    const std::optional<int64_t> existing = same_article ? same_article : same_key;
    if (!existing) {
      insert(key);
      return {id_, SaveOutcome::Added};
    }
    id_ = *existing;
    // Records of one article complete each other; a new document under an old key replaces it.
    // The text goes first: it may be refused, and then nothing has been written.
    const bool rewritten = write_text(same_article.has_value());
    const bool described = describe(given_key, same_article.has_value());
    return {id_, described || rewritten ? SaveOutcome::Updated : SaveOutcome::Unchanged};
  }

 private:
  std::string table(std::string_view name) const {
    return sqlite::qualified(schema_, concat("medsum_", name));
  }

  template <class... Parameters>
  void run(const std::string& sql, const Parameters&... parameters) {
    database_.cached(sql).with(parameters...).run();
  }

  std::string default_key(std::string_view path) const {
    for (const std::string_view candidate :
         std::array<std::string_view, 4>{article_.pmcid, article_.pmid, article_.doi, path}) {
      if (!candidate.empty()) return std::string(candidate);
    }
    return content_digest(concat(article_.title, '\n', text_digest_));
  }

  // A shared DOI does not join records whose PMCIDs or PMIDs differ, as in a supplement.
  std::optional<int64_t> find_by_identifiers() {
    return database_.integer(
        concat("SELECT id FROM ", table("article"),
               " WHERE pmcid = ?1 OR (pmid = ?2 AND coalesce(pmcid = ?1, 1))"
               " OR (doi = ?3 AND coalesce(pmcid = ?1, 1) AND coalesce(pmid = ?2, 1))"
               " ORDER BY pmcid = ?1 DESC, pmid = ?2 DESC, id LIMIT 1"),
        Cell::text_or_null(article_.pmcid), Cell::text_or_null(article_.pmid),
        Cell::text_or_null(article_.doi));
  }

  // The text goes last, since each update rewrites the whole row.
  void insert(const std::string& key) {
    run(concat("INSERT INTO ", table("article"), "(key) VALUES (?1)"), key);
    id_ = database_.last_insert_rowid();
    describe(key, false);
    write_text(false);
  }

  // Writes all but the text. Returns whether anything changed.
  bool describe(std::string_view given_key, bool keep_known) {
    const std::string keywords =
        Json(Json::Array(article_.keywords.begin(), article_.keywords.end())).dump();
    const std::array<std::pair<std::string_view, std::string_view>, 9> fields = {{
        {"key", given_key},
        {"pmcid", article_.pmcid},
        {"pmid", article_.pmid},
        {"doi", article_.doi},
        {"title", article_.title},
        {"journal", article_.journal},
        {"year", article_.year},
        {"article_type", article_.article_type},
        {"keywords", article_.keywords.empty() ? std::string_view() : keywords},
    }};
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (const auto& [name, value] : fields) {
      names.emplace_back(name);
      values.push_back(keep_known || name == "key"
                           ? concat("coalesce(?", names.size(), ", ", name, ')')
                           : concat('?', names.size()));
    }
    const std::string columns = concat('(', join(names, ", "), ')');
    const std::string row = concat('(', join(values, ", "), ')');
    sqlite::Statement update =
        database_.cached(concat("UPDATE ", table("article"), " SET ", columns, " = ", row,
                                " WHERE ", columns, " IS NOT ", row, " AND id = ?"));
    int index = 0;
    for (const auto& [name, value] : fields) update.bind(++index, Cell::text_or_null(value));
    update.bind(++index, id_);
    update.run();
    return database_.changes() > 0;
  }

  // Returns whether anything changed. Prose is never replaced by nothing, nor a body by an
  // abstract.
  bool write_text(bool keep_known) {
    sqlite::Statement stored = database_.cached(
        concat("SELECT abstract, body, text_digest FROM ", table("article"), " WHERE id = ?1"));
    stored.with(id_).step();
    std::string abstract(stored[0].text());
    std::string body(stored[1].text());
    const std::string old_text = body.empty() ? abstract : body;
    const bool rows_fit_old_text = stored[2].text() == content_digest(old_text);

    if (article_.has_body && !article_.sentences.empty()) {
      body = article_.text;
      if (!keep_known || !article_.abstract.empty()) abstract = article_.abstract;
    } else if (!article_.sentences.empty()) {
      abstract = article_.text;
    }
    const bool is_the_text = (body.empty() ? abstract : body) == article_.text;
    const bool needs_rows = is_the_text && (article_.text != old_text || !rows_fit_old_text);
    if (!needs_rows && abstract == stored[0].text() && body == stored[1].text()) return false;
    stored.reset();

    if (needs_rows) replace_rows(old_text);
    run(concat("UPDATE ", table("article"),
               " SET abstract = ?2, body = ?3, text_digest = coalesce(?4, text_digest)"
               " WHERE id = ?1"),
        id_, Cell::text_or_null(abstract), Cell::text_or_null(body),
        needs_rows ? Cell(text_digest_) : Cell());
    return true;
  }

  void replace_rows(const std::string& old_text) {
    const Positions positions(article_.text);
    if (article_.text != old_text) move_mappings(old_text, positions);
    run(concat("DELETE FROM ", table("sentence"), " WHERE article_id = ?1"), id_);
    run(concat("DELETE FROM ", table("abbreviation"), " WHERE article_id = ?1"), id_);

    sqlite::Statement add_sentence = database_.cached(
        concat("INSERT INTO ", table("sentence"),
               "(article_id, sentence_no, section, text, start, length, paragraph_no)"
               " VALUES (?, ?, ?, ?, ?, ?, ?)"));
    for (const Sentence& sentence : article_.sentences) {
      const Position position = positions.of(sentence.span);
      add_sentence
          .with(id_, sentence.number, Cell::text_or_null(article_.sections[sentence.section]),
                sentence.span.in(article_.text), position.start, position.length,
                sentence.paragraph + 1)
          .run();
    }
    sqlite::Statement add_abbreviation =
        database_.cached(concat("INSERT INTO ", table("abbreviation"),
                                "(article_id, short, long, start) VALUES (?, ?, ?, ?)"));
    for (const Abbreviation& abbreviation : article_.abbreviations) {
      const Span span = abbreviation.span;
      add_abbreviation
          .with(id_, abbreviation.short_form, abbreviation.long_form,
                span.empty() ? Cell() : Cell(positions.of(span).start))
          .run();
    }
  }

  // Each mapping follows its sentence into the new text; the n-th copy of a repeated sentence goes
  // to the n-th. If a mapped sentence is gone, the article is refused rather than lose the mapping.
  void move_mappings(const std::string& old_text, const Positions& positions) {
    const std::string mappings = concat(table("mapping"), " WHERE article_id = ?1");
    const int64_t total = *database_.integer("SELECT count(*) FROM " + mappings, id_);
    if (total == 0) return;

    std::multimap<std::string_view, const Sentence*> unclaimed;
    for (const Sentence& sentence : article_.sentences) {
      unclaimed.emplace(sentence.span.in(article_.text), &sentence);
    }
    const Positions old_positions(old_text);
    sqlite::Statement old_sentences = database_.cached(concat(
        "SELECT start, length FROM ", table("sentence"), " WHERE article_id = ?1 ORDER BY start"));
    sqlite::Statement inside =
        database_.cached(concat("SELECT id FROM ", mappings,
                                " AND start BETWEEN ?2 AND ?2 + ?3 AND start + length <= ?2 + ?3"));
    std::map<int64_t, std::pair<uint32_t, int64_t>> moves;  // By id: sentence_no and shift.
    for (old_sentences.with(id_); old_sentences.step();) {
      const Position old{old_sentences[0].integer(), old_sentences[1].integer()};
      const std::string_view text = old_positions.bytes(old).value_or(Span()).in(old_text);
      const auto match = unclaimed.lower_bound(text);
      if (match == unclaimed.end() || match->first != text) continue;
      const Sentence& sentence = *unclaimed.extract(match).mapped();
      for (inside.with(id_, old.start, old.length); inside.step();) {
        moves[inside[0].integer()] = {sentence.number,
                                      positions.of(sentence.span).start - old.start};
      }
    }
    if (std::cmp_less(moves.size(), total)) {
      throw InputError(concat("the text of article ", id_, " has changed under ",
                              total - static_cast<int64_t>(moves.size()), " of its ", total,
                              " stored mappings. Delete them from medsum_mapping to replace it"));
    }
    for (const auto& [id, move] : moves) {
      run(concat("UPDATE ", table("mapping"),
                 " SET sentence_no = ?2, start = start + ?3 WHERE id = ?1"),
          id, move.first, move.second);
    }
  }

  sqlite::Database& database_;
  const std::string& schema_;
  const Article& article_;
  std::string text_digest_;
  int64_t id_ = 0;
};

}  // namespace

void create_article_tables(sqlite::Database& database, const std::string& schema) {
  if (database.has_table(schema, "medsum_article")) return;
  run_schema_script(database, schema, embedded::articles_sql());
}

SavedArticle save_article(sqlite::Database& database, const std::string& schema,
                          const Article& article, std::string_view key, std::string_view path) {
  return Saver(database, schema, article).save(key, path);
}

}  // namespace medsum
