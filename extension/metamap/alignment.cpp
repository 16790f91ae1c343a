#include "metamap/alignment.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "base/interrupt.h"
#include "base/strings.h"
#include "metamap/sentence_search.h"
#include "metamap/term_search.h"
#include "text/abbreviations.h"

namespace medsum::metamap {
namespace {

constexpr uint32_t kMaxExtraWords = 4;  // That the article may have inside a mention of a sentence.

class Aligner {
 public:
  explicit Aligner(const Article& article) : article_(article), index_(article.text) {
    result_.covered.resize(article.sentences.size());
  }

  void add(const Record& record) {
    result_.unplaced += record.unlocated;
    if (!record.has_sentences) return add_terms(record.passages);
    for (const Passage& passage : record.passages) {
      check_interrupt();
      const std::vector<AsciiWord> words = ascii_words(passage.text);
      place(passage, words, find_sentence(words, index_, cursor_));
    }
  }

  Alignment finish() && {
    std::vector<PlacedMapping>& all = result_.mappings;
    std::ranges::stable_sort(all, {}, [](const PlacedMapping& placed) {
      return std::tuple(placed.mapping.span.begin, placed.mapping.span.end, !placed.mapping.chosen);
    });
    std::vector<PlacedMapping> distinct;
    std::set<std::string> cuis;  // Of the current span.
    for (PlacedMapping& placed : all) {
      if (!distinct.empty() && distinct.back().mapping.span != placed.mapping.span) cuis.clear();
      if (cuis.insert(placed.mapping.cui).second) distinct.push_back(std::move(placed));
    }
    all = std::move(distinct);
    return std::move(result_);
  }

 private:
  void add_terms(const std::vector<Passage>& passages) {
    const auto identity = [](const Passage* passage) {
      return std::tie(passage->place.begin, passage->place.end, passage->text);
    };
    std::vector<const Passage*> by_place;
    by_place.reserve(passages.size());
    for (const Passage& passage : passages) by_place.push_back(&passage);
    std::ranges::stable_sort(by_place, {}, identity);

    std::vector<Term> terms;
    std::vector<size_t> term_of;
    for (size_t i = 0; i < by_place.size(); ++i) {
      const Passage& passage = *by_place[i];
      if (i == 0 || identity(by_place[i - 1]) != identity(&passage)) {
        terms.push_back({ascii_words(passage.text), passage.place,
                         passage.text.size() + 1 < passage.place.size()});
      }
      term_of.push_back(terms.size() - 1);
    }
    const std::vector<WordMatch> matches = find_terms(terms, index_);
    for (size_t i = 0; i < by_place.size(); ++i) {
      place(*by_place[i], terms[term_of[i]].words, matches[term_of[i]]);
    }
  }

  void place(const Passage& passage, const std::vector<AsciiWord>& words, const WordMatch& match) {
    for (const uint32_t word : match) {
      if (word == kNoWord) continue;
      if (const auto sentence = sentence_at(index_.words()[word].span.begin)) {
        result_.covered[*sentence] = true;
      }
    }
    for (const Mapping& mapping : passage.mappings) {
      const std::optional<Span> span = moved(mapping.span, passage, words, match);
      const std::optional<uint32_t> sentence = span ? sentence_at(span->begin) : std::nullopt;
      if (!span || !sentence) {
        ++result_.unplaced;
        continue;
      }
      result_.mappings.push_back({mapping, *sentence});
      result_.mappings.back().mapping.span = *span;
    }
  }

  // A span of the passage as a span of the article, if its first and last words were found.
  std::optional<Span> moved(Span span, const Passage& passage, const std::vector<AsciiWord>& words,
                            const WordMatch& match) const {
    const auto after = [&](auto test) -> size_t {
      return std::ranges::partition_point(words, test) - words.begin();
    };
    const size_t first = after([&](const AsciiWord& word) { return word.span.end <= span.begin; });
    const size_t end = after([&](const AsciiWord& word) { return word.span.begin < span.end; });
    if (match.empty() || first >= end || match[first] == kNoWord || match[end - 1] == kNoWord) {
      return std::nullopt;
    }
    const size_t found_words = match[end - 1] - match[first] + 1;
    const bool is_term = !passage.place.empty();  // Its gaps were checked against its place.
    if (!is_term && found_words > end - first + kMaxExtraWords) return std::nullopt;

    // Punctuation at its ends, as in "CD4+", comes along where the article has the same.
    Span result{index_.words()[match[first]].span.begin, index_.words()[match[end - 1]].span.end};
    const std::string_view text = article_.text;
    const auto between = [&](uint32_t from, uint32_t to) {
      return Span{from, std::max(from, to)}.in(passage.text);
    };
    const std::string_view opening = between(span.begin, words[first].span.begin);
    const std::string_view closing = between(words[end - 1].span.end, span.end);
    const auto is_mark = [](char c) { return c > ' ' && c <= '~'; };
    if (std::ranges::all_of(opening, is_mark) && text.substr(0, result.begin).ends_with(opening)) {
      result.begin -= static_cast<uint32_t>(opening.size());
    }
    if (std::ranges::all_of(closing, is_mark) && text.substr(result.end).starts_with(closing)) {
      result.end += static_cast<uint32_t>(closing.size());
    }
    return result;
  }

  std::optional<uint32_t> sentence_at(uint32_t offset) const {
    const std::vector<Sentence>& sentences = article_.sentences;
    const auto sentence = std::ranges::partition_point(
        sentences, [&](const Sentence& other) { return other.span.end <= offset; });
    if (sentence == sentences.end() || sentence->span.begin > offset) return std::nullopt;
    return static_cast<uint32_t>(sentence - sentences.begin());
  }

  const Article& article_;
  WordIndex index_;
  uint32_t cursor_ = 0;  // The word after the last sentence that was found.
  Alignment result_;
};

// The first definition of each short form.
std::vector<Abbreviation> abbreviations_of(const Article& article) {
  std::vector<Definition> definitions;
  for (const Sentence& sentence : article.sentences) {
    check_interrupt();
    find_definitions(article.text, sentence.span, definitions);
  }
  std::vector<Abbreviation> abbreviations;
  std::set<std::string_view> defined;
  for (const Definition& definition : definitions) {
    const std::string_view short_form = definition.short_form.in(article.text);
    if (!defined.insert(short_form).second) continue;
    abbreviations.push_back({std::string(short_form),
                             std::string(definition.long_form.in(article.text)),
                             definition.short_form});
  }
  return abbreviations;
}

}  // namespace

Alignment align(std::span<const Record> records, const Article& article) {
  Aligner aligner(article);
  for (const Record& record : records) aligner.add(record);
  return std::move(aligner).finish();
}

Article article_from(std::span<const Record> records) {
  Article article{.sections = {""}};
  uint32_t paragraph = 0;
  for (const Record& record : records) {
    if (!record.has_sentences) continue;
    const bool is_only_title = std::ranges::all_of(record.passages, &Passage::is_title);
    std::string_view separator = article.text.empty() ? "" : "\n\n";
    for (const Passage& passage : record.passages) {
      if (passage.text.empty()) continue;
      if (passage.is_title && !is_only_title) {
        article.title += concat(article.title.empty() ? "" : " ", passage.text);
        continue;
      }
      article.text += std::exchange(separator, " ");
      const auto begin = static_cast<uint32_t>(article.text.size());
      article.text += passage.text;
      article.sentences.push_back({.span = {begin, static_cast<uint32_t>(article.text.size())},
                                   .number = static_cast<uint32_t>(article.sentences.size() + 1),
                                   .paragraph = paragraph});
    }
    ++paragraph;
  }
  article.abbreviations = abbreviations_of(article);
  return article;
}

}  // namespace medsum::metamap
