#include "vocabulary/compiler/dictionary.h"

#include <tuple>

#include "base/strings.h"
#include "base/workers.h"

namespace medsum {
namespace {

// A sense's rank is the sum of its source's rank and these.
constexpr uint8_t kNotTheName = 32;
constexpr uint8_t kDerived = 64;
static_assert(kUnlistedSource < kNotTheName);

constexpr size_t kMaxInvertedWords = 12;
constexpr uint32_t kEntriesPerBucket = 4;

KeyedEntry keyed(Hash key, TermEntry entry) {
  entry.check = static_cast<uint32_t>(key);
  return {static_cast<uint32_t>(key >> 32), entry};
}

// Sorts entries as the dictionary holds them, and merges each key's prefix entries. Returns how
// many are left.
size_t sort_and_merge(std::span<KeyedEntry> entries) {
  sort_interruptibly(entries, [](const KeyedEntry& a, const KeyedEntry& b) {
    if (a.key() != b.key()) return a.key() < b.key();
    const auto order = [](const TermEntry& entry) {
      return std::tuple(!entry.is(TermEntry::kPrefix), entry.rank, entry.value, entry.flags,
                        entry.spelling);
    };
    return order(a.entry) < order(b.entry);
  });
  size_t kept = 0;
  for (const KeyedEntry& next : entries) {
    if (kept > 0 && next.entry.is(TermEntry::kPrefix) && entries[kept - 1].key() == next.key()) {
      entries[kept - 1].entry.value |= next.entry.value;
    } else {
      entries[kept++] = next;
    }
  }
  return kept;
}

// Longer words in capitals are seldom short forms: some sources write everything so.
bool is_short_form(const TermShape& shape, const TermString& term) {
  return shape.letters <= 2 || (shape.has_inner_capital && !shape.is_phrase &&
                                (shape.letters <= 6 || term.is_abbreviation));
}

bool is_capital_function_word(const TermWord& word) {
  return word.key->function_word && is_in_capitals(word.source);
}

uint8_t case_flags(std::span<const TermWord> words, const TermShape& shape) {
  if (shape.capitals == 0) return TermEntry::kLowerCase;
  if (shape.capitals == shape.letters) return 0;
  return (is_capital_function_word(words.front()) ? TermEntry::kUpperFirst : 0) |
         (is_capital_function_word(words.back()) ? TermEntry::kUpperLast : 0);
}

// The comma of "Diabetes Mellitus, Type 2", and not that of "1,2-diol".
bool is_inverting_comma(std::span<const TermWord> words, size_t at) {
  return words[at].source == "," && at + 1 < words.size() && words[at + 1].after_space;
}

// "Asthma, NOS" (not otherwise specified) is asthma.
std::span<const TermWord> without_nos(std::span<const TermWord> words) {
  if (words.size() < 2 || words.back().source != "NOS" || !words.back().after_space) return words;
  return words.first(words.size() - (words[words.size() - 2].source == "," ? 2 : 1));
}

Hash add_letter(Hash letters, char letter) { return hash_pair(letters, to_lower(letter)); }

Hash hash_initials(std::span<const TermWord> words) {
  Hash initials = 0;
  for (const TermWord& word : words) {
    if (word.key->is_content()) initials = add_letter(initials, word.source.front());
  }
  return initials;
}

}  // namespace

void EntryMaker::add_concept(ConceptId id, std::span<const TokenizedTerm> terms) {
  variants_.clear();
  initials_.clear();
  for (const TokenizedTerm& term : terms) add_term(term);
  drop_caseless_abbreviations();

  // Each distinct entry is kept once, with the best rank that the concept has for its key.
  const auto identity = [](const Variant& variant) {
    return std::tuple(variant.keyed.key(), variant.keyed.entry.flags, variant.keyed.entry.spelling);
  };
  std::ranges::sort(variants_, {}, identity);
  for (auto first = variants_.begin(); first != variants_.end();) {
    auto last = first;
    uint8_t rank = first->keyed.entry.rank;
    for (; last != variants_.end() && last->keyed.key() == first->keyed.key(); ++last) {
      rank = std::min(rank, last->keyed.entry.rank);
    }
    for (auto variant = first; variant != last; ++variant) {
      if (variant != first && identity(*variant) == identity(*(variant - 1))) continue;
      TermEntry& entry = entries_.emplace_back(variant->keyed).entry;
      entry.value = id;
      entry.rank = rank;
    }
    first = last;
  }
}

std::vector<KeyedEntry> EntryMaker::finish() && {
  entries_.resize(sort_and_merge(entries_));
  entries_.shrink_to_fit();
  return std::move(entries_);
}

void EntryMaker::add_term(const TokenizedTerm& tokenized) {
  const TermString& term = *tokenized.term;
  reader_.read(term.text, tokenized.tokens, words_);
  const Words words = without_nos(words_);
  const uint8_t rank = term.source_rank + (tokenized.is_name ? 0 : kNotTheName);
  if (words.size() > 1) initials_.push_back(hash_initials(words));

  bool has_comma = false;
  bool is_list = false;  // "Hand, Foot and Mouth Disease"
  for (size_t at = 0; at < words.size(); ++at) {
    has_comma |= is_inverting_comma(words, at);
    is_list |= has_comma && (words[at].source == "and" || words[at].source == "or");
  }
  const bool inverted = has_comma && !is_list;
  add_variant(words, term, rank, inverted ? TermEntry::kInverted : 0);
  if (inverted && words.size() <= kMaxInvertedWords) add_inversions(words, term, rank + kDerived);
}

// "Carcinoma, Ductal, Breast" also gives "breast ductal carcinoma" and "carcinoma ductal breast".
void EntryMaker::add_inversions(Words words, const TermString& term, uint8_t rank) {
  for (const bool reverse : {true, false}) {
    reordered_.clear();
    size_t start = 0;
    for (size_t at = 0; at <= words.size(); ++at) {
      if (at < words.size() && !is_inverting_comma(words, at)) continue;
      const Words part = words.subspan(start, at - start);
      const auto placed = reordered_.insert(reverse ? reordered_.begin() : reordered_.end(),
                                            part.begin(), part.end());
      if (!part.empty()) placed->after_space = true;
      start = at + 1;
    }
    add_variant(reordered_, term, rank);
  }
}

void EntryMaker::add_variant(Words words, const TermString& term, uint8_t rank, uint8_t flags) {
  if (words.empty() || words.size() > kMaxTermWords ||
      words.front().key->kind == WordKind::Punctuation) {
    return;
  }
  const TermShape shape(words);
  if (term.is_alias) flags |= TermEntry::kAlias;
  const bool short_form = is_short_form(shape, term);
  flags |= short_form ? uint8_t{TermEntry::kShortForm} : case_flags(words, shape);
  for (const TermWord& word : words) flags |= word.key->plural ? TermEntry::kPlural : 0;

  Variant variant{
      .keyed = keyed(
          add_prefixes(words),
          {.spelling = short_form ? shape.spelling : uint16_t{0}, .flags = flags, .rank = rank}),
      .is_abbreviation = term.is_abbreviation};
  if (words.size() == 1 && shape.letters <= 4) {
    for (const char c : words.front().source) variant.letters = add_letter(variant.letters, c);
  }
  variants_.push_back(variant);
}

// Adds the entries that lead the matcher along the term, and returns its key.
Hash EntryMaker::add_prefixes(Words words) {
  TermKey key;
  for (const TermWord& word : words) {
    if (key.gaps() < kIndexedGaps && key.has_gap_before(*word.key)) {
      entries_.push_back(
          keyed(key.value(), {.value = 1U << word.key->initial, .flags = TermEntry::kPrefix}));
    }
    key.add(*word.key);
  }
  if (key.gaps() >= kIndexedGaps) entries_.back().entry.value = 1U << key.gaps();
  return key.value();
}

// Some sources have "aids" for AIDS. Where the concept's own names show that a short word is an
// abbreviation, only its capitals count. "PAIN" beside "pain" shows nothing of the kind.
void EntryMaker::drop_caseless_abbreviations() {
  std::vector<Hash> abbreviations;
  std::ranges::sort(initials_);
  for (const Variant& variant : variants_) {
    if (variant.letters != 0 && variant.keyed.entry.is(TermEntry::kShortForm) &&
        (variant.is_abbreviation || std::ranges::binary_search(initials_, variant.letters))) {
      abbreviations.push_back(variant.letters);
    }
  }
  std::ranges::sort(abbreviations);
  std::erase_if(variants_, [&](const Variant& variant) {
    return !variant.keyed.entry.is(TermEntry::kShortForm) &&
           std::ranges::binary_search(abbreviations, variant.letters);
  });
}

size_t write_dictionary(std::vector<std::vector<KeyedEntry>> batches, PageWriter& writer) {
  constexpr uint32_t kPartitions = 512;
  auto partitions = Lists<KeyedEntry>::gather(kPartitions, [&](const auto& put) {
    for (const std::vector<KeyedEntry>& batch : batches) {
      for (const KeyedEntry& entry : batch) put(bucket_of(entry.key(), kPartitions), entry);
    }
  });
  batches = {};
  std::vector<size_t> sizes(kPartitions);
  parallel_for(kPartitions, [&](size_t part) { sizes[part] = sort_and_merge(partitions[part]); });

  const auto buckets =
      static_cast<uint32_t>(std::reduce(sizes.begin(), sizes.end()) / kEntriesPerBucket + 1);
  uint32_t written = 0;
  std::vector<TermEntry> bucket;
  const auto write_up_to = [&](uint32_t end) {
    for (; written < end; ++written, bucket.clear()) writer.add(Section::TermBuckets, bucket);
  };
  size_t terms = 0;
  std::optional<Hash> last_term;
  for (uint32_t part = 0; part < kPartitions; ++part) {
    for (const KeyedEntry& next : partitions[part].first(sizes[part])) {
      write_up_to(bucket_of(next.key(), buckets));
      bucket.push_back(next.entry);
      if (next.entry.is(TermEntry::kPrefix) || last_term == next.key()) continue;
      last_term = next.key();
      ++terms;
    }
  }
  write_up_to(buckets);
  return terms;
}

}  // namespace medsum
