// Reading a stored article. Its tables are the truth, so users' edits are applied.
#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "base/hash.h"
#include "base/strings.h"
#include "document/identifiers.h"
#include "document/readers.h"
#include "store/article_store.h"
#include "store/schema.h"
#include "text/positions.h"
#include "text/unicode.h"

namespace medsum {
namespace {

std::string checked_text(sqlite::Value value) {
  require_utf8(value.text());
  return std::string(value.text());
}

// Other tools report a term with their own case and spacing.
std::string letters_and_digits(std::string_view text) {
  std::string folded = fold(text);
  std::erase_if(folded, [](char c) { return !is_alphanumeric(c); });
  return folded;
}

class Loader {
 public:
  Loader(sqlite::Database& database, const std::string& schema, int64_t id)
      : database_(database), schema_(schema), id_(id) {}

  std::optional<StoredArticle> load() && {
    sqlite::Statement row = select(
        "key, pmcid, pmid, doi, title, journal, year, article_type, abstract, body, text_digest",
        "medsum_article", "WHERE id = ?1");
    if (!row.step()) return std::nullopt;
    int column = 0;
    for (std::string* field : {&stored_.key, &article_.pmcid, &article_.pmid, &article_.doi,
                               &article_.title, &article_.journal, &article_.year,
                               &article_.article_type, &article_.abstract, &original_}) {
      *field = checked_text(row[column++]);
    }
    article_.has_body = !original_.empty();
    if (!article_.has_body) original_ = article_.abstract;
    positions_ = Positions(original_);

    // Sentence rows that were cut from another text say nothing about this one.
    const bool inserted_by_user = row[column].is_null();
    const bool text_edited = !inserted_by_user && row[column].text() != content_digest(original_);
    if (!text_edited) read_sentences();
    if (text_edited || (inserted_by_user && article_.sentences.empty())) split_text_again();
    read_abbreviations();
    read_mappings();
    stored_.digest = digest();
    return std::move(stored_);
  }

 private:
  // A part of the stored text, and what stands in its place in the article's.
  struct Edit {
    Span before;
    Span after;
  };

  sqlite::Statement select(std::string_view columns, std::string_view table,
                           std::string_view rest) {
    sqlite::Statement query = database_.cached(
        concat("SELECT ", columns, " FROM ", sqlite::qualified(schema_, table), ' ', rest));
    query.with(id_);
    return query;
  }

  void read_sentences() {
    sqlite::Statement rows = select("sentence_no, section, text, start, length, paragraph_no",
                                    "medsum_sentence", "WHERE article_id = ?1 ORDER BY 1");
    std::map<std::string, uint32_t, std::less<>> section_ids;
    std::optional<int64_t> stored_paragraph;
    uint32_t paragraphs = 0;
    while (rows.step()) {
      if (trim(rows[2].text()).empty()) continue;
      const int64_t number = rows[0].integer();
      if (rows[0].type() != sqlite::Type::Integer || number < 1 ||
          number > std::numeric_limits<int32_t>::max()) {
        throw InputError(concat("article ", id_, " has a sentence_no that is not 1, 2, 3…"));
      }
      auto section = section_ids.find(rows[1].text());
      if (section == section_ids.end()) {
        section = section_ids.emplace(checked_text(rows[1]), article_.sections.size()).first;
        article_.sections.push_back(section->first);
      }
      if (!stored_paragraph || (!rows[5].is_null() && rows[5].integer() != stored_paragraph)) {
        stored_paragraph = rows[5].integer();
        ++paragraphs;
      }
      const auto span = positions_.bytes({rows[3].integer(), rows[4].integer()});
      article_.sentences.push_back({.span = place_sentence(rows[2].text(), span),
                                    .number = static_cast<uint32_t>(number),
                                    .section = section->second,
                                    .paragraph = paragraphs - 1});
    }
    article_.text.append(original_, copied_);
  }

  // Copies the stored text up to the sentence, then the row's own text in the sentence's place.
  // A row without a usable position follows the one before it.
  Span place_sentence(std::string_view sentence, std::optional<Span> stored) {
    std::string& text = article_.text;
    const bool has_place = stored && !stored->empty() && stored->begin >= copied_;
    const Span before = has_place ? *stored : Span{copied_, copied_};
    text.append(original_, copied_, before.begin - copied_);
    copied_ = before.end;
    if (!has_place && !text.empty()) text += ' ';
    if (text.size() + sentence.size() > kMaxDocumentBytes) {
      throw InputError(concat("article ", id_, " is over ", kMaxDocumentBytes >> 20, " MB"));
    }
    const auto begin = static_cast<uint32_t>(text.size());
    text += sentence;
    const Span after{begin, static_cast<uint32_t>(text.size())};
    if (sentence != before.in(original_)) {
      require_utf8(sentence);
      edits_.push_back({before, after});
    }
    return after;
  }

  void split_text_again() {
    Article read = read_article(original_, Encoding::Utf8);
    article_.text = std::move(read.text);
    article_.sections = std::move(read.sections);
    article_.sentences = std::move(read.sentences);
    article_.abbreviations = std::move(read.abbreviations);
    if (article_.title.empty()) article_.title = std::move(read.title);
    if (article_.text == original_) return;
    edits_ = {{{0, static_cast<uint32_t>(original_.size())},
               {0, static_cast<uint32_t>(article_.text.size())}}};
  }

  // Where a span of the stored text is now. Inside an edit, its words must occur exactly once.
  std::optional<Span> moved(Span span) const {
    const auto edit = std::ranges::partition_point(
        edits_, [&](const Edit& earlier) { return earlier.before.end <= span.begin; });
    if (edit != edits_.end() && edit->before.begin < span.end) {
      const std::string_view words = span.in(original_);
      const std::string_view replacement = edit->after.in(article_.text);
      const size_t at = replacement.find(words);
      if (at == std::string_view::npos || at != replacement.rfind(words)) return std::nullopt;
      const auto begin = static_cast<uint32_t>(edit->after.begin + at);
      return Span{begin, begin + span.size()};
    }
    if (edit == edits_.begin()) return span;
    const uint32_t begin = span.begin - (edit - 1)->before.end + (edit - 1)->after.end;
    return Span{begin, begin + span.size()};
  }

  void read_abbreviations() {
    sqlite::Statement rows = select("short, long, start, length(short)", "medsum_abbreviation",
                                    "WHERE article_id = ?1 ORDER BY rowid");
    const std::vector<Abbreviation> found_again = article_.abbreviations;
    while (rows.step()) {
      Abbreviation abbreviation{checked_text(rows[0]), checked_text(rows[1])};
      if (trim(abbreviation.short_form).empty() || trim(abbreviation.long_form).empty() ||
          std::ranges::count(found_again, abbreviation.short_form, &Abbreviation::short_form) > 0) {
        continue;
      }
      if (const auto span = positions_.bytes({rows[2].integer(), rows[3].integer()})) {
        abbreviation.span = moved(*span).value_or(Span());
      }
      article_.abbreviations.push_back(std::move(abbreviation));
    }
  }

  void read_mappings() {
    sqlite::Statement rows =
        select("start, length, term, cui, name, score, semantic_types, negated, chosen",
               "medsum_mapping", "WHERE article_id = ?1 ORDER BY start, id");
    while (rows.step()) {
      const std::optional<Span> span = positions_.bytes({rows[0].integer(), rows[1].integer()});
      if (!span || span->empty() || !names(rows[2], span->in(original_))) {
        stored_.mappings_fault = concat(
            "a stored mapping of article ", id_, " puts \"", checked_text(rows[2]), "\" at start ",
            rows[0].integer(), ", length ", rows[1].integer(), ", where the text has \"",
            span ? span->in(original_) : "", "\". Positions are characters, counted from 1");
        return;
      }
      const std::optional<Span> now = moved(*span);
      if (!now) continue;  // The user edited its words away.
      stored_.mappings.push_back({.span = *now,
                                  .cui = checked_text(rows[3]),
                                  .name = checked_text(rows[4]),
                                  .score = rows[5].real(),
                                  .semantic_types = checked_text(rows[6]),
                                  .negated = rows[7].integer() != 0,
                                  .chosen = rows[8].integer() != 0});
    }
    std::ranges::stable_sort(stored_.mappings, {},
                             [](const Mapping& mapping) { return mapping.span.begin; });
  }

  static bool names(sqlite::Value term, std::string_view words) {
    return term.is_null() || term.text() == words ||
           letters_and_digits(checked_text(term)) == letters_and_digits(words);
  }

  std::string digest() const {
    std::string content = concat(content_digest(article_.text), article_.has_body);
    const auto add = [&](std::string_view field) { content += concat(field.size(), ':', field); };
    for (const std::string* field :
         {&article_.pmcid, &article_.pmid, &article_.doi, &article_.title, &article_.journal,
          &article_.year, &article_.article_type, &article_.abstract}) {
      add(*field);
    }
    static_assert(std::has_unique_object_representations_v<Sentence>);
    add({reinterpret_cast<const char*>(article_.sentences.data()),
         article_.sentences.size() * sizeof(Sentence)});
    for (const std::string& section : article_.sections) add(section);
    for (const Abbreviation& abbreviation : article_.abbreviations) {
      add(abbreviation.short_form);
      add(concat(abbreviation.long_form, ' ', abbreviation.span.begin, ' ', abbreviation.span.end));
    }
    return content_digest(content);
  }

  sqlite::Database& database_;
  const std::string& schema_;
  int64_t id_;
  StoredArticle stored_;
  Article& article_ = stored_.article;
  std::string original_;  // The stored text, which stored positions refer to.
  Positions positions_;
  uint32_t copied_ = 0;  // How much of it has gone into article_.text.
  std::vector<Edit> edits_;
};

}  // namespace

bool has_article_tables(sqlite::Database& database, const std::string& schema) {
  return check_format(database, schema) && database.has_table(schema, "medsum_article");
}

std::optional<int64_t> find_article(sqlite::Database& database, const std::string& schema,
                                    std::string_view identifier) {
  if (!has_article_tables(database, schema)) return std::nullopt;
  // Here only the prefix tells a PMCID from a PMID or the start of a DOI.
  const bool is_pmcid = to_lower(trim(identifier)).starts_with("pmc");
  for (const auto& [column, value] :
       {std::pair{"key", std::string(identifier)},
        std::pair{"pmcid", is_pmcid ? normalize_pmcid(identifier) : ""},
        std::pair{"pmid", normalize_pmid(identifier)},
        std::pair{"doi", normalize_doi(identifier)}}) {
    const std::string query =
        concat("SELECT min(id) FROM ", sqlite::qualified(schema, "medsum_article"), " WHERE ",
               column, " = ?1");
    if (const auto id = database.integer(query, sqlite::Cell::text_or_null(value))) return id;
  }
  return std::nullopt;
}

std::optional<StoredArticle> load_article(sqlite::Database& database, const std::string& schema,
                                          int64_t id) {
  if (!has_article_tables(database, schema)) return std::nullopt;
  return Loader(database, schema, id).load();
}

}  // namespace medsum
