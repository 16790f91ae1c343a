#include "summary/learned/query.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "summary/readable.h"
#include "vocabulary/matcher.h"

namespace medsum::learned {
namespace {

using WordBits = uint64_t;
constexpr size_t kMostWords = 64;
constexpr float kPairWeight = 0.3F;  // The part of the share that is for words in the right order.

template <class Key>
WordBits bits_of(const std::unordered_map<Key, WordBits>& bits, Key key) {
  const auto found = bits.find(key);
  return found == bits.end() ? 0 : found->second;
}

class QueryWords {
 public:
  explicit QueryWords(std::string_view text) : text_(text), tokens_(lexicon_.tokenize(text)) {
    const Token* previous = nullptr;
    for (const Token& token : tokens_) {
      const Word& word = lexicon_.word(token);
      if (word.kind == WordKind::Punctuation) continue;
      const Hash stem = lexicon_.stem(token).hash;
      if (word.is_content() && !by_stem_.contains(stem) && words.size() < kMostWords) {
        by_stem_[stem] = WordBits{1} << words.size();
        words.emplace_back(token.span.in(text));
        stems.push_back(stem);
      }
      if (previous != nullptr && bit(*previous) != 0 && bit(token) != 0) {
        by_pair_[hash_pair(lexicon_.stem(*previous).hash, stem)] = bit(*previous) | bit(token);
      }
      previous = &token;
    }
  }

  WordBits of_stem(Hash stem) const { return bits_of(by_stem_, stem); }
  WordBits of_pair(Hash pair) const { return bits_of(by_pair_, pair); }
  WordBits of_tokens(std::span<const Token> tokens, const Lexicon& lexicon) const {
    WordBits bits = 0;
    for (const Token& token : tokens) bits |= of_stem(lexicon.stem(token).hash);
    return bits;
  }

  std::unordered_map<ConceptId, WordBits> by_concept(const Vocabulary& vocabulary) const {
    std::unordered_map<ConceptId, WordBits> bits;
    const Mentions found = match_concepts(text_, tokens_, lexicon_, vocabulary);
    for (const Mention& mention : found.mentions) {
      const auto tokens = std::span(tokens_).subspan(mention.tokens.begin, mention.tokens.size());
      for (const Sense& sense : found.senses_of(mention))
        bits[sense.id] |= of_tokens(tokens, lexicon_);
    }
    return bits;
  }

  std::vector<std::string> words;
  std::vector<Hash> stems;

 private:
  WordBits bit(const Token& token) const { return of_stem(lexicon_.stem(token).hash); }

  std::string_view text_;
  Lexicon lexicon_;
  std::vector<Token> tokens_;
  std::unordered_map<Hash, WordBits> by_stem_;
  std::unordered_map<Hash, WordBits> by_pair_;
};

// The query's words that a sentence holds, and those of them that it holds as a phrase.
struct Held {
  WordBits words = 0;
  WordBits in_phrase = 0;

  void add_phrase(WordBits bits) {
    words |= bits;
    in_phrase |= bits;
  }
};

std::vector<Held> match_words(const Reading& reading, const QueryWords& query) {
  const Document& document = reading.document;
  std::vector<Held> by_phrase;
  for (const Phrase& phrase : reading.phrases.all()) {
    by_phrase.push_back({query.of_stem(phrase.hash), query.of_pair(phrase.hash)});
  }
  std::vector<WordBits> long_forms;
  for (uint32_t index = 0; index < document.article().abbreviations.size(); ++index) {
    long_forms.push_back(query.of_tokens(document.long_form_tokens(index), document.lexicon()));
    // A short form in the query stands for the long form, which its rarest pair gives away.
    const auto short_form = document.short_form_tokens(index);
    if (short_form.empty() || query.of_tokens(short_form.first(1), document.lexicon()) == 0)
      continue;
    const std::span<const PhraseId> parts = reading.phrases.long_form(index);
    if (parts.empty()) continue;
    const PhraseId rarest = std::ranges::min(parts.first(parts.size() - 1), {}, [&](PhraseId id) {
      return std::pair(reading.phrases[id].content_words < 2, reading.phrases[id].count);
    });
    by_phrase[rarest].add_phrase(query.of_tokens(short_form, document.lexicon()));
  }

  std::vector<Held> held(document.sentence_count());
  for (uint32_t sentence = 0; sentence < held.size(); ++sentence) {
    for (const Term& term : reading.phrases.terms(sentence)) {
      held[sentence].words |= by_phrase[term.word].words;
      held[sentence].add_phrase(by_phrase[term.word].in_phrase | by_phrase[term.pair].in_phrase);
    }
    for (const auto& use : abbreviation_uses_in(document, sentence)) {
      held[sentence].add_phrase(long_forms[use.abbreviation]);
    }
  }
  return held;
}

void match_synonyms(const Document& document, const QueryWords& query, const Vocabulary& vocabulary,
                    std::span<Held> held) {
  const auto wanted = query.by_concept(vocabulary);
  if (wanted.empty()) return;
  const Mentions found = match_concepts(document, vocabulary);
  for (const Mention& mention : found.mentions) {
    for (const Sense& sense : found.senses_of(mention)) {
      held[mention.sentence].add_phrase(bits_of(wanted, sense.id));
      for (const ConceptId broader : vocabulary.hypernyms(sense.id)) {
        held[mention.sentence].words |= bits_of(wanted, broader);
      }
    }
  }
}

}  // namespace

std::vector<std::string> Relevance::words_in(uint32_t sentence) const {
  std::vector<std::string> found;
  for (size_t word = 0; word < words.size(); ++word) {
    if ((held[sentence] >> word) & 1) found.push_back(words[word]);
  }
  return found;
}

Relevance measure_relevance(const Reading& reading, const PhraseTable& table, const Query& query) {
  const QueryWords words(query.text);
  std::vector<Held> held = match_words(reading, words);
  if (query.vocabulary != nullptr) match_synonyms(reading.document, words, *query.vocabulary, held);

  // A word counts for less if it is common in the literature, or all over this article.
  std::vector<float> weights;
  float total = 0;
  for (size_t word = 0; word < words.stems.size(); ++word) {
    const auto uses =
        std::ranges::count_if(held, [&](Held each) { return (each.words >> word) & 1; });
    const float rarity = table.rarity(table.find(key_of(words.stems[word])));
    total += weights.emplace_back(std::sqrt(0.2F + rarity) *
                                  (1 - 0.8F * std::sqrt(share(uses, held.size()))));
  }
  const auto weight_of = [&](WordBits bits) {
    float sum = 0;
    for (; bits != 0; bits &= bits - 1) sum += weights[std::countr_zero(bits)];
    return share(sum, total);
  };

  const float pair_weight = weights.size() > 1 ? kPairWeight : 0;
  Relevance relevance{.words = words.words};
  for (const Held& each : held) {
    relevance.held.push_back(each.words);
    relevance.shares.push_back((1 - pair_weight) * weight_of(each.words) +
                               pair_weight * weight_of(each.in_phrase));
  }
  return relevance;
}

}  // namespace medsum::learned
