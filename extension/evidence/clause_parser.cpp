#include "evidence/clause_parser.h"

#include <algorithm>
#include <utility>

#include "evidence/findings.h"
#include "evidence/lookaround.h"
#include "evidence/quantities.h"

namespace medsum {
namespace {

constexpr Key kDirection = 2;
constexpr Key kComparison = 3;
constexpr Key kDegree = 4;

class ClauseParser : Lookaround {
 public:
  ClauseParser(const Lexemes& lexemes, StatementTerms& statement)
      : Lookaround(lexemes), statement_(statement) {}

  void parse() {
    statement_.terms.reserve(lexemes_.size() * 3 / 4);
    statement_.clauses.reserve(4);
    statement_.clauses.emplace_back();
    while (at_ < lexemes_.size()) {
      const Part part = lexemes_[at_].part;
      if (is_predicate(at_)) start_predicate();
      if (is_term(part)) {
        read_term();
      } else {
        is_separator(part) ? read_separator() : read_function_word();
        ++at_;
      }
    }
    close_clause();
  }

 private:
  // What holds until the next comma, conjunction or verb.
  struct Phrase {
    Key marker = 0;
    bool agent = false;
    bool baseline = false;
    bool baseline_named = false;
    bool negated = false;
    bool excepted = false;
    bool aside = false;
  };
  struct ClauseState {
    bool has_predicate = false;
    bool relative = false;  // Inside "who did not smoke", before its verb.
    bool in_negation = false;
    bool pending_negation = false;  // For the next finding.
    bool in_hedge = false;
    bool significant = false;
    Span subject;
  };

  Clause& clause() { return statement_.clauses.back(); }
  uint32_t term_count() const { return static_cast<uint32_t>(statement_.terms.size()); }

  void start_predicate() {
    const Part before = part_before(at_);
    if (before == Part::Be || before == Part::Auxiliary || depth_ > 0) return;
    if (state_.relative) {
      state_.relative = false;
      in_relative_ = true;
      return;
    }
    if (!state_.has_predicate) take_subject();
    state_.has_predicate = true;
    in_relative_ = false;
    phrase_ = {};
  }

  // A clause that has no subject repeats the last one, so that each can be compared alone.
  void take_subject() {
    state_.subject = {clause().terms.begin, term_count()};
    if (!state_.subject.empty() || last_subject_.size() > kLongestSharedSubject) return;
    for (uint32_t index = last_subject_.begin; index < last_subject_.end; ++index) {
      Term term = statement_.terms[index];
      if (term.part == Part::Direction) continue;
      term.implied = true;
      term.clause = static_cast<Index>(statement_.clauses.size() - 1);
      term.segment = segment_;
      term.theme_of = kNone;
      statement_.terms.push_back(term);
    }
    state_.subject.end = term_count();
  }

  void close_clause() {
    Clause& closed = clause();
    closed.terms.end = term_count();
    closed.hedges |= sentence_hedges_;
    closed.negated = state_.pending_negation;
    settle_findings(statement_, state_.significant);
  }

  void start_clause(uint8_t hedges = 0) {
    if (clause().terms.begin < term_count()) {
      close_clause();
      if (!state_.subject.empty()) last_subject_ = state_.subject;
      statement_.clauses.push_back({.terms = {term_count(), term_count()}});
      state_ = {};
    }
    clause().hedges |= hedges;
    state_.in_hedge = clause().hedges != 0;
    in_relative_ = false;
    phrase_ = {};
  }

  void read_separator() {
    const Part part = lexemes_[at_].part;
    if (part == Part::Open || part == Part::Close) return read_bracket(part == Part::Open);
    if (part != Part::Relative) ++segment_;
    if (part <= Part::Comma) {
      read_conjunction(part);
    } else if (part == Part::Relative) {
      read_relative();
    } else if (part == Part::Contrast) {
      read_contrast();
    } else if (depth_ == 0 && !ends_abbreviation()) {
      start_clause();
      sentence_hedges_ = 0;
    }
    listed_ = part <= Part::Comma && (listed_ || link_ == 0);
    add_link();
  }

  // The full stop of "S. aureus".
  bool ends_abbreviation() const {
    return at_ > 0 && lexemes_[at_ - 1].initial != 0 && lexemes_[at_ - 1].opening[0] != 0 &&
           lexemes_[at_ - 1].opening[1] == 0 && part_at(at_ + 1) == Part::Content;
  }

  void read_bracket(bool opens) {
    if (opens && depth_++ == 0) {
      outside_ = phrase_;
      phrase_.baseline = phrase_.baseline && part_at(at_ + 1) != Part::Number;
    } else if (!opens && depth_ > 0 && --depth_ == 0) {
      phrase_ = outside_;
    }
    add_link();
  }

  void read_conjunction(Part part) {
    if (depth_ == 0 && state_.has_predicate && part != Part::Or && clause_follows(at_ + 1)) {
      // Without a subject of its own, it is the second half of one predicate.
      const bool shares_verb = part_at(at_ + 1) == Part::Direction;
      const bool associative = clause().associative && shares_verb;
      start_clause(clause().hedges & (shares_verb ? 0xFF : hedge::kInquiry));
      clause().associative = associative;
    } else if (part == Part::Comma) {
      phrase_ = {.aside = phrase_.aside && continues_list(at_ + 1)};
      in_relative_ = false;
    } else if (part == Part::Or && state_.in_negation && part_at(at_ + 1) == Part::Direction) {
      state_.pending_negation = true;
    }
  }

  void read_relative() {
    const bool after_comma = at_ > 0 && part_at(at_ - 1) == Part::Comma;
    const bool reports =
        at_ > 0 && (part_at(at_ - 1) == Part::Hedge || lexemes_[at_ - 1].has(trait::kVerb) ||
                    !is_verb_ahead(at_ + 1));
    if (reports && clause().has_finding && state_.has_predicate && !clause().associative) {
      start_clause(clause().hedges);
    } else if (reports) {
      // "We found that…": the sentence proper starts here, under the same hedge and negation.
      state_.has_predicate = false;
      phrase_ = {};
      for (Term& term : std::span(statement_.terms).subspan(clause().terms.begin)) {
        term.after_predicate = false;
      }
    } else if (after_comma && state_.has_predicate) {
      uint32_t first = term_count();
      while (first > clause().terms.begin && statement_.terms[--first].joined) {
      }
      state_.subject = {first, term_count()};
      start_clause();
    } else {
      state_.relative = true;
    }
  }

  void read_contrast() {
    if (part_at(at_ + 1) == Part::Not && !is_verb_ahead(at_ + 2) &&
        lexemes_[at_ + 1].has(trait::kBare) && part_at(at_ + 2) != Part::Significant) {
      phrase_ = {.excepted = true};
      ++at_;
    } else if (depth_ == 0 && state_.has_predicate) {
      const bool associative = clause().associative && part_at(at_ + 1) == Part::Direction;
      start_clause();
      clause().associative = associative;
      if (part_at(at_ + 1) == Part::Direction) start_predicate();
    }
  }

  void read_function_word() {
    const Lexeme& lexeme = lexemes_[at_];
    if (is_preposition(lexeme.part)) return read_preposition(lexeme);
    if (lexeme.part >= Part::Not && lexeme.part <= Part::Un) return read_negation(lexeme.part);
    if (lexeme.part == Part::Hedge) {
      if (depth_ > 0) return;
      clause().hedges |= lexeme.detail;
      sentence_hedges_ |= lexeme.detail & hedge::kCondition;
      state_.in_hedge = true;
    } else if (lexeme.part == Part::Bound) {
      if (part_at(at_ + 1) != Part::Number) return read_preposition(lexeme);
      bound_ = lexeme.detail;
    } else if (lexeme.part == Part::Be || lexeme.part == Part::Auxiliary ||
               lexeme.part == Part::Slash) {
      add_link();
    }
  }

  void read_preposition(const Lexeme& lexeme) {
    add_link();
    listed_ = false;
    if (lexeme.part == Part::Of) return;
    if (lexeme.part == Part::Baseline) {
      phrase_ = {.marker = kComparison, .baseline = true};
      ++segment_;
      return;
    }
    // "no effect on pain or on sleep"
    const Part before = part_at(at_ - 1);
    if ((before == Part::And || before == Part::Or) && phrase_.marker == 0 &&
        lexeme.has(trait::kNoun))
      return;
    phrase_.aside |= lexeme.has(trait::kSetsAside);
    if (phrase_.baseline_named && lexeme.has(trait::kInfinitive)) {
      phrase_ = {};  // "more likely than men to…"
      return;
    }
    if (phrase_.baseline_named) phrase_.baseline = false;
    phrase_.marker = lexeme.key;
    phrase_.agent = lexeme.part == Part::By && part_at(at_ + 1) != Part::Number;
    phrase_.negated &= in_relative_;
    if (lexeme.has(trait::kTemporal)) {
      // "After treatment" adds little to "with treatment", but "before" does.
      add_term(lexeme).part = lexeme.has(trait::kOpposed) ? Part::Light : Part::Content;
    }
  }

  void read_negation(Part part) {
    const Part before = part_before(at_);
    if ((part == Part::Un && before != Part::Be) ||
        (part == Part::Without && part_at(at_ + 1) == Part::Hyphen)) {
      negate_next_ = true;  // "untreated", "non-small cell"
    } else if (part == Part::Without || in_relative_ || state_.relative || depth_ > 0 ||
               (part == Part::No && is_preposition(before)) || negates_participle()) {
      phrase_.negated = true;
      if (part == Part::Without) read_without();
    } else if (state_.in_negation && lexemes_[at_].has(trait::kSymmetric)) {
      state_.pending_negation |= part_at(at_ + 1) == Part::Direction;
      listed_ = true;
    } else {
      state_.pending_negation = !state_.pending_negation;
      state_.in_negation = true;
    }
  }

  // "patients not receiving aspirin"
  bool negates_participle() const {
    return lexemes_[at_].has(trait::kBare) && is_term(part_before(at_)) &&
           at_ + 1 < lexemes_.size() && lexemes_[at_ + 1].has(trait::kPast | trait::kGerund);
  }

  // "without increasing bleeding" is a clause of its own: it did not increase bleeding.
  void read_without() {
    size_t next = index_after(at_);
    if (part_at(next) == Part::Determiner) next = index_after(next);
    if (part_at(next) != Part::Direction || !state_.has_predicate || depth_ > 0) return;
    start_clause();
    take_subject();
    state_.has_predicate = state_.in_negation = state_.pending_negation = true;
  }

  void add_link() { link_ = static_cast<Key>(hash_pair(link_, lexemes_[at_].key)) | 1; }

  void read_term() {
    const Lexeme& lexeme = lexemes_[at_];
    if (lexeme.part == Part::Significant) {
      state_.significant = true;
      clause().significant |= !state_.in_negation && !phrase_.negated;
      ++at_;
      return;
    }
    if (starts_bound()) {
      bound_ = lexeme.detail == effect::kUp ? bound::kAbove : bound::kBelow;
      at_ += 2;
      return;
    }
    Term& term = add_term(lexeme);
    if (lexeme.part == Part::Number) return read_number(term);
    if (lexeme.part == Part::Direction) read_direction(term);
    if (lexeme.part == Part::Unit) {
      term.key = static_cast<Key>(hash_pair(term.key, static_cast<Hash>(term.value * 1e12)));
      term.weight = 1;
    }
    term.passive = lexeme.has(trait::kPast) && part_at(index_after(at_)) == Part::By;
    phrase_.baseline_named |= phrase_.baseline && term.is_entity();
    ++at_;
  }

  // "more than 100"
  bool starts_bound() const {
    return is_comparative(lexemes_[at_]) && part_at(at_ + 1) == Part::Baseline &&
           part_at(at_ + 2) == Part::Number;
  }

  Term& add_term(const Lexeme& lexeme) {
    const bool opens_clause = clause().terms.begin == term_count();
    Term& term = statement_.terms.emplace_back();
    static_cast<Lexeme&>(term) = lexeme;

    term.clause = static_cast<Index>(statement_.clauses.size() - 1);
    term.segment = segment_;
    term.marker = phrase_.marker;
    term.link = std::exchange(link_, 0);
    term.joined = term.link == 0 && !opens_clause;
    term.listed = std::exchange(listed_, false);
    term.after_predicate = state_.has_predicate;
    term.agent = phrase_.agent;
    term.baseline = phrase_.baseline;
    term.negated = phrase_.negated != std::exchange(negate_next_, false);
    term.excepted = phrase_.excepted;
    term.aside = phrase_.aside;
    term.in_negation = state_.in_negation;
    term.in_hedge = state_.in_hedge;
    return term;
  }

  void read_number(Term& term) {
    term.detail = std::exchange(bound_, 0);
    at_ = read_quantity(lexemes_, at_, term);
    term.key = quantity_keys(term)[1];
    Term* name = term_count() > 1 ? &term - 1 : nullptr;
    if (name == nullptr || name->opening[0] != 'p' || name->opening[1] != 0) return;
    constexpr double kAlpha = 0.05;
    name->part = Part::Light;
    clause().has_small_p |= (term.detail & bound::kAbove) == 0 &&
                            (term.value < kAlpha || (term.detail != 0 && term.value == kAlpha));
  }

  void read_direction(Term& term) {
    // "high-dose" names a thing, and so does the "induced" of "drug-induced".
    const bool compound = part_at(at_ + 1) == Part::Hyphen ||
                          (at_ > 0 && part_at(at_ - 1) == Part::Hyphen) || names_dose();
    if (compound) {
      const bool falls = term.detail == effect::kDown || term.detail == effect::kWorse;
      term.part = term.has(trait::kLink) ? Part::Light : Part::Content;
      term.key = kDegree;
      term.traits = falls ? uint32_t{trait::kOpposed} : 0;
      term.weight = 2;
      return;
    }
    term.key = kDirection;
    const size_t next = index_after(at_);
    const Surroundings around{
        .before = part_before(at_),
        .after = part_at(next) == Part::Preposition && lexemes_[next].has(trait::kTemporal)
                     ? Part::Comma
                     : part_at(next),
        .is_predicate = is_predicate(at_),
        .is_noun_with_theme = is_noun_with_theme(at_),
        .negated = std::exchange(state_.pending_negation, false) != term.negated};
    term.negated = false;
    const bool claims_next = add_finding(statement_, around);
    if (claims_next) {
      // The "in" of "a fall in mortality" marks the theme, not a circumstance.
      at_ = next;
      add_link();
    }
    if (claims_next || statement_.findings.back().forward) {
      phrase_ = {.baseline = phrase_.baseline, .excepted = phrase_.excepted};
    }
    if (term.has(trait::kCompares)) {
      phrase_ = {.marker = kComparison, .baseline = true};
    }
  }

  bool names_dose() const {
    return at_ + 1 < lexemes_.size() && lexemes_[at_ + 1].has(trait::kGraded) &&
           !lexemes_[at_].has(trait::kVerb);
  }

  static constexpr uint32_t kLongestSharedSubject = 16;

  StatementTerms& statement_;
  size_t at_ = 0;
  Phrase phrase_;
  Phrase outside_;  // Of the brackets.
  ClauseState state_;
  Span last_subject_;
  Index segment_ = 0;
  int depth_ = 0;
  Key link_ = 0;
  uint8_t bound_ = 0;
  uint8_t sentence_hedges_ = 0;
  bool listed_ = false;
  bool negate_next_ = false;
  bool in_relative_ = false;  // After a relative clause's verb.
};

}  // namespace

void parse_clauses(const Lexemes& lexemes, StatementTerms& statement) {
  ClauseParser(lexemes, statement).parse();
  statement.keys.reserve(statement.terms.size());
  for (const Term& term : statement.terms) {
    statement.keys.push_back(term.key);
    for (const Key key : {term.key, term.broader[0], term.broader[1]})
      statement.offered.set(key % statement.offered.size());
    statement.clinical |= term.has(trait::kClinical);
  }
}

}  // namespace medsum
