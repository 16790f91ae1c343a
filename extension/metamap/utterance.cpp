#include "metamap/utterance.h"

#include <algorithm>
#include <tuple>

#include "base/interrupt.h"
#include "base/strings.h"
#include "metamap/phrase_words.h"
#include "metamap/scanner.h"
#include "text/unicode.h"

namespace medsum::metamap {
namespace {

// How far past the last phrase the next may start. MetaMap leaves out only abbreviations.
constexpr size_t kMaxPhraseGap = 256;

// Leaves one space for each run, as the indents of MEDLINE's continuation lines differ between an
// utterance and its phrases. Returns the new byte offset of each old character.
std::vector<uint32_t> squeeze_spaces(std::string& text) {
  std::vector<uint32_t> moved_to;
  moved_to.reserve(text.size() + 1);
  std::string squeezed;
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    moved_to.push_back(static_cast<uint32_t>(squeezed.size()));
    offset += character.size;
    if (!character.is(CharacterKind::Space)) {
      squeezed.append(text, offset - character.size, character.size);
    } else if (!squeezed.empty() && squeezed.back() != ' ') {
      squeezed += ' ';
    }
  }
  if (squeezed.ends_with(' ')) squeezed.pop_back();
  moved_to.push_back(static_cast<uint32_t>(squeezed.size()));
  for (uint32_t& offset : moved_to) offset = std::min(offset, moved_to.back());
  text = std::move(squeezed);
  return moved_to;
}

bool splits_word(std::string_view text, uint32_t offset) {
  return offset > 0 && offset < text.size() && is_alphanumeric(text[offset - 1]) &&
         is_alphanumeric(text[offset]);
}

// Where the candidate's offsets put it in the phrase's squeezed text, if they are plausible.
std::optional<Span> span_by_offsets(const Candidate& candidate, const Phrase& phrase,
                                    const std::vector<uint32_t>& moved_to) {
  if (!candidate.place || !phrase.place || phrase.place->size() + 1 != moved_to.size() ||
      candidate.place->begin < phrase.place->begin || candidate.place->end > phrase.place->end) {
    return std::nullopt;
  }
  const Span span{moved_to[candidate.place->begin - phrase.place->begin],
                  moved_to[candidate.place->end - phrase.place->begin]};
  if (span.empty() || splits_word(phrase.text, span.begin) || splits_word(phrase.text, span.end)) {
    return std::nullopt;
  }
  return span;
}

// Sets each candidate's span within the phrase's text, and leaves it empty if it is not known.
void locate_candidates(Phrase& phrase) {
  const std::vector<uint32_t> moved_to = squeeze_spaces(phrase.text);
  std::optional<PhraseWords> words;
  for (Combination& combination : phrase.combinations) {
    check_interrupt();
    bool all_located = true;
    for (Candidate& candidate : combination.candidates) {
      candidate.mapping.span = span_by_offsets(candidate, phrase, moved_to).value_or(Span());
      all_located &= !candidate.mapping.span.empty();
    }
    if (all_located) continue;
    if (!words) words.emplace(phrase.text);
    words->locate(combination);
  }
}

}  // namespace

void Candidate::add_piece(Span piece) {
  place =
      place ? Span{std::min(place->begin, piece.begin), std::max(place->end, piece.end)} : piece;
}

std::optional<Label> parse_label(std::string_view text) {
  const size_t last_dot = text.rfind('.');
  if (last_dot == std::string_view::npos) return std::nullopt;
  const auto number = to_integer<uint32_t>(text.substr(last_dot + 1));
  text = text.substr(0, last_dot);
  const size_t dot = text.rfind('.');
  if (!number || dot == std::string_view::npos) return std::nullopt;
  const std::string_view section = text.substr(dot + 1);
  if (section.empty() || !std::ranges::all_of(section, is_letter)) return std::nullopt;
  return Label{std::string(text.substr(0, dot)), std::string(section), *number};
}

void RecordBuilder::add(Utterance utterance) {
  const Label& label = utterance.label;
  if (label.id != last_label_.id ||
      (label.section == last_label_.section && label.number <= last_label_.number)) {
    send_record();
  }
  if (record_.passages.empty()) {
    record_ = {.id = label.id, .line = utterance.line, .has_sentences = true};
  }
  last_label_ = label;

  Passage passage{.text = std::move(utterance.text), .is_title = to_lower(label.section) == "ti"};
  squeeze_spaces(passage.text);
  uint32_t cursor = 0;
  for (Phrase& phrase : utterance.phrases) {
    locate_candidates(phrase);
    const size_t gap = std::string_view(passage.text)
                           .substr(cursor, kMaxPhraseGap + phrase.text.size())
                           .find(phrase.text);
    std::optional<Span> in_passage;
    if (gap != std::string_view::npos) {
      const auto begin = static_cast<uint32_t>(cursor + gap);
      cursor = begin + static_cast<uint32_t>(phrase.text.size());
      in_passage = {begin, cursor};
    }
    add_phrase(phrase, in_passage, passage);
  }
  record_.passages.push_back(std::move(passage));
}

void RecordBuilder::add_phrase(Phrase& phrase, std::optional<Span> in_passage, Passage& passage) {
  std::ranges::stable_sort(phrase.combinations, std::greater(), &Combination::score);
  std::set<std::tuple<uint32_t, uint32_t, std::string>> seen;
  for (Combination& combination : phrase.combinations) {
    for (Candidate& candidate : combination.candidates) {
      Mapping& mapping = candidate.mapping;
      if (!seen.emplace(mapping.span.begin, mapping.span.end, mapping.cui).second) continue;
      if (!in_passage || mapping.span.empty()) {
        ++record_.unlocated;
        continue;
      }
      mapping.span = {in_passage->begin + mapping.span.begin, in_passage->begin + mapping.span.end};
      mapping.chosen = combination.score == phrase.combinations.front().score;
      mapping.negated |=
          candidate.place && negations_.contains({mapping.cui, candidate.place->begin});
      passage.mappings.push_back(std::move(mapping));
    }
  }
}

void RecordBuilder::send_record() {
  if (!record_.passages.empty()) receive_(std::exchange(record_, {}));
}

void RecordBuilder::end_record() {
  send_record();
  negations_.clear();
}

}  // namespace medsum::metamap
