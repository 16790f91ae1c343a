#include "metamap/stored_mentions.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "base/interrupt.h"

namespace medsum {
namespace {

// A mention without senses. One that runs past the end of a sentence belongs to the first.
std::optional<Mention> mention_at(Span span, const Document& document) {
  const std::span<const Token> tokens = document.tokens();
  const auto first = std::ranges::partition_point(
      tokens, [&](const Token& token) { return token.span.end <= span.begin; });
  if (span.empty() || first == tokens.end() || first->span.begin >= span.end) return std::nullopt;

  const std::vector<Sentence>& sentences = document.article().sentences;
  const auto sentence = std::ranges::partition_point(
      sentences, [&](const Sentence& other) { return other.span.end <= first->span.begin; });
  const uint32_t end = std::min(span.end, sentence->span.end);
  const auto last = std::partition_point(
      first, tokens.end(), [&](const Token& token) { return token.span.begin < end; });
  return Mention{.sentence = static_cast<uint32_t>(sentence - sentences.begin()),
                 .span = span,
                 .tokens = {static_cast<uint32_t>(first - tokens.begin()),
                            static_cast<uint32_t>(last - tokens.begin())}};
}

}  // namespace

StoredMentions mentions_from_mappings(std::span<const Mapping> mappings, const Document& document,
                                      const Vocabulary& vocabulary) {
  std::vector<const Mapping*> by_position;
  by_position.reserve(mappings.size());
  for (const Mapping& mapping : mappings) by_position.push_back(&mapping);
  std::ranges::stable_sort(by_position, {}, [](const Mapping* mapping) {
    return std::tuple(mapping->span.begin, mapping->span.end);
  });

  StoredMentions result;
  auto& [mentions, senses] = result.mentions;
  tsl::robin_map<ConceptId, uint32_t> latest_sense;
  for (const Mapping* mapping : by_position) {
    check_interrupt();
    const std::optional<ConceptId> id = vocabulary.find(mapping->cui);
    if (!id) {
      if (result.unknown++ == 0) result.first_unknown = mapping->cui;
      continue;
    }
    const auto next_sense = static_cast<uint32_t>(senses.size());
    if (mentions.empty() || mentions.back().span != mapping->span) {
      const std::optional<Mention> mention = mention_at(mapping->span, document);
      if (!mention) {
        ++result.outside;
        continue;
      }
      mentions.push_back(*mention);
      mentions.back().senses = {next_sense, next_sense};
    }
    Mention& mention = mentions.back();
    mention.negated |= mapping->negated;
    const auto earlier = latest_sense.find(*id);
    if (earlier != latest_sense.end() && earlier->second >= mention.senses.begin) {
      senses[earlier->second].chosen |= mapping->chosen;
      continue;
    }
    latest_sense[*id] = next_sense;
    senses.push_back({.id = *id, .chosen = mapping->chosen, .score = mapping->score});
    ++mention.senses.end;
  }
  return result;
}

}  // namespace medsum
