#include "evidence/outcome_features.h"

#include <algorithm>
#include <cstring>

#include "embedded/outcome_words_txt.h"
#include "evidence/phrase_finder.h"
#include "evidence/word_lists.h"
#include "vocabulary/matcher.h"

namespace medsum {
namespace {

struct SemanticGroup {
  std::string_view name;
  std::string_view types;  // UMLS semantic types, by abbreviation.
};

constexpr std::array<SemanticGroup, 4> kGroups = {{
    {"disorder", "dsyn neop mobd inpo patf cgab acab anab"},
    {"symptom", "sosy fndg lbtr"},
    {"drug", "phsu antb clnd vita horm"},
    {"procedure", "topp diap"},
}};

constexpr Hash kNumber = 1;
constexpr Hash kSentenceStart = 2;
constexpr size_t kSuffixLetters = 4;

template <class... Parts>
constexpr Hash feature(Parts... parts) {
  Hash key = 1;
  ((key = hash_pair(key, static_cast<Hash>(parts))), ...);
  return key;
}

uint32_t suffix_of(std::string_view word) {
  uint32_t suffix = 0;
  std::memcpy(&suffix, word.data() + word.size() - kSuffixLetters, kSuffixLetters);
  return suffix;
}

struct OutcomeWords {
  PhraseFinder cues;
  tsl::robin_map<Hash, uint8_t> group_of_stem;
  tsl::robin_map<uint32_t, uint8_t> group_of_suffix;

  OutcomeWords() {
    Lexicon lexicon;
    uint32_t cue_count = 0;
    for_each_list_entry(embedded::outcome_words_txt(), [&](auto list, std::string_view entry) {
      const std::vector<Token> tokens = lexicon.tokenize(entry);
      const auto group = std::ranges::find(kGroups, list, &SemanticGroup::name) - kGroups.begin();
      if (list == "cues") {
        cues.add(tokens, lexicon, cue_count++);
      } else if (entry.starts_with('-')) {
        group_of_suffix[suffix_of(entry)] = static_cast<uint8_t>(group + 1);
      } else {
        group_of_stem[lexicon.stem(tokens[0]).hash] = static_cast<uint8_t>(group + 1);
      }
    });
  }

  uint8_t group_of(const Word& word, Hash stem) const {
    if (word.kind != WordKind::Letters || word.text.size() < kSuffixLetters) return 0;
    if (const auto found = group_of_stem.find(stem); found != group_of_stem.end()) {
      return found->second;
    }
    const auto found = group_of_suffix.find(suffix_of(word.text));
    return found == group_of_suffix.end() ? 0 : found->second;
  }
};

const OutcomeWords& outcome_words() {
  static const OutcomeWords words;
  return words;
}

struct GroupOfType {
  std::array<uint8_t, TypeSet().size()> groups{};

  explicit GroupOfType(const Vocabulary& vocabulary) {
    const std::span<const SemanticType> types = vocabulary.semantic_types();
    for (size_t group = 0; group < kGroups.size(); ++group) {
      for (const std::string_view name : split(kGroups[group].types, ' ')) {
        const auto type = std::ranges::find(types, name, &SemanticType::abbreviation);
        if (type != types.end()) groups[type - types.begin()] = static_cast<uint8_t>(group + 1);
      }
    }
  }
};

}  // namespace

OutcomeFeatures::OutcomeFeatures(const Document& document, const Vocabulary* vocabulary)
    : document_(document),
      stems_(document.lexicon().stems().size()),
      opens_cue_(outcome_words().cues.openers(document.lexicon())) {
  const Lexicon& lexicon = document.lexicon();
  const OutcomeWords& known = outcome_words();
  word_units_.reserve(lexicon.words().size());
  for (const Word& word : lexicon.words()) {
    const bool is_number = word.kind == WordKind::Number;
    StemState& stem = stems_[word.stem];
    stem.unit = is_number ? kNumber : lexicon.stems()[word.stem].hash;
    if (stem.group == 0) stem.group = known.group_of(word, stem.unit);
    word_units_.push_back(is_number ? kNumber : word.hash);
  }
  for (const Token& token : document.title_tokens())
    stems_[token.stem].in_title = lexicon.word(token).is_content();
  find_cues(0, nearby_cues_.back());
  if (vocabulary != nullptr) mark_concepts(*vocabulary);
}

// A concept is marked at its last token, which is usually its head.
void OutcomeFeatures::mark_concepts(const Vocabulary& vocabulary) {
  const auto& groups = vocabulary.derived<GroupOfType>().groups;
  const Mentions found = match_concepts(document_, vocabulary);
  concept_groups_.resize(document_.tokens().size());
  for (const Mention& mention : found.mentions) {
    uint8_t& group = concept_groups_[mention.tokens.end - 1];
    for (const TypeId type : vocabulary.types(found.senses_of(mention).front().id)) {
      if (group == 0) group = groups[type];
    }
  }
}

const OutcomeFeatures::PerClassifier& OutcomeFeatures::next() {
  for (std::vector<Hash>& features : features_) features.clear();
  auto& [cues, words, ngrams, position, length, concepts] = features_;
  add_cues(cues);
  add_words(words, ngrams);
  add_position(position);
  length.push_back(feature(std::min<size_t>(document_.tokens(sentence_).size() / 6, 12)));
  add_concepts(concepts);
  ++sentence_;
  return features_;
}

void OutcomeFeatures::find_cues(uint32_t sentence, std::vector<Hash>& found) const {
  found.clear();
  if (sentence >= document_.sentence_count()) return;
  const PhraseFinder& cues = outcome_words().cues;
  const std::span<const Token> tokens = document_.tokens(sentence);
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (opens_cue_[tokens[index].stem] == 0) continue;
    cues.match(tokens.subspan(index), document_.lexicon(), [&](Hash cue, size_t /*size*/) {
      if (std::ranges::find(found, cue) == found.end()) found.push_back(cue);
    });
  }
}

// Outcomes come in runs, so the neighbours' cues count too, with strengths of their own.
void OutcomeFeatures::add_cues(std::vector<Hash>& features) {
  std::rotate(nearby_cues_.begin(), nearby_cues_.begin() + 1, nearby_cues_.end());
  find_cues(sentence_ + 1, nearby_cues_.back());
  for (size_t place = 0; place < nearby_cues_.size(); ++place) {
    for (const Hash cue : nearby_cues_[place])
      features.push_back(cue * nearby_cues_.size() + place);
  }
}

void OutcomeFeatures::add_words(std::vector<Hash>& words, std::vector<Hash>& ngrams) {
  Hash previous = kSentenceStart;
  for (const Token& token : document_.tokens(sentence_)) {
    StemState& stem = stems_[token.stem];
    const Hash unit = word_units_[token.word];
    if (stem.last_bag != sentence_ + 1) {
      stem.last_bag = sentence_ + 1;
      words.push_back(stem.unit);
      ngrams.push_back(unit);
    }
    ngrams.push_back(hash_pair(previous, unit));
    previous = unit;
  }
}

// Outcomes end an abstract, but lie in the middle of a body, so the two have separate weights.
void OutcomeFeatures::add_position(std::vector<Hash>& features) const {
  constexpr uint32_t kLongestAbstract = 30;  // Sentences.
  const uint32_t count = document_.sentence_count();
  const uint64_t tenth = (20ULL * sentence_ + 10) / (2ULL * count);
  const uint32_t from_end = count - 1 - sentence_;
  const SectionRole role = document_.role(sentence_);
  if (count <= kLongestAbstract && role == SectionRole::Unknown) {
    features = {feature(0, tenth), feature(1, std::min(sentence_, 8U)),
                feature(2, std::min(from_end, 8U)), feature(3, tenth / 2, count / 4)};
  } else {
    features = {feature(4, role), feature(5, role, tenth),
                feature(6, role, std::min(from_end / 3, 3U))};
  }
}

// Outcomes tend to return to the concepts that the title and earlier sentences introduced.
void OutcomeFeatures::add_concepts(std::vector<Hash>& features) {
  std::array<uint32_t, kGroups.size()> fresh{};
  std::array<uint32_t, kGroups.size()> repeated{};
  uint32_t from_title = 0;
  const Span range = document_.token_range(sentence_);
  for (uint32_t index = range.begin; index < range.end; ++index) {
    StemState& stem = stems_[document_.tokens()[index].stem];
    from_title += static_cast<uint32_t>(stem.in_title);
    const int group =
        stem.group != 0 || concept_groups_.empty() ? stem.group : concept_groups_[index];
    if (group == 0) continue;
    ++(stem.mentioned ? repeated : fresh)[group - 1];
    stem.mentioned = true;
  }
  uint32_t groups = 0;
  for (size_t group = 0; group < kGroups.size(); ++group) {
    features.push_back(
        feature(0, group, std::min(fresh[group], 2U), std::min(repeated[group], 2U)));
    groups |= static_cast<uint32_t>(fresh[group] + repeated[group] > 0) << group;
  }
  features.push_back(feature(1, groups));
  features.push_back(feature(2, previous_groups_));
  if (!document_.title_tokens().empty()) features.push_back(feature(3, std::min(from_title, 8U)));
  previous_groups_ = groups;
}

}  // namespace medsum
