#include "vocabulary/matcher.h"

#include <algorithm>
#include <optional>

#include "base/interrupt.h"
#include "base/strings.h"
#include "vocabulary/negation.h"
#include "vocabulary/term_lookup.h"

namespace medsum {
namespace {

using Uses = std::span<const Document::AbbreviationUse>;

// What one of the article's abbreviations stands for.
struct Expansion {
  std::vector<TermWord> words;
  std::vector<ConceptId> senses;
};

// An abbreviation's place among a sentence's words.
struct ShortForm {
  Span words;
  const Expansion* expansion = nullptr;
};

bool is_participle(const TermWord& word) { return word.source.ends_with("ed"); }

class Matcher {
 public:
  Matcher(std::string_view text, std::span<const Token> tokens, const Lexicon& lexicon,
          const Vocabulary& vocabulary)
      : text_(text), tokens_(tokens), lexicon_(lexicon), vocabulary_(vocabulary) {
    found_.mentions.reserve(tokens.size() / 6);
    found_.senses.reserve(tokens.size() / 6);
  }

  void read_abbreviations(const Document& document) {
    const std::vector<Abbreviation>& abbreviations = document.article().abbreviations;
    expansions_.resize(abbreviations.size());
    for (size_t i = 0; i < abbreviations.size(); ++i) {
      check_interrupt();
      Expansion& expansion = expansions_[i];
      reader_.read(abbreviations[i].long_form, document.long_form_tokens(i), expansion.words);
      reader_.read(abbreviations[i].short_form, document.short_form_tokens(i), words_);
      expansion.senses = senses_of(expansion.words, words_, document.long_form_tokens(i));
    }
  }

  void match_sentence(uint32_t sentence, Span token_range, Uses uses) {
    const std::span<const Token> tokens = tokens_.subspan(token_range.begin, token_range.size());
    reader_.read(text_, tokens, words_);
    lookup_.prefetch(words_);
    in_capitals_ = is_sentence_in_capitals();
    lookup_.set_in_capitals(in_capitals_);
    place_short_forms(uses, token_range.begin);
    const size_t first_mention = found_.mentions.size();
    std::span<const ShortForm> ahead = short_forms_;
    for (uint32_t at = 0; at < words_.size();) {
      if (++steps_ % 4096 == 0) check_interrupt();
      while (!ahead.empty() && ahead.front().words.begin < at) ahead = ahead.subspan(1);
      const uint32_t end = match_at(at, ahead);
      if (!senses_.empty()) {
        add_mention(sentence, {token_range.begin + words_[at].token,
                               token_range.begin + words_[end - 1].token + 1});
      }
      at = end;
    }
    mark_negated(std::span(found_.mentions).subspan(first_mention), tokens, token_range.begin);
  }

  Mentions take() { return std::move(found_); }

 private:
  // The concepts of an abbreviation: its long form's, if that is a term; else those senses of the
  // short form that agree with the long form; else those of the long form's head.
  std::vector<ConceptId> senses_of(std::span<const TermWord> long_form,
                                   std::span<const TermWord> short_form,
                                   std::span<const Token> long_tokens) {
    if (is_term(long_form)) return {lookup_.senses().begin(), lookup_.senses().end()};
    std::vector<ConceptId> senses;
    if (is_term(short_form)) {
      const bool is_distinctive = lookup_.senses().size() == 1 && TermShape(short_form).letters > 3;
      std::ranges::copy_if(lookup_.senses(), std::back_inserter(senses), [&](ConceptId id) {
        return is_distinctive || describes(id, long_tokens);
      });
    }
    for (size_t skip = 1; senses.empty() && skip < long_form.size(); ++skip) {
      // One word says too little: "calcium salt" is more than salt. "Drug-induced lupus" is lupus.
      const bool is_enough = skip + 1 < long_form.size() || is_participle(long_form[skip - 1]);
      if (is_enough && is_term(long_form.subspan(skip))) {
        senses.assign(lookup_.senses().begin(), lookup_.senses().end());
      }
    }
    return senses;
  }

  bool is_term(std::span<const TermWord> words) {
    return !words.empty() && lookup_.longest(words).length == words.size();
  }

  // Whether the concept's names and definitions hold most of the phrase's stems.
  bool describes(ConceptId id, std::span<const Token> phrase) const {
    const std::span<const ProfileWord> profile = vocabulary_.profile(id);
    int balance = 0;
    for (const Token& token : phrase) {
      if (!lexicon_.word(token).is_content()) continue;
      const auto stem = static_cast<uint32_t>(lexicon_.stem(token).hash);
      balance += std::ranges::binary_search(profile, stem, {}, &ProfileWord::stem) ? 1 : -1;
    }
    return balance > 0;
  }

  bool is_sentence_in_capitals() const {
    constexpr ptrdiff_t kFewestWords = 3;  // "WAS" or "ALL, AML" alone is no shouting.
    const auto in_capitals = [](const TermWord& word) { return is_in_capitals(word.source); };
    const auto is_word = [](const TermWord& word) { return word.key->kind == WordKind::Letters; };
    return std::ranges::all_of(words_, in_capitals) &&
           std::ranges::count_if(words_, is_word) >= kFewestWords;
  }

  void place_short_forms(Uses uses, uint32_t first_token) {
    short_forms_.clear();
    const auto word_from = [&](uint32_t token) {
      return static_cast<uint32_t>(
          std::ranges::lower_bound(words_, token - first_token, {}, &TermWord::token) -
          words_.begin());
    };
    for (const Document::AbbreviationUse& use : uses) {
      const Span words{word_from(use.tokens.begin), word_from(use.tokens.end)};
      if (!words.empty()) short_forms_.push_back({words, &expansions_[use.abbreviation]});
    }
  }

  // Sets senses_ to those of the longest match at word `at`, and returns where to go on. `ahead`
  // holds the short forms from there on.
  uint32_t match_at(uint32_t at, std::span<const ShortForm> ahead) {
    senses_.clear();
    const bool at_short_form = !ahead.empty() && ahead.front().words.begin == at;
    if (words_[at].key->kind == WordKind::Punctuation && !at_short_form) return at + 1;
    if (!at_short_form && is_false_start(at)) return at + 1;
    const TermLookup::Match literal = lookup_.longest(std::span(words_).subspan(at));
    uint32_t end = at + literal.length;
    if (at_short_form && end <= ahead.front().words.end) {  // The article's own sense wins.
      senses_ = ahead.front().expansion->senses;
      end = ahead.front().words.end;
    } else if (literal.length > 0) {
      senses_.assign(lookup_.senses().begin(), lookup_.senses().end());
    }
    if (!ahead.empty() && ahead.front().words.begin <= at + literal.examined) {
      if (const uint32_t expanded_end = match_expanded(at, ahead); expanded_end > end) {
        senses_.assign(lookup_.senses().begin(), lookup_.senses().end());
        end = expanded_end;
      }
    }
    return std::max(end, at + 1);
  }

  // "Leads to" has no metal in it, "drug-induced hypotension" is not "induced hypotension", and
  // "40 U/L alanine" is not "L-alanine".
  bool is_false_start(uint32_t at) const {
    const std::string_view word = words_[at].source;
    if (word == "lead" || word == "leads") {
      return at + 1 < words_.size() && words_[at + 1].source == "to";
    }
    if (words_[at].after_space || at == 0) return false;
    const TermWord& before = words_[at - 1];
    return (is_participle(words_[at]) && before.key->is_content() && !before.key->binds_right) ||
           (word == "L" && before.source == "/");
  }

  bool is_bracketed(Span words, uint32_t opening) const {
    return words.begin == opening + 1 && words_[opening].source == "(" &&
           words.end < words_.size() && words_[words.end].source == ")";
  }

  // Matches with long forms in place of short ones ("ACE inhibitor"), and past a definition
  // ("... enzyme (ACE) inhibitor"). Returns the end of the match among words_, or 0 if there is
  // none or it ends inside a long form.
  uint32_t match_expanded(uint32_t at, std::span<const ShortForm> ahead) {
    expanded_.clear();
    expanded_ends_.assign(1, 0);
    bool passed_definition = false;
    while (at < words_.size() && expanded_.size() <= kMaxTermWords) {
      if (!ahead.empty() && ahead.front().words.begin == at) {
        const std::vector<TermWord>& long_form = ahead.front().expansion->words;
        if (long_form.empty() || long_form.size() > kMaxTermWords) break;
        expanded_.insert(expanded_.end(), long_form.begin(), long_form.end());
        at = ahead.front().words.end;
        ahead = ahead.subspan(1);
      } else if (!passed_definition && !ahead.empty() && is_bracketed(ahead.front().words, at)) {
        passed_definition = true;
        at = ahead.front().words.end + 1;
        ahead = ahead.subspan(1);
        continue;
      } else {
        expanded_.push_back(words_[at++]);
      }
      expanded_ends_.resize(expanded_.size(), 0);
      expanded_ends_.push_back(at);
    }
    return expanded_ends_[lookup_.longest(expanded_).length];
  }

  void add_mention(uint32_t sentence, Span tokens) {
    const auto first_sense = static_cast<uint32_t>(found_.senses.size());
    for (const ConceptId id : senses_) found_.senses.push_back({.id = id});
    found_.mentions.push_back(
        {.sentence = sentence,
         .span = {tokens_[tokens.begin].span.begin, tokens_[tokens.end - 1].span.end},
         .tokens = tokens,
         .senses = {first_sense, static_cast<uint32_t>(found_.senses.size())}});
  }

  void mark_negated(std::span<Mention> mentions, std::span<const Token> sentence,
                    uint32_t first_token) const {
    if (mentions.empty()) return;
    const auto first_ending_after = [&](uint32_t token) {
      return std::ranges::upper_bound(mentions, token, {}, [&](const Mention& mention) {
        return mention.tokens.end - first_token;
      });
    };
    for (const Negation& negation : find_negations(sentence, lexicon_)) {
      // A cue inside a term ("migraine without aura") denies nothing, and nor does nitric oxide.
      if (sentence[negation.cue.begin].span.in(text_) == "NO" && !in_capitals_) continue;
      const auto around = first_ending_after(negation.cue.begin);
      if (around != mentions.end() && around->tokens.begin - first_token <= negation.cue.begin) {
        continue;
      }
      for (auto mention = first_ending_after(negation.scope.begin);
           mention != mentions.end() && mention->tokens.begin - first_token < negation.scope.end;
           ++mention) {
        mention->negated = true;
      }
    }
  }

  std::string_view text_;
  std::span<const Token> tokens_;
  const Lexicon& lexicon_;
  const Vocabulary& vocabulary_;
  TermReader reader_{lexicon_};
  TermLookup lookup_{vocabulary_, reader_};
  std::vector<Expansion> expansions_;  // By abbreviation.
  Mentions found_;
  uint32_t steps_ = 0;

  // The sentence and the match in hand.
  std::vector<TermWord> words_;
  bool in_capitals_ = false;
  std::vector<ShortForm> short_forms_;
  std::vector<ConceptId> senses_;
  std::vector<TermWord> expanded_;
  std::vector<uint32_t> expanded_ends_;  // By the length of a match in expanded_.
};

}  // namespace

Mentions match_concepts(const Document& document, const Vocabulary& vocabulary) {
  Matcher matcher(document.text(), document.tokens(), document.lexicon(), vocabulary);
  matcher.read_abbreviations(document);
  Uses uses = document.abbreviation_uses();
  for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
    const Span tokens = document.token_range(sentence);
    size_t count = 0;
    while (count < uses.size() && uses[count].tokens.begin < tokens.end) ++count;
    matcher.match_sentence(sentence, tokens, uses.first(count));
    uses = uses.subspan(count);
  }
  return matcher.take();
}

Mentions match_concepts(std::string_view text, std::span<const Token> tokens,
                        const Lexicon& lexicon, const Vocabulary& vocabulary) {
  Matcher matcher(text, tokens, lexicon, vocabulary);
  matcher.match_sentence(0, {0, static_cast<uint32_t>(tokens.size())}, {});
  return matcher.take();
}

}  // namespace medsum
