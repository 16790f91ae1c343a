#include "document/document.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <utility>

#include "base/interrupt.h"
#include "base/strings.h"
#include "document/line_break_hyphens.h"
#include "text/unicode.h"

namespace medsum {
namespace {

// Finds short forms among tokens. Letters must match in case: "AIDS" is not "aids".
class ShortFormIndex {
 public:
  explicit ShortFormIndex(const Lexicon& lexicon)
      : lexicon_(lexicon), longest_(lexicon.words().size()) {}

  // Its last word may gain or lose a plural "s". An earlier entry is never replaced.
  void add(std::string_view form, std::span<const Token> tokens, uint32_t abbreviation,
           bool other_number) {
    if (tokens.empty() || tokens.size() > kMostTokens) return;
    std::string last(tokens.back().span.in(form));
    std::optional<WordId> first = tokens[0].word;
    if (other_number) {
      const bool is_plural =
          last.size() > 2 && last.ends_with('s') && !is_lower(last[last.size() - 2]);
      last = is_plural ? last.substr(0, last.size() - 1) : last + 's';
      if (tokens.size() == 1) first = lexicon_.find(fold(last));
      if (!first || std::ranges::none_of(form, is_upper)) return;
    }
    const Hash key =
        other_number ? hash_pair(key_of(form, tokens.first(tokens.size() - 1)), hash_bytes(last))
                     : key_of(form, tokens);
    abbreviations_.try_emplace(key, abbreviation);

    longest_[*first] = std::max<size_t>(longest_[*first], tokens.size());
  }

  bool may_start(const Token& token) const { return longest_[token.word] != 0; }

  // The size in tokens and the abbreviation of the longest short form that `tokens` start with.
  std::pair<uint32_t, uint32_t> match(std::string_view text, std::span<const Token> tokens) const {
    for (size_t size = std::min<size_t>(longest_[tokens[0].word], tokens.size()); size > 0;
         --size) {
      const auto entry = abbreviations_.find(key_of(text, tokens.first(size)));
      if (entry != abbreviations_.end()) return {size, entry->second};
    }
    return {};
  }

 private:
  static constexpr size_t kMostTokens = 16;

  Hash key_of(std::string_view text, std::span<const Token> tokens) const {
    Hash key = 0;
    for (const Token& token : tokens) {
      const std::string_view spelling = token.span.in(text);
      const bool is_plain = std::ranges::all_of(spelling, is_ascii);
      key = hash_pair(key, is_plain ? hash_bytes(spelling) : lexicon_.word(token).hash);
    }
    return key;
  }

  const Lexicon& lexicon_;
  std::vector<uint8_t> longest_;  // By word: the tokens of the longest form that starts with it.
  tsl::robin_map<Hash, uint32_t> abbreviations_;
};

// Words between spaces. The halves of a word split over two lines count as one.
uint32_t count_spaced_words(std::string_view text, std::span<const Token> tokens) {
  if (tokens.empty()) return 0;
  uint32_t count = 1;
  for (size_t index = 1; index < tokens.size(); ++index) {
    const Span gap{tokens[index - 1].span.end, tokens[index].span.begin};
    if (gap.size() > 1) [[unlikely]] {
      count += count_words(concat('.', gap.in(text), '.')) - 1;
    } else {
      count += gap.size();
    }
  }
  return count;
}

}  // namespace

Document::Document(Article article) : article_(std::move(article)), positions_(article_.text) {
  tokenize_sentences();
  assign_roles();
  title_tokens_ = lexicon_.tokenize(article_.title);
  find_abbreviation_uses();
}

void Document::tokenize_sentences() {
  lexicon_.reserve(text().size());
  tokens_.reserve(text().size() / 4 + 8);
  first_token_.reserve(sentence_count() + 1);
  for (const Sentence& sentence : article_.sentences) {
    first_token_.push_back(tokens_.size());
    lexicon_.tokenize(text(), sentence.span, tokens_);
  }
  first_token_.push_back(tokens_.size());
  if (has_line_break_hyphen(text())) join_split_words(text(), lexicon_, tokens_, first_token_);

  word_counts_.reserve(sentence_count());
  for (uint32_t index = 0; index < sentence_count(); ++index) {
    word_counts_.push_back(count_spaced_words(text(), tokens(index)));
    total_words_ += word_counts_.back();
  }
}

void Document::assign_roles() {
  roles_.reserve(article_.sections.size());
  for (const std::string& path : article_.sections) {
    if (roles_.size() % 256 == 255) check_interrupt();
    roles_.push_back(section_role(path));
  }
  // Some journals print no heading over the introduction.
  const auto has = [&](SectionRole role) { return std::ranges::count(roles_, role) > 0; };
  if (sentence_count() > 0 && section(0).empty() && !has(SectionRole::Background) &&
      (has(SectionRole::Methods) || has(SectionRole::Results))) {
    roles_[sentence(0).section] = SectionRole::Background;
  }
}

void Document::find_abbreviation_uses() {
  const std::vector<Abbreviation>& abbreviations = article_.abbreviations;
  if (abbreviations.empty()) return;
  for (const Abbreviation& abbreviation : abbreviations) {
    short_forms_.push_back(lexicon_.tokenize(abbreviation.short_form));
    long_forms_.push_back(lexicon_.tokenize(abbreviation.long_form));
  }
  ShortFormIndex index(lexicon_);
  for (const bool other_number : {false, true}) {
    for (uint32_t entry = 0; entry < abbreviations.size(); ++entry) {
      index.add(abbreviations[entry].short_form, short_forms_[entry], entry, other_number);
    }
  }
  for (uint32_t sentence = 0; sentence < sentence_count(); ++sentence) {
    if (sentence % 256 == 255) check_interrupt();
    const Span range = token_range(sentence);
    for (uint32_t first = range.begin; first < range.end; ++first) {
      if (!index.may_start(tokens_[first])) continue;
      const auto [size, entry] = index.match(text(), tokens().subspan(first, range.end - first));
      if (size == 0) continue;
      abbreviation_uses_.push_back({{first, first + size}, entry});
      first += size - 1;
    }
  }
}

std::string Document::flowed_text(uint32_t index) const { return flow(text(), tokens(index)); }

}  // namespace medsum
