// What all disambiguators share: the distinct terms of a document, and the contexts to read.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "document/document.h"
#include "vocabulary/mentions.h"

namespace medsum {

using TermId = uint32_t;

// Mentions that have the same candidate concepts are one term, however they are spelled.
class Terms {
 public:
  explicit Terms(const Mentions& mentions);

  uint32_t count() const { return ranges_.size(); }
  TermId of_mention(uint32_t mention) const { return of_mention_[mention]; }
  std::span<const ConceptId> concepts(TermId term) const {  // Ascending.
    return std::span(concepts_).subspan(ranges_[term].begin, ranges_[term].size());
  }
  bool is_ambiguous(TermId term) const { return ranges_[term].size() > 1; }
  std::vector<TermId> distinct(Span mentions) const;  // Ascending.

 private:
  std::vector<TermId> of_mention_;
  std::vector<Span> ranges_;
  std::vector<ConceptId> concepts_;
};

struct Scope {
  enum class Kind : uint8_t { Document, Paragraph, Sentence, Window };
  Kind kind = Kind::Document;
  uint32_t window = 0;  // Mentions around the target, half on each side.
};

// A stretch of text, and the ambiguous terms that are to be decided from it.
struct Context {
  struct Target {
    TermId term = 0;
    std::vector<uint32_t> mentions;
  };
  Span mentions;
  Span tokens;
  std::vector<Target> targets;  // Ascending by term; never empty.
};

std::vector<Context> find_contexts(const Document& document, const Mentions& mentions,
                                   const Terms& terms, Scope scope);

// The scores of one target's senses, in the order of Terms::concepts().
using ScoreReceiver = std::function<void(const Context& context, const Context::Target& target,
                                         std::span<const double> scores)>;

// Gives each mention of the target its senses' shares of `scores`, which follow
// terms.concepts(), and chooses the best: the mapper's first among equals.
void choose_best(const Context::Target& target, const Terms& terms, std::span<const double> scores,
                 Mentions& mentions);

}  // namespace medsum
