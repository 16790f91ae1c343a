// An article with its tokens: what every method reads. Immutable, so threads may share it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/article.h"
#include "document/headings.h"
#include "text/positions.h"
#include "text/tokens.h"

namespace medsum {

class Document {
 public:
  explicit Document(Article article);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const Article& article() const { return article_; }
  std::string_view text() const { return article_.text; }
  const Positions& positions() const { return positions_; }
  const Lexicon& lexicon() const { return lexicon_; }

  // Sentences are addressed by index, from 0; SQL sees sentence(index).number.
  uint32_t sentence_count() const { return static_cast<uint32_t>(article_.sentences.size()); }
  const Sentence& sentence(uint32_t index) const { return article_.sentences[index]; }
  std::string_view text(uint32_t index) const { return sentence(index).span.in(text()); }
  // For reading: on one line, with single spaces, and with words split over two lines rejoined.
  std::string flowed_text(uint32_t index) const;
  std::string_view section(uint32_t index) const {
    return article_.sections[sentence(index).section];
  }
  SectionRole role(uint32_t index) const { return roles_[sentence(index).section]; }
  // Words as a reader counts them, between spaces: the unit of summary lengths.
  uint32_t word_count(uint32_t index) const { return word_counts_[index]; }
  uint32_t word_count() const { return total_words_; }

  // All sentences' tokens, in order.
  std::span<const Token> tokens() const { return tokens_; }
  Span token_range(uint32_t index) const { return {first_token_[index], first_token_[index + 1]}; }
  std::span<const Token> tokens(uint32_t index) const {
    return tokens().subspan(first_token_[index], token_range(index).size());
  }
  // These share the lexicon; their spans refer to the title and to the abbreviation's forms.
  std::span<const Token> title_tokens() const { return title_tokens_; }
  std::span<const Token> short_form_tokens(size_t abbreviation) const {
    return short_forms_[abbreviation];
  }
  std::span<const Token> long_form_tokens(size_t abbreviation) const {
    return long_forms_[abbreviation];
  }

  struct AbbreviationUse {
    Span tokens;                // A range of tokens().
    uint32_t abbreviation = 0;  // Index into article().abbreviations.
  };
  // Every occurrence of a short form, singular or plural, in order.
  const std::vector<AbbreviationUse>& abbreviation_uses() const { return abbreviation_uses_; }

 private:
  void tokenize_sentences();
  void assign_roles();
  void find_abbreviation_uses();

  Article article_;
  Positions positions_;
  Lexicon lexicon_;
  std::vector<Token> tokens_;
  std::vector<uint32_t> first_token_;  // One per sentence, and the end.
  std::vector<uint32_t> word_counts_;
  uint32_t total_words_ = 0;
  std::vector<SectionRole> roles_;
  std::vector<Token> title_tokens_;
  std::vector<std::vector<Token>> short_forms_;
  std::vector<std::vector<Token>> long_forms_;
  std::vector<AbbreviationUse> abbreviation_uses_;
};

}  // namespace medsum
