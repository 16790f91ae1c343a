#include "senses/terms.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>

#include "base/hash.h"

namespace medsum {
namespace {

std::vector<Context::Target> find_targets(const Terms& terms, Span mentions) {
  std::vector<std::pair<TermId, uint32_t>> ambiguous;
  for (uint32_t mention = mentions.begin; mention < mentions.end; ++mention) {
    const TermId term = terms.of_mention(mention);
    if (terms.is_ambiguous(term)) ambiguous.emplace_back(term, mention);
  }
  std::ranges::sort(ambiguous);
  std::vector<Context::Target> targets;
  for (const auto& [term, mention] : ambiguous) {
    if (targets.empty() || targets.back().term != term) targets.push_back({.term = term});
    targets.back().mentions.push_back(mention);
  }
  return targets;
}

// Near an end of the document, the window takes more from the other side.
Context window_around(uint32_t target, const Mentions& mentions, uint32_t window) {
  const uint32_t count = mentions.mentions.size();
  const uint32_t size = std::min(window + 1, count);
  const uint32_t begin = std::min(target - std::min(target, window / 2), count - size);
  const uint32_t first_token = mentions.mentions[begin].tokens.begin;
  return {.mentions = {begin, begin + size},
          .tokens = {first_token,
                     std::max(first_token, mentions.mentions[begin + size - 1].tokens.end)}};
}

// The sentences of the paragraph, or of the document, that holds `sentence`.
Span sentences_around(uint32_t sentence, const Document& document, Scope::Kind kind) {
  if (kind == Scope::Kind::Document) return {0, document.sentence_count()};
  Span range{sentence, sentence + 1};
  if (kind == Scope::Kind::Sentence) return range;
  const auto in_paragraph = [&](uint32_t other) {
    return document.sentence(other).paragraph == document.sentence(sentence).paragraph;
  };
  while (range.begin > 0 && in_paragraph(range.begin - 1)) --range.begin;
  while (range.end < document.sentence_count() && in_paragraph(range.end)) ++range.end;
  return range;
}

}  // namespace

Terms::Terms(const Mentions& mentions) {
  tsl::robin_map<Hash, TermId> known;
  std::vector<ConceptId> ids;
  of_mention_.reserve(mentions.mentions.size());
  for (const Mention& mention : mentions.mentions) {
    ids.clear();
    for (const Sense& sense : mentions.senses_of(mention)) ids.push_back(sense.id);
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    Hash key = std::accumulate(ids.begin(), ids.end(), Hash{1}, hash_pair);
    auto found = known.find(key);
    while (found != known.end() && !std::ranges::equal(concepts(found->second), ids)) {
      found = known.find(++key);
    }
    if (found == known.end()) {
      found = known.emplace(key, count()).first;
      const auto begin = static_cast<uint32_t>(concepts_.size());
      concepts_.insert(concepts_.end(), ids.begin(), ids.end());
      ranges_.push_back({begin, static_cast<uint32_t>(concepts_.size())});
    }
    of_mention_.push_back(found->second);
  }
}

std::vector<TermId> Terms::distinct(Span mentions) const {
  if (mentions.size() == of_mention_.size()) {
    std::vector<TermId> all(count());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  std::vector<TermId> terms(of_mention_.begin() + mentions.begin,
                            of_mention_.begin() + mentions.end);
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

std::vector<Context> find_contexts(const Document& document, const Mentions& mentions,
                                   const Terms& terms, Scope scope) {
  std::vector<Context> contexts;
  const uint32_t count = mentions.mentions.size();
  for (uint32_t next = 0; next < count;) {
    Span decided{next, next + 1};
    Context context;
    if (scope.kind == Scope::Kind::Window) {
      context = window_around(next, mentions, scope.window);
    } else {
      const Span sentences =
          sentences_around(mentions.mentions[next].sentence, document, scope.kind);
      while (decided.end < count && mentions.mentions[decided.end].sentence < sentences.end) {
        ++decided.end;
      }
      context = {.mentions = decided,
                 .tokens = {document.token_range(sentences.begin).begin,
                            document.token_range(sentences.end - 1).end}};
    }
    context.targets = find_targets(terms, decided);
    if (!context.targets.empty()) contexts.push_back(std::move(context));
    next = decided.end;
  }
  return contexts;
}

void choose_best(const Context::Target& target, const Terms& terms, std::span<const double> scores,
                 Mentions& mentions) {
  const std::span<const ConceptId> concepts = terms.concepts(target.term);
  const double total = std::accumulate(scores.begin(), scores.end(), 0.0);
  for (const uint32_t mention : target.mentions) {
    const std::span<Sense> senses = mentions.senses_of(mentions.mentions[mention]);
    for (Sense& sense : senses) {
      const size_t place = std::ranges::lower_bound(concepts, sense.id) - concepts.begin();
      sense.score = total > 0 ? scores[place] / total : 1.0 / concepts.size();
      sense.chosen = false;
    }
    std::ranges::max_element(senses, {}, &Sense::score)->chosen = true;
  }
}

}  // namespace medsum
