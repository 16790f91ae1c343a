#include "evidence/statement.h"

#include <algorithm>

#include "base/interrupt.h"
#include "evidence/clause_parser.h"
#include "evidence/repeats.h"
#include "vocabulary/matcher.h"

namespace medsum {
namespace {

void add_ancestors(const Vocabulary& vocabulary, Span senses, std::vector<uint32_t>& concepts) {
  constexpr size_t kMostAncestors = 96;
  for (size_t next = senses.begin; next < concepts.size(); ++next) {
    for (const ConceptId parent : vocabulary.parents(concepts[next])) {
      if (concepts.size() - senses.end == kMostAncestors) return;
      if (std::find(concepts.begin() + senses.begin, concepts.end(), parent) == concepts.end()) {
        concepts.push_back(parent);
      }
    }
  }
}

void add_mention(const Mention& mention, const Mentions& all, const Vocabulary& vocabulary,
                 StatementTerms& statement) {
  constexpr size_t kMostSenses = 4;
  const auto inside = [&](const Term& term) {
    return !term.implied && term.token >= mention.tokens.begin && term.token < mention.tokens.end;
  };
  const std::vector<Term>& terms = statement.terms;
  const auto first = std::ranges::find_if(terms, inside);
  const auto last = std::find_if_not(first, terms.end(), inside);
  if (std::none_of(first, last, [](const Term& term) { return term.is_entity(); })) return;

  std::vector<uint32_t>& concepts = statement.concepts;
  const auto size = [&] { return static_cast<uint32_t>(concepts.size()); };
  const std::span<const Sense> found = all.senses_of(mention);
  Span senses{size(), size()};
  for (const Sense& sense : found.first(std::min(found.size(), kMostSenses))) {
    concepts.push_back(sense.id);
  }
  senses.end = size();
  add_ancestors(vocabulary, senses, concepts);
  statement.mentions.push_back({.terms = {static_cast<uint32_t>(first - terms.begin()),
                                          static_cast<uint32_t>(last - terms.begin())},
                                .senses = senses,
                                .ancestors = {senses.end, size()}});
}

// Loose sentences share one lexicon per thread, so that a word is looked up once.
struct LooseReader {
  static constexpr size_t kMostWords = 1 << 16;
  Lexicon lexicon;
  LexemeReader reader{lexicon};
  std::vector<Token> tokens;
  Lexemes lexemes;
};

// Spells out abbreviations, except where the text defines them.
void read_sentence(const Document& document, uint32_t sentence, LexemeReader& reader,
                   Lexemes& lexemes) {
  const Span range = document.token_range(sentence);
  const auto& uses = document.abbreviation_uses();
  auto use = std::ranges::lower_bound(uses, range.begin, {},
                                      [](const auto& found) { return found.tokens.begin; });
  uint32_t next = range.begin;
  const auto read_until = [&](uint32_t end) {
    reader.read(document.text(), document.tokens().subspan(next, end - next), next, lexemes);
  };
  for (; use != uses.end() && use->tokens.end <= range.end; ++use) {
    const Abbreviation& abbreviation = document.article().abbreviations[use->abbreviation];
    constexpr size_t kLongestLongForm = 32;  // Tokens.
    if (use->tokens.begin < next ||
        document.long_form_tokens(use->abbreviation).size() > kLongestLongForm ||
        lexemes.size() > kMaxStatementTokens ||
        document.tokens()[use->tokens.begin].span.begin == abbreviation.span.begin) {
      continue;
    }
    read_until(use->tokens.begin);
    const size_t first = lexemes.size();
    reader.read(abbreviation.long_form, document.long_form_tokens(use->abbreviation), 0, lexemes);
    for (Lexeme& lexeme : std::span(lexemes).subspan(first)) lexeme.token = use->tokens.begin;
    next = use->tokens.end;
  }
  read_until(range.end);
}

}  // namespace

Statement read_statement(std::string_view text, const Vocabulary* vocabulary, Origin origin) {
  thread_local std::unique_ptr<LooseReader> loose;
  if (!loose || loose->lexicon.words().size() > LooseReader::kMostWords) {
    loose = std::make_unique<LooseReader>();
  }
  auto& [lexicon, reader, tokens, lexemes] = *loose;
  tokens.clear();
  lexicon.tokenize(text, {0, static_cast<uint32_t>(text.size())}, tokens);
  auto statement = std::make_shared<StatementTerms>();
  statement->wording = wording_of(tokens, lexicon);
  if (tokens.size() > kMaxStatementTokens) return statement;

  lexemes.clear();
  reader.read(text, tokens, 0, lexemes);
  parse_clauses(lexemes, *statement);
  statement->clinical |= origin == Origin::Article;
  if (vocabulary != nullptr) {
    // The matcher's cost grows with its lexicon, so it gets a small one.
    thread_local Lexicon own;
    own.clear();
    const Mentions found = match_concepts(text, own.tokenize(text), own, *vocabulary);
    for (const Mention& mention : found.mentions)
      add_mention(mention, found, *vocabulary, *statement);
  }
  return statement;
}

std::vector<Statement> read_statements(const Document& document,
                                       std::span<const uint32_t> sentences,
                                       const Vocabulary* vocabulary) {
  const Mentions found = vocabulary != nullptr ? match_concepts(document, *vocabulary) : Mentions();
  LexemeReader reader(document.lexicon());
  Lexemes lexemes;
  std::vector<Statement> statements;
  statements.reserve(sentences.size());
  for (const uint32_t sentence : sentences) {
    if (statements.size() % 256 == 0) check_interrupt();
    auto statement = std::make_shared<StatementTerms>();
    statements.push_back(statement);
    statement->wording = wording_of(document.tokens(sentence), document.lexicon());
    statement->clinical = statement->from_article = true;
    if (document.tokens(sentence).size() > kMaxStatementTokens) continue;

    lexemes.clear();
    read_sentence(document, sentence, reader, lexemes);
    parse_clauses(lexemes, *statement);
    auto mention = std::ranges::lower_bound(found.mentions, sentence, {}, &Mention::sentence);
    for (; mention != found.mentions.end() && mention->sentence == sentence; ++mention) {
      add_mention(*mention, found, *vocabulary, *statement);
    }
  }
  return statements;
}

}  // namespace medsum
