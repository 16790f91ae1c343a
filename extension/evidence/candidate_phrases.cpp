#include "evidence/candidate_phrases.h"

#include <algorithm>
#include <map>

#include "base/interrupt.h"
#include "embedded/phrase_words_txt.h"
#include "evidence/phrase_finder.h"
#include "evidence/word_lists.h"

namespace medsum {
namespace {

constexpr size_t kInterruptInterval = 1 << 14;

// Whether a listed word is a stop word; the others only end noun phrases.
const tsl::robin_map<Hash, bool>& listed_words() {
  static const auto words = [] {
    tsl::robin_map<Hash, bool> listed;
    for_each_list_entry(embedded::phrase_words_txt(), [&](auto list, std::string_view word) {
      listed[hash_bytes(word)] = list == "stop";
    });
    return listed;
  }();
  return words;
}

bool looks_inflected(std::string_view word) {
  return word.size() > 4 && ((word.ends_with("ed") && !word.ends_with("eed")) ||
                             (word.ends_with("ly") && !word.ends_with("aly") && word != "family"));
}

}  // namespace

class CandidatePhrases::Counter {
 public:
  explicit Counter(CandidatePhrases& phrases) : phrases_(phrases) {
    constexpr size_t kMostReserved = 1 << 19;  // Longer texts repeat most of their phrases.
    index_.reserve(std::min(phrases.compounds_.size() / 2, kMostReserved));
    phrases.candidates_.reserve(phrases.compounds_.size() / 2);
    phrases.occurrences_.reserve(phrases.compounds_.size());
  }

  void add(Hash key, uint32_t first_compound, uint32_t words) {
    std::vector<CandidatePhrase>& candidates = phrases_.candidates_;
    const auto [entry, is_new] = index_.try_emplace(key, candidates.size());
    if (is_new) {
      const double distance = first_compound / static_cast<double>(phrases_.compounds_.size());
      candidates.push_back({.key = key, .words = words, .distance = distance});
    }
    ++candidates[entry->second].occurrences;
    phrases_.occurrences_.push_back({entry->second, first_compound, words});
  }

 private:
  CandidatePhrases& phrases_;
  tsl::robin_map<Hash, uint32_t> index_;
};

CandidatePhrases::CandidatePhrases(const Document& document, const KeyphraseSettings& settings)
    : document_(document) {
  const std::vector<Role> roles = word_roles();
  compounds_.reserve(document.tokens().size() + document.sentence_count());
  add_compounds(document.title_tokens(), roles, true);
  InterruptTicker tick;
  for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
    tick();
    add_compounds(document.tokens(sentence), roles, false);
  }
  Counter counter(*this);
  if (settings.extractor == Extractor::NounPhrases) {
    count_noun_phrases(counter, settings.max_words);
  } else {
    count_ngrams(counter, settings);
  }
  const double words = std::max(document.word_count(), 1U);
  for (CandidatePhrase& candidate : candidates_)
    candidate.frequency = candidate.occurrences / words;
}

std::vector<CandidatePhrases::Role> CandidatePhrases::word_roles() const {
  const auto& listed = listed_words();
  std::vector<Role> roles;
  roles.reserve(document_.lexicon().words().size());
  for (const Word& word : document_.lexicon().words()) {
    const auto entry = listed.find(word.hash);
    const bool is_listed = entry != listed.end();
    if (word.kind == WordKind::Punctuation) {
      roles.push_back(Role::Break);
    } else if (word.kind == WordKind::Number || word.is_stop || (is_listed && entry->second)) {
      roles.push_back(Role::Inner);
    } else {
      roles.push_back(is_listed || looks_inflected(word.text) ? Role::NotNoun : Role::Content);
    }
  }
  return roles;
}

// A compound has the highest role of its parts. A break ends the sentence.
void CandidatePhrases::add_compounds(std::span<const Token> tokens, std::span<const Role> roles,
                                     bool in_title) {
  const auto joins_next = [&](size_t last) {
    return last + 2 < tokens.size() && tokens[last].span.end == tokens[last + 1].span.begin &&
           tokens[last + 1].span.end == tokens[last + 2].span.begin &&
           roles[tokens[last + 2].word] != Role::Break &&
           is_joiner(document_.lexicon().word(tokens[last + 1]));
  };
  for (size_t first = 0; first < tokens.size();) {
    Role role = roles[tokens[first].word];
    size_t last = first;
    for (; role != Role::Break && joins_next(last); last += 2) {
      role = std::max(role, roles[tokens[last + 2].word]);
    }
    compounds_.push_back({tokens.subspan(first, last + 1 - first), role, in_title});
    first = last + 1;
  }
  compounds_.emplace_back();
}

Hash CandidatePhrases::extend(Hash key, const Compound& compound) const {
  for (size_t part = 0; part < compound.tokens.size(); part += 2) {
    key = extend_key(key, document_.lexicon().stem(compound.tokens[part]).hash);
  }
  return key;
}

// KEA's candidates: no punctuation inside, and no stop word at either end.
void CandidatePhrases::count_ngrams(Counter& counter, const KeyphraseSettings& settings) const {
  std::vector<uint32_t> stem_counts(document_.lexicon().stems().size());
  for (const Token& token : document_.title_tokens()) ++stem_counts[token.stem];
  for (const Token& token : document_.tokens()) ++stem_counts[token.stem];

  for (uint32_t first = 0; first < compounds_.size(); ++first) {
    if (first % kInterruptInterval == 0) check_interrupt();
    if (compounds_[first].role <= Role::Inner) continue;
    Hash key = kEmptyPhrase;
    for (uint32_t words = 1; words <= settings.max_words; ++words) {
      const Compound& last = compounds_[first + words - 1];
      if (last.role == Role::Break || stem_counts[last.tokens[0].stem] < settings.min_occurrences) {
        break;
      }
      key = extend(key, last);
      if (last.role != Role::Inner) counter.add(key, first, words);
    }
  }
}

// A noun phrase is a whole run of nouns and adjectives; of a long one, the end, where its head is.
void CandidatePhrases::count_noun_phrases(Counter& counter, uint32_t max_words) const {
  uint32_t run = 0;
  for (uint32_t end = 0; end < compounds_.size(); ++end) {
    if (end % kInterruptInterval == 0) check_interrupt();
    if (compounds_[end].role == Role::Content) {
      run = std::min(run + 1, max_words);
    } else if (run > 0) {
      Hash key = kEmptyPhrase;
      for (uint32_t index = end - run; index < end; ++index) key = extend(key, compounds_[index]);
      counter.add(key, end - run, run);
      run = 0;
    }
  }
}

std::string CandidatePhrases::spelling(const Occurrence& occurrence) const {
  std::string phrase;
  for (const Compound& compound :
       std::span(compounds_).subspan(occurrence.first_compound, occurrence.words)) {
    const Span span{compound.tokens.front().span.begin, compound.tokens.back().span.end};
    if (!phrase.empty()) phrase += ' ';
    phrase +=
        span.in(compound.in_title ? std::string_view(document_.article().title) : document_.text());
  }
  return phrase;
}

std::vector<std::string> CandidatePhrases::spellings(std::span<const uint32_t> chosen) const {
  std::vector<uint32_t> place(candidates_.size(), chosen.size());
  for (uint32_t index = 0; index < chosen.size(); ++index) place[chosen[index]] = index;
  std::vector<std::map<std::string, uint32_t>> counts(chosen.size());
  InterruptTicker tick;
  for (const Occurrence& occurrence : occurrences_) {
    tick();
    const uint32_t index = place[occurrence.candidate];
    if (index < chosen.size()) ++counts[index][spelling(occurrence)];
  }
  std::vector<std::string> commonest;
  commonest.reserve(chosen.size());
  for (const auto& spellings : counts) {
    // From the back, so that lower case wins a tie.
    const auto by_count = [](const auto& a, const auto& b) { return a.second < b.second; };
    commonest.push_back(std::max_element(spellings.rbegin(), spellings.rend(), by_count)->first);
  }
  return commonest;
}

}  // namespace medsum
