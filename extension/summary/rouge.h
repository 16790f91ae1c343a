// ROUGE (Lin 2004), as ROUGE-1.5.5 computes it with `-n 2 -w 1.2 -2 4 -u`, quirks included.
//
//   Rouge rouge;
//   const RougeText abstract = rouge.read(article.abstract);
//   rouge_n(rouge.read(summary), abstract, 2).f1;
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "text/tokens.h"

namespace medsum {

struct RougeOptions {
  bool stem = true;                // ROUGE-1.5.5's -m.
  bool remove_stop_words = false;  // Its -s.
  bool sentence_per_line = false;  // Otherwise each line is split into sentences.
};

// Texts can be compared if one Rouge read them: equal ids are then equal words.
struct RougeText {
  std::vector<uint32_t> words;
  std::vector<Span> sentences;  // Ranges of `words`.
};

class Rouge {
 public:
  explicit Rouge(RougeOptions options = {}) : options_(options) {}

  RougeText read(std::string_view text);
  void add_sentence(RougeText& text, std::string_view sentence);

 private:
  uint32_t compared_as(std::string_view word);

  RougeOptions options_;
  Lexicon spellings_;
  Lexicon forms_;
  std::vector<uint32_t> form_of_spelling_;
};

struct RougeScore {
  double recall = 0;
  double precision = 0;
  double f1 = 0;
};

RougeScore rouge_n(const RougeText& candidate, const RougeText& reference, int n);  // n is 1 or 2.
RougeScore rouge_su4(const RougeText& candidate, const RougeText& reference);

// These two compare every sentence with every other, so the product of the texts' lengths in
// words is limited. Beyond it they throw InputError.
inline constexpr uint64_t kMaxRougeWordPairs = 1'000'000'000;
RougeScore rouge_l(const RougeText& candidate, const RougeText& reference);
RougeScore rouge_w(const RougeText& candidate, const RougeText& reference);

}  // namespace medsum
