#include "senses/term_sense.h"

#include <algorithm>
#include <map>

#include "base/interrupt.h"
#include "vocabulary/matcher.h"

namespace medsum {
namespace {

class WantedTerm {
 public:
  WantedTerm(std::string_view text, const Document& document)
      : text_(text), document_(document), tokens_(lexicon_.tokenize(text)) {}

  std::vector<const Mention*> among(const Mentions& mentions) const {
    std::vector<const Mention*> exact;
    std::vector<const Mention*> alike;
    for (const Mention& mention : mentions.mentions) {
      if (mention.span.in(document_.text()) == text_) exact.push_back(&mention);
      const auto tokens = document_.tokens().subspan(mention.tokens.begin, mention.tokens.size());
      if (std::ranges::equal(tokens, tokens_, SameStem{this})) alike.push_back(&mention);
    }
    return exact.empty() ? alike : exact;
  }

  // A mention without senses. The term must have a token.
  std::optional<Mention> first_occurrence() const {
    for (uint32_t sentence = 0; sentence < document_.sentence_count(); ++sentence) {
      check_interrupt();
      const std::span<const Token> tokens = document_.tokens(sentence);
      const auto start =
          std::search(tokens.begin(), tokens.end(), tokens_.begin(), tokens_.end(), SameStem{this});
      if (start == tokens.end()) continue;
      const std::span found(start, tokens_.size());
      const auto first = static_cast<uint32_t>(&found.front() - document_.tokens().data());
      return Mention{.sentence = sentence,
                     .span = {found.front().span.begin, found.back().span.end},
                     .tokens = {first, first + static_cast<uint32_t>(found.size())}};
    }
    return std::nullopt;
  }

  std::vector<Sense> senses(const Vocabulary& vocabulary) const {
    Mentions found = match_concepts(text_, tokens_, lexicon_, vocabulary);
    if (found.mentions.size() != 1 || found.mentions[0].tokens.size() != tokens_.size()) return {};
    return std::move(found.senses);
  }

 private:
  struct SameStem {
    const WantedTerm* term;
    bool operator()(const Token& in_document, const Token& in_term) const {
      return term->document_.lexicon().stem(in_document).hash == term->lexicon_.stem(in_term).hash;
    }
  };

  std::string_view text_;
  const Document& document_;
  Lexicon lexicon_;
  std::vector<Token> tokens_;
};

}  // namespace

void ensure_mention(std::string_view term, const Document& document, const Vocabulary& vocabulary,
                    Mentions& mentions) {
  const WantedTerm wanted(term, document);
  if (!wanted.among(mentions).empty()) return;
  const std::vector<Sense> senses = wanted.senses(vocabulary);
  std::optional<Mention> mention = senses.empty() ? std::nullopt : wanted.first_occurrence();
  if (!mention || std::ranges::count(document.abbreviation_uses(), mention->tokens,
                                     &Document::AbbreviationUse::tokens) > 0) {
    return;
  }
  mention->senses.begin = mentions.senses.size();
  mentions.senses.insert(mentions.senses.end(), senses.begin(), senses.end());
  mention->senses.end = mentions.senses.size();
  const auto place = std::ranges::partition_point(mentions.mentions, [&](const Mention& other) {
    return other.span.begin < mention->span.begin;
  });
  mentions.mentions.insert(place, *mention);
}

std::optional<ConceptId> chosen_sense(std::string_view term, const Document& document,
                                      const Mentions& mentions) {
  std::map<ConceptId, size_t> votes;
  std::optional<ConceptId> winner;
  for (const Mention* mention : WantedTerm(term, document).among(mentions)) {
    for (const Sense& sense : mentions.senses_of(*mention)) {
      if (!sense.chosen) continue;
      const size_t count = ++votes[sense.id];
      if (!winner || count > votes[*winner]) winner = sense.id;
    }
  }
  return winner;
}

}  // namespace medsum
