#include "senses/stem_counts.h"

#include <algorithm>

namespace medsum {

std::vector<StemCount> count_stems(const Document& document, Span tokens) {
  const Lexicon& lexicon = document.lexicon();
  std::vector<StemId> found;
  for (const Token& token : document.tokens().subspan(tokens.begin, tokens.size())) {
    if (is_topical(lexicon.word(token))) found.push_back(token.stem);
  }
  std::vector<StemCount> counts;
  const auto add = [&](StemId stem, size_t count) {
    counts.push_back(
        {static_cast<uint32_t>(lexicon.stems()[stem].hash), static_cast<float>(count)});
  };
  // A table of all the document's stems would make many short contexts quadratic.
  constexpr size_t kTableEntriesPerToken = 16;
  if (found.size() * kTableEntriesPerToken >= lexicon.stems().size()) {
    std::vector<uint32_t> table(lexicon.stems().size());
    for (const StemId stem : found) ++table[stem];
    for (StemId stem = 0; stem < table.size(); ++stem) {
      if (table[stem] > 0) add(stem, table[stem]);
    }
    return counts;
  }
  std::ranges::sort(found);
  for (auto run = found.begin(); run != found.end();) {
    const auto end = std::upper_bound(run, found.end(), *run);
    add(*run, end - run);
    run = end;
  }
  return counts;
}

}  // namespace medsum
