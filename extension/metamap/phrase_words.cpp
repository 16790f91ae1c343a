#include "metamap/phrase_words.h"

#include <algorithm>

#include "base/strings.h"
#include "text/tokens.h"

namespace medsum::metamap {
namespace {

// "apnoea" as "apnea", "organised" as "organized".
std::string american(std::string_view word) {
  std::string spelling;
  for (const char c : word) {
    const bool ends_digraph = (c == 'e' && (spelling.ends_with('a') || spelling.ends_with('o')));
    if (ends_digraph) spelling.pop_back();
    if (c != 'u' || !spelling.ends_with('o')) spelling += c == 'z' ? 's' : c;
  }
  return spelling;
}

// Whether two spellings differ at most in their endings, as "continuous" and "continuity" do.
bool resembles(std::string_view first, std::string_view second) {
  const size_t shared = std::ranges::mismatch(first, second).in1 - first.begin();
  const size_t shorter = std::min(first.size(), second.size());
  return first == second || (shared >= 4 && shared + 3 >= shorter) ||
         (shared == 3 && shorter == 3 && first.size() + second.size() == 7);
}

}  // namespace

PhraseWords::PhraseWords(std::string_view phrase) : words_(words_of(phrase)) {
  if (words_.size() > kMaxWords) words_.clear();
}

std::vector<PhraseWords::PhraseWord> PhraseWords::words_of(std::string_view text) {
  std::vector<PhraseWord> words;
  Lexicon lexicon;
  for (const Token& token : lexicon.tokenize(text)) {
    const Word& word = lexicon.word(token);
    if (word.kind == WordKind::Punctuation) continue;
    words.push_back({american(word.text), token.span, word.is_stop});
  }
  return words;
}

PhraseWords::Positions PhraseWords::best_match(std::string_view matched,
                                               const Positions& taken) const {
  std::vector<PhraseWord> wanted = words_of(matched);
  // In "Cancer of lung", "of" says nothing about where the concept is.
  if (!std::ranges::all_of(wanted, &PhraseWord::is_stop)) {
    std::erase_if(wanted, [](const PhraseWord& word) { return word.is_stop; });
  }
  wanted.resize(std::min(wanted.size(), kMaxWords));
  std::vector<Positions> stands_for(words_.size());  // Indexes into `wanted`.
  for (size_t i = 0; i < words_.size(); ++i) {
    for (size_t j = 0; j < wanted.size() && !taken[i]; ++j) {
      stands_for[i][j] = resembles(words_[i].spelling, wanted[j].spelling);
    }
  }

  Positions best;
  for (size_t first = 0; first < words_.size(); ++first) {
    if (stands_for[first].none()) continue;
    Positions used;
    Positions found;
    for (size_t i = first; i < words_.size(); ++i) {
      used[i] = (stands_for[i] & ~found).any();
      found |= stands_for[i];
    }
    if (used.count() > best.count() ||
        (used.count() == best.count() && extent(used).size() < extent(best).size())) {
      best = used;
    }
  }
  return best;
}

Span PhraseWords::extent(const Positions& positions) const {
  Span span;
  for (size_t i = 0; i < words_.size(); ++i) {
    if (positions[i]) span = {span.empty() ? words_[i].span.begin : span.begin, words_[i].span.end};
  }
  return span;
}

void PhraseWords::locate(Combination& combination) const {
  Positions taken;
  for (const Candidate& candidate : combination.candidates) {
    const Span span = candidate.mapping.span;
    for (size_t i = 0; i < words_.size(); ++i) {
      if (words_[i].span.begin >= span.begin && words_[i].span.end <= span.end) taken.set(i);
    }
  }
  std::vector<Mapping*> wordless;
  for (Candidate& candidate : combination.candidates) {
    if (!candidate.mapping.span.empty()) continue;
    const Positions match = best_match(candidate.matched, taken);
    candidate.mapping.span = extent(match);
    taken |= match;
    if (match.none()) wordless.push_back(&candidate.mapping);
  }
  if (wordless.size() != 1) return;

  Positions left;
  for (size_t i = 0; i < words_.size(); ++i) left[i] = !taken[i] && !words_[i].is_stop;
  const bool is_one_run = (left & ~(left << 1)).count() == 1;
  if (is_one_run) wordless.front()->span = extent(left);
}

}  // namespace medsum::metamap
