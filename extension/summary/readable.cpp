#include "summary/readable.h"

#include <algorithm>
#include <unordered_set>

#include "base/interrupt.h"
#include "base/strings.h"
#include "document/line_break_hyphens.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

struct Edit {
  Span span;  // Bytes of the document's text.
  std::string replacement;
};

// A piece of a sentence on one line. It keeps a space at either end that has one.
std::string unwrapped(const Document& document, uint32_t sentence, Span piece) {
  const std::string_view text = piece.in(document.text());
  if (!contains(text, "\n")) return std::string(text);
  const auto from = [&](uint32_t offset) {
    return std::ranges::lower_bound(document.tokens(sentence), offset, {},
                                    [](const Token& token) { return token.span.begin; });
  };
  return concat(character_at(text, 0).is_blank() ? " " : "",
                flow(document.text(), {from(piece.begin), from(piece.end)}),
                character_before(text, text.size()).is_blank() ? " " : "");
}

// `edits` are in order. One that overlaps an earlier one is passed over.
std::string apply(const Document& document, uint32_t sentence, std::span<const Edit> edits) {
  Span rest = document.sentence(sentence).span;
  std::string text;
  for (const Edit& edit : edits) {
    if (edit.span.begin < rest.begin) continue;
    text.append(unwrapped(document, sentence, {rest.begin, edit.span.begin}))
        .append(edit.replacement);
    rest.begin = edit.span.end;
  }
  return text.append(unwrapped(document, sentence, rest));
}

std::vector<Edit> cuts_of(std::span<const Aside> asides) {
  std::vector<Edit> edits;
  for (const Aside& aside : asides) edits.push_back({aside.span});
  return edits;
}

bool is_cut(std::span<const Aside> asides, uint32_t offset) {
  const auto next = std::ranges::upper_bound(asides, offset, {},
                                             [](const Aside& aside) { return aside.span.end; });
  return next != asides.end() && next->span.begin <= offset;
}

bool spells_out(const Document& document, uint32_t sentence, const Document::AbbreviationUse& use) {
  const Span defined = document.article().abbreviations[use.abbreviation].span;
  const Span span = document.sentence(sentence).span;
  if (!defined.empty() && span.begin <= defined.begin && defined.end <= span.end) return true;
  const Span range = document.token_range(sentence);
  const auto is_mark = [&](uint32_t token, std::string_view mark) {
    return token >= range.begin && token < range.end &&
           document.lexicon().word(document.tokens()[token]).text == mark;
  };
  if (is_mark(use.tokens.begin - 1, "(") && is_mark(use.tokens.end, ")")) return true;
  constexpr uint32_t kReach = 100;  // Tokens either side of the short form.
  const uint32_t first = std::max(range.begin + kReach, use.tokens.begin) - kReach;
  const uint32_t last = std::min(range.end, use.tokens.end + kReach);
  const std::span<const Token> around = document.tokens().subspan(first, last - first);
  const std::span<const Token> long_form = document.long_form_tokens(use.abbreviation);
  const auto same_stem = [](const Token& a, const Token& b) { return a.stem == b.stem; };
  return std::search(around.begin(), around.end(), long_form.begin(), long_form.end(), same_stem) !=
         around.end();
}

// "mice" but not "mRNA" or "p53".
void capitalize(std::string& text) {
  const auto end = std::ranges::find_if_not(text, is_lower);
  if (end == text.begin() || (end != text.end() && is_alphanumeric(*end))) return;
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
}

class SentenceWriter {
 public:
  SentenceWriter(const Document& document, const std::vector<bool>& seen_in_lower_case)
      : document_(document), seen_in_lower_case_(seen_in_lower_case) {}

  std::string write(uint32_t sentence, std::span<const Aside> asides,
                    std::span<const ShortForm> to_spell_out) const {
    std::vector<Edit> edits = cuts_of(asides);
    for (const ShortForm& use : to_spell_out) edits.push_back(spell_out(sentence, use));

    std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
    std::string text = collapse_spaces(apply(document_, sentence, edits));
    const bool new_opening =
        !edits.empty() && edits.front().span.begin == document_.sentence(sentence).span.begin;
    if (new_opening && is_upper(document_.text(sentence).front())) capitalize(text);
    return text;
  }

 private:
  std::string_view word_at(uint32_t token) const {
    return document_.lexicon().word(document_.tokens()[token]).text;
  }

  // Whether a long form's capital belongs to a name, as in "Crohn's disease" or "Chinese hamster".
  bool opens_with_name(uint32_t abbreviation) const {
    static const WordSet kAfterNames("' - disease syndrome virus lymphoma sarcoma");
    const std::span<const Token> tokens = document_.long_form_tokens(abbreviation);
    if (tokens.empty() || tokens[0].span.size() == 1) return true;
    if (seen_in_lower_case_[tokens[0].word]) return false;
    const std::string_view first = document_.lexicon().word(tokens[0]).text;
    // Where it was defined in mid-sentence, the capital is the authors' choice.
    const uint32_t defined = document_.article().abbreviations[abbreviation].span.begin;
    const auto& sentences = document_.article().sentences;
    const auto home = std::ranges::upper_bound(sentences, defined, {},
                                               [](const Sentence& s) { return s.span.end; });
    const bool opened_sentence =
        home != sentences.end() &&
        home->span.in(document_.text())
            .starts_with(document_.article().abbreviations[abbreviation].long_form);
    return !opened_sentence || tokens.size() == 1 || first.ends_with("ese") ||
           first.ends_with("an") || first.ends_with("ish") || first.ends_with("us") ||
           first.ends_with('a') || kAfterNames.contains(document_.lexicon().word(tokens[1]).text);
  }

  // Without the capital that it had only because it opened the defining sentence.
  std::string long_form(uint32_t abbreviation) const {
    std::string text = collapse_spaces(document_.article().abbreviations[abbreviation].long_form);
    if (!opens_with_name(abbreviation) && std::none_of(text.begin() + 1, text.end(), is_upper)) {
      text[0] = to_lower(text[0]);
    }
    return text;
  }

  // "long form (LF)", or "LF (long form)" where that would break the grammar, as after "an".
  Edit spell_out(uint32_t sentence, const ShortForm& use) const {
    constexpr uint32_t kReach = 60;
    const Span span{document_.tokens()[use.tokens.begin].span.begin,
                    document_.tokens()[use.tokens.end - 1].span.end};
    const std::string_view short_form = span.in(document_.text());
    std::string full = long_form(use.abbreviation);
    // "PT group", where PT is "positive training group".
    if (use.tokens.end < document_.token_range(sentence).end) {
      const std::string next = concat(' ', word_at(use.tokens.end));
      if (full.ends_with(next)) full.resize(full.size() - next.size());
    }

    const uint32_t first = document_.token_range(sentence).begin;
    int depth = 0;
    for (uint32_t at = std::max(first + kReach, use.tokens.begin) - kReach; at < use.tokens.begin;
         ++at) {
      depth = std::max(0, depth + (word_at(at) == "(") - (word_at(at) == ")"));
    }
    const std::string_view brackets = depth > 0 ? "[]" : "()";
    const std::string_view before = use.tokens.begin > first ? word_at(use.tokens.begin - 1) : "";
    const bool vowel = full.find_first_of("aeiouAEIOU") == 0;
    const bool same_number =
        short_form.ends_with('s') ==
        document_.article().abbreviations[use.abbreviation].short_form.ends_with('s');
    if (!same_number || before == (vowel ? "a" : "an")) {
      return {span, concat(short_form, ' ', brackets[0], full, brackets[1])};
    }
    return {span, concat(full, ' ', brackets[0], short_form, brackets[1])};
  }

  const Document& document_;
  const std::vector<bool>& seen_in_lower_case_;
};

}  // namespace

std::span<const Document::AbbreviationUse> abbreviation_uses_in(const Document& document,
                                                                uint32_t sentence) {
  const auto from = [&](uint32_t token) {
    return std::ranges::lower_bound(document.abbreviation_uses(), token, {},
                                    [](const auto& use) { return use.tokens.begin; });
  };
  const Span range = document.token_range(sentence);
  return {from(range.begin), from(range.end)};
}

ReadableSize readable_size(const Document& document, uint32_t sentence,
                           std::span<const Aside> asides) {
  ReadableSize size{asides.empty() ? document.word_count(sentence)
                                   : count_words(apply(document, sentence, cuts_of(asides)))};
  std::unordered_set<uint32_t> seen;
  for (const Document::AbbreviationUse& use : abbreviation_uses_in(document, sentence)) {
    if (is_cut(asides, document.tokens()[use.tokens.begin].span.begin)) continue;
    if (!seen.insert(use.abbreviation).second) continue;
    const std::string& long_form = document.article().abbreviations[use.abbreviation].long_form;
    size.short_forms.push_back({use.tokens, use.abbreviation,
                                spells_out(document, sentence, use) ? 0 : count_words(long_form)});
  }
  return size;
}

ReadableWriter::ReadableWriter(const Document& document)
    : document_(document),
      asides_(document),
      seen_in_lower_case_(document.lexicon().words().size()) {
  for (const Token& token : document.tokens()) {
    if (is_lower(document.text()[token.span.begin])) seen_in_lower_case_[token.word] = true;
  }
}

std::vector<std::string> ReadableWriter::write(std::span<const uint32_t> sentences,
                                               uint32_t word_limit) const {
  std::vector<std::vector<Aside>> asides;
  std::vector<ReadableSize> sizes;
  int64_t spare_words = word_limit;
  for (const uint32_t sentence : sentences) {
    check_interrupt();
    asides.push_back(asides_.find(sentence));
    sizes.push_back(readable_size(document_, sentence, asides.back()));
    spare_words -= sizes.back().words;
  }

  const SentenceWriter writer(document_, seen_in_lower_case_);
  std::vector<bool> known(document_.article().abbreviations.size());
  std::vector<std::string> texts;
  for (size_t index = 0; index < sentences.size(); ++index) {
    std::vector<ShortForm> to_spell_out;
    for (const ShortForm& use : sizes[index].short_forms) {
      if (known[use.abbreviation]) continue;
      known[use.abbreviation] = true;
      if (use.added_words == 0 || use.added_words > spare_words) continue;
      spare_words -= use.added_words;
      to_spell_out.push_back(use);
    }
    texts.push_back(writer.write(sentences[index], asides[index], to_spell_out));
  }
  return texts;
}

bool has_closing_stop(std::string_view sentence) {
  size_t end = sentence.size();
  for (Character last; (last = character_before(sentence, end)).size > 0; end -= last.size) {
    const char mark = last.ascii();
    if (mark != '"' && mark != '\'' && mark != ')')
      return mark == '.' || mark == '?' || mark == '!';
  }
  return false;
}

std::string join_sentences(std::span<const std::string> sentences) {
  std::string text;
  for (const std::string& sentence : sentences) {
    if (!text.empty()) text += has_closing_stop(text) ? ' ' : '\n';
    text += sentence;
  }
  return text;
}

}  // namespace medsum
