#include "summary/learned/flaws.h"

#include <algorithm>
#include <bitset>
#include <string>

#include "base/strings.h"
#include "summary/readable.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum::learned {
namespace {

// Words, and pairs of words, separated by bars.
class Cues {
 public:
  explicit Cues(std::string_view cues) {
    for (const std::string_view cue : split(cues, '|')) {
      const size_t space = cue.find(' ');
      const Hash first = hash_bytes(cue.substr(0, space));
      first_words_.set(first % first_words_.size());
      hashes_.push_back(space == std::string_view::npos
                            ? first
                            : hash_pair(first, hash_bytes(cue.substr(space + 1))));
    }
    std::ranges::sort(hashes_);
  }

  bool start_at(const Phrases& phrases, std::span<const Term> terms, size_t at) const {
    if (at >= terms.size()) return false;
    const Hash word = phrases.word(terms[at]).hash;
    if (!first_words_[word % first_words_.size()]) return false;
    return has(word) ||
           (at + 1 < terms.size() && has(hash_pair(word, phrases.word(terms[at + 1]).hash)));
  }

  bool occur_in(const Phrases& phrases, uint32_t sentence) const {
    const std::span<const Term> terms = phrases.terms(sentence);
    for (size_t at = 0; at < terms.size(); ++at) {
      if (start_at(phrases, terms, at)) return true;
    }
    return false;
  }

 private:
  bool has(Hash hash) const { return std::ranges::binary_search(hashes_, hash); }
  std::vector<Hash> hashes_;
  std::bitset<4096> first_words_;  // Rules out most words at once.
};

bool is_boilerplate(const Phrases& phrases, uint32_t sentence) {
  static const Cues kAlways(
      "ethics committee|ethics committees|ethical committee|ethical approval|ethics approval|"
      "ethics board|review board|review boards|of helsinki|helsinki declaration|written informed|"
      "written consent|use committee|spss|stata|graphpad|sas institute|sas version|r version|"
      "software version|considered significant|considered statistically|significance level|"
      "competing interests|competing interest|no conflict|no conflicts|authors declare|"
      "authors thank|we thank|funded by|grant number|creative commons|rights reserved|copyright|"
      "http|https|www|doi|is organized|is organised|next section|following section|"
      "following sections|this section|to editor|dear editor|dear sir|reasonable request|"
      "supplementary material|final manuscript|consent was|gave consent|provided informed|"
      "gave informed|signed informed|a grant|grants from|financial support|financially "
      "supported|clinicaltrials|trial registration");
  return kAlways.occur_in(phrases, sentence);
}

bool is_outlook(const Phrases& phrases, uint32_t sentence) {
  static const Cues kCues(
      "our knowledge|first study|first report|further studies|future studies|further research|"
      "future research|future work|further work|more research|further investigation|are needed|"
      "is needed|are warranted|is warranted|similar studies|limitation|limitations|"
      "study evaluated|study examined|study investigated|we investigated|we examined|aimed to|aim "
      "of|purpose of");
  return kCues.occur_in(phrases, sentence);
}

bool points_elsewhere(const Phrases& phrases, uint32_t sentence) {
  static const WordSet kDisplays("table tables figure figures fig figs equation eq section box");
  static const Cues kCues(
      "described above|mentioned above|discussed above|noted above|shown above|listed above|"
      "outlined above|the above|above mentioned|aforementioned|abovementioned|described below|"
      "discussed below|see below|see above|shown below|additional file|mentioned earlier|"
      "as mentioned|as discussed|highlighted above|stated above|presented above|see also");
  const std::span<const Term> terms = phrases.terms(sentence);
  for (size_t at = 0; at + 1 < terms.size(); ++at) {
    if (kDisplays.contains(phrases.word(terms[at]).text) &&
        phrases.word(terms[at + 1]).kind != WordKind::Letters && !terms[at + 1].after_punctuation) {
      return true;
    }
  }
  return kCues.occur_in(phrases, sentence) ||
         std::ranges::any_of(phrases.asides(sentence), &Span::empty, &Aside::span);
}

// "This", "these" or "such" at `at`, and what it names.
Dependence demonstrative(const Phrases& phrases, std::span<const Term> terms, size_t at) {
  static const WordSet kDemonstratives("this these those such");
  static const WordSet kOwnWork(
      "study paper article review trial work report case analysis research manuscript editorial "
      "commentary letter issue topic collection protocol project survey investigation chapter "
      "perspective cohort experiment series rct pilot overview meta communication note");
  static const WordSet kFindings("results findings data observations analyses experiments");
  static const WordSet kNotNouns("is was may might can could would will has suggests means in");
  constexpr size_t kLongestName = 7;  // "This multicentre, double-blind, placebo-controlled trial"
  if (at + 1 >= terms.size() || !kDemonstratives.contains(phrases.word(terms[at]).text)) {
    return Dependence::None;
  }
  const std::string_view word = phrases.word(terms[at]).text;
  const std::string_view next = phrases.word(terms[at + 1]).text;
  if (next == "as" || (word == "those" && (next == "who" || next == "with" || next == "in"))) {
    return Dependence::None;
  }
  if (kFindings.contains(next)) return Dependence::Loose;
  if (word != "this") return Dependence::Tight;
  for (const Term& term : terms.subspan(at + 1, std::min(kLongestName, terms.size() - at - 1))) {
    const std::string_view noun = phrases.word(term).text;
    if (kOwnWork.contains(noun) || noun == "first") return Dependence::None;
    if (kNotNouns.contains(noun) && !(next == "is" || next == "was")) break;
  }
  return Dependence::Tight;
}

// "It is likely that…" and "It remains hard to…" point at nothing.
bool opens_with_pronoun(const Phrases& phrases, std::span<const Term> terms) {
  static const WordSet kPronouns("they their its");
  static const WordSet kClauseOpeners("that to whether how if");
  constexpr size_t kReach = 7;
  const std::string_view first = phrases.word(terms[0]).text;
  if (first != "it") return kPronouns.contains(first);
  return std::ranges::none_of(terms.first(std::min(kReach, terms.size())), [&](const Term& term) {
    return kClauseOpeners.contains(phrases.word(term).text);
  });
}

Dependence dependence(const Phrases& phrases, uint32_t sentence) {
  static const Cues kTightOpeners(
      "however|but|yet|nevertheless|nonetheless|conversely|instead|otherwise|in contrast|"
      "by contrast|similarly|likewise|for example|for instance|in other|that is|in turn|second|"
      "secondly|third|thirdly|fourth|fifth|another|the latter|the former|the other|the second|"
      "the third|the same|the remaining|of these|of those|among them|among these|of them|both of|"
      "as such|even so|consequently|accordingly|hence|in fact|indeed|and|or|so|still|then");
  static const Cues kLooseOpeners(
      "moreover|furthermore|additionally|also|besides|further|in addition|therefore|thus|finally|"
      "lastly|next|subsequently|meanwhile|specifically|in particular|first|firstly|to this|most "
      "notably|notably");
  static const Cues kBackReferences(
      "the latter|the former|other hand|the contrary|days later|weeks later|months later|years "
      "later|"
      "was then|were then");
  constexpr size_t kOpeningWords = 8;
  const std::span<const Term> terms = phrases.terms(sentence);
  if (terms.size() < 3 || sentence == 0) return Dependence::None;
  const std::string_view third = phrases.word(terms[2]).text;
  const bool complete_opener = phrases.word(terms[0]).text == "in" && third == "to";
  if (opens_with_pronoun(phrases, terms) ||
      (!complete_opener && kTightOpeners.start_at(phrases, terms, 0))) {
    return Dependence::Tight;
  }
  Dependence found = !complete_opener && kLooseOpeners.start_at(phrases, terms, 0)
                         ? Dependence::Loose
                         : Dependence::None;
  if (phrases.word(terms[0]).text == "to" && third == "end") return found;
  for (size_t at = 0; at < std::min(kOpeningWords, terms.size()); ++at) {
    if (kBackReferences.start_at(phrases, terms, at)) return Dependence::Tight;
    if (at > 0 && phrases.word(terms[at]).text == "however") return Dependence::Tight;
    found = std::max(found, demonstrative(phrases, terms, at));
  }
  return found;
}

// A short run of words with no sign of a verb is a heading or a list item, whatever its stop.
bool lacks_verb(const Phrases& phrases, std::span<const Term> terms) {
  static const WordSet kAuxiliaries(
      "is are was were be has have had do does did can cannot could may might must should will "
      "would we they it that found fell rose grew led gave took made saw kept lost left met ran "
      "became began came went got held bled underwent shown");
  static const WordSet kVerbs(
      "affect aid allow alter appear block cause confer contain decline decrease depend differ "
      "drive enable enhance exist fall help impair improve include increase induce inhibit lead "
      "lower make mediate need occur offer play predict prevent promote protect provide raise "
      "reduce "
      "regulate remain represent require result rise seem show suggest support vary work");
  constexpr size_t kLongestHeading = 10;
  return terms.size() <= kLongestHeading &&
         std::ranges::none_of(terms.subspan(1), [&](const Term& term) {
           const std::string_view word = phrases.word(term).text;
           return kAuxiliaries.contains(word) || word.ends_with("ed") || kVerbs.contains(word) ||
                  (word.ends_with('s') && kVerbs.contains(word.substr(0, word.size() - 1)));
         });
}

// "A phase II trial…", "In a recent study…"
bool introduces_a_study(const Phrases& phrases, std::span<const Term> terms) {
  static const Cues kOpeners("a|an|in a|in an");
  static const WordSet kStudies("study trial review meta series");
  constexpr size_t kReach = 7;
  return kOpeners.start_at(phrases, terms, 0) &&
         std::ranges::any_of(terms.first(std::min(kReach, terms.size())), [&](const Term& term) {
           return kStudies.contains(phrases.word(term).text);
         });
}

bool opens_in_lower_case(std::string_view text) {
  const auto end = std::ranges::find_if_not(text, is_lower);
  return end != text.begin() && (end == text.end() || *end == ' ' || *end == ',');
}

// Without the citation marks that may follow its stop.
std::string_view bare_text(const Phrases& phrases, uint32_t sentence) {
  Span span = phrases.document().sentence(sentence).span;
  const std::span<const Aside> asides = phrases.asides(sentence);
  for (auto aside = asides.rbegin(); aside != asides.rend() && aside->span.end == span.end;
       ++aside) {
    span.end = aside->span.begin;
  }
  return span.in(phrases.document().text());
}

}  // namespace

FlawFinder::FlawFinder(const Reading& reading) : reading_(reading) {
  const Document& document = reading.document;
  uint32_t lower = 0;
  uint32_t closed = 0;
  bool has_discussion = false;
  for (uint32_t index = 0; index < document.sentence_count(); ++index) {
    has_discussion |= document.role(index) == SectionRole::Discussion;
    lower += opens_in_lower_case(document.text(index));
    closed += has_closing_stop(bare_text(reading.phrases, index));
  }
  capitalized_ = 2 * lower < document.sentence_count();
  punctuated_ = 2 * closed > document.sentence_count();
  const auto& shares = reading.outline.role_shares;
  original_work_ = has_discussion || (shares[1] + shares[2] > 0.25F && shares[2] > 0.05F);
}

std::optional<uint32_t> patient_introduction(const Phrases& phrases) {
  static const Cues kPatient("he|she|his|her|the patient");
  static const Cues kAge("year old|month old|years old|week old|day old");
  constexpr uint32_t kFewestMentions = 3;
  const uint32_t count = phrases.document().sentence_count();
  uint32_t mentions = 0;
  for (uint32_t sentence = 0; sentence < count; ++sentence) {
    mentions += kPatient.start_at(phrases, phrases.terms(sentence), 0);
  }
  for (uint32_t sentence = 0; sentence < count && mentions >= kFewestMentions; ++sentence) {
    if (kAge.occur_in(phrases, sentence)) return sentence;
  }
  return std::nullopt;
}

Flaws FlawFinder::find(uint32_t sentence) const {
  const Phrases& phrases = reading_.phrases;
  return {.fragment = is_fragment(sentence),
          .boilerplate = is_boilerplate(phrases, sentence),
          .points_elsewhere = points_elsewhere(phrases, sentence),
          .borrowed = original_work_ && is_borrowed(sentence),
          .outlook = is_outlook(phrases, sentence),
          .dependence = dependence(phrases, sentence)};
}

bool FlawFinder::is_fragment(uint32_t sentence) const {
  constexpr ptrdiff_t kFewestWords = 4;
  const std::string_view text = bare_text(reading_.phrases, sentence);
  const std::span<const Term> terms = reading_.phrases.terms(sentence);
  const auto words = std::ranges::count_if(terms, [&](const Term& term) {
    return reading_.phrases.word(term).kind == WordKind::Letters;
  });
  return words < kFewestWords || 4 * words < std::ssize(terms) ||
         (capitalized_ && opens_in_lower_case(text)) || (punctuated_ && !has_closing_stop(text)) ||
         std::ranges::count(text, '(') > std::ranges::count(text, ')') || terms[0].bracketed ||
         text.ends_with('?') || lacks_verb(reading_.phrases, terms);
}

bool FlawFinder::is_borrowed(uint32_t sentence) const {
  static const Cues kOwn(
      "we|our|this study|present study|current study|this trial|this work|this paper|this review|"
      "this analysis|this case|here");
  static const Cues kOthers(
      "et al|and colleagues|previous study|previous studies|prior studies|other studies|"
      "earlier studies|recent study|another study|one study|their study|previously reported|"
      "previously shown|previously showed|previously demonstrated|previous work|the authors");
  static const Cues kFinding(
      "found|showed|reported|demonstrated|observed|revealed|significantly|reduced|improved|"
      "compared|ci");
  const Phrases& phrases = reading_.phrases;
  const SectionRole role = reading_.outline.sentences[sentence].role;
  if (role == SectionRole::Methods) return false;
  const bool own = kOwn.occur_in(phrases, sentence);
  if (kOthers.occur_in(phrases, sentence)) return !own || role == SectionRole::Background;
  if (own) return false;
  if (role == SectionRole::Discussion && introduces_a_study(phrases, phrases.terms(sentence)))
    return true;
  if (phrases.count_asides(sentence, AsideKind::Citation) == 0) return false;
  return role != SectionRole::Background || kFinding.occur_in(phrases, sentence);
}

}  // namespace medsum::learned
