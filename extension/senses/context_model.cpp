#include "senses/context_model.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/interrupt.h"
#include "base/share.h"
#include "embedded/context_weights.h"
#include "senses/jdi.h"

namespace medsum {
namespace {

// What the senses of all a context's targets are compared with.
class ContextReading {
 public:
  ContextReading(const SenseEvidence& evidence, const Context& context, const TopicSpace& space,
                 std::span<const StemCount> counts)
      : topic(space.of_words(counts)), subjects(counts) {
    words_.reserve(counts.size());
    float square = 0;
    for (const auto& [stem, count] : counts) {
      const float weight = space.rarity(stem) * std::sqrt(count);
      words_[stem] = weight;
      square += weight * weight;
    }
    length_ = std::sqrt(square);
    for (const TermId term : evidence.terms.distinct(context.mentions)) {
      if (!evidence.terms.is_ambiguous(term)) named_.push_back(evidence.terms.concepts(term)[0]);
    }
    std::ranges::sort(named_);
  }

  // The cosine of the context's words and a profile, leaving out the target's own stem.
  float overlap(std::span<const ProfileWord> profile, uint32_t own_stem) const {
    float sum = 0;
    for (const auto& [stem, weight] : profile) {
      const auto found = words_.find(stem);
      if (found != words_.end() && stem != own_stem) sum += weight * found->second;
    }
    return sum > 0 ? sum / length_ : 0;
  }
  bool names(ConceptId id) const { return std::ranges::binary_search(named_, id); }

  Topic topic;
  SubjectVector subjects;

 private:
  tsl::robin_map<uint32_t, float> words_;
  float length_ = 0;
  std::vector<ConceptId> named_;
};

// The stems of the long form that the article gives for any of these mentions.
std::vector<uint32_t> defining_stems(const SenseEvidence& evidence, const Context::Target& target) {
  const Document& document = evidence.document;
  const auto& uses = document.abbreviation_uses();
  for (const uint32_t index : target.mentions) {
    const Span tokens = evidence.mentions.mentions[index].tokens;
    const auto use = std::ranges::lower_bound(
        uses, tokens.begin, {}, [](const Document::AbbreviationUse& u) { return u.tokens.begin; });
    if (use == uses.end() || use->tokens != tokens) continue;
    std::vector<uint32_t> stems;
    for (const Token& token : document.long_form_tokens(use->abbreviation)) {
      if (is_topical(document.lexicon().word(token))) {
        stems.push_back(stem_key(document.lexicon(), token));
      }
    }
    return stems;
  }
  return {};
}

class TargetReading {
 public:
  TargetReading(const SenseEvidence& evidence, const Context& context,
                const Context::Target& target, const ContextReading& whole, const TopicSpace& space)
      : vocabulary_(evidence.vocabulary),
        space_(space),
        whole_(whole),
        near_(surroundings(target.mentions, evidence.mentions, evidence.document, context.tokens,
                           space)),
        long_form_(defining_stems(evidence, target)) {
    const Span tokens = evidence.mentions.mentions[target.mentions.front()].tokens;
    if (tokens.size() == 1) {
      own_stem_ = stem_key(evidence.document.lexicon(), evidence.document.tokens()[tokens.begin]);
    }
  }

  SenseFeatures describe(ConceptId id, double walk_share) const {
    constexpr double kLeastShare = 0.01;
    SenseFeatures features{};
    features[kWalk] = std::log(walk_share + kLeastShare);
    features[kDegree] = std::log(vocabulary_.neighbours(id).size() + 1.0);
    features[kSubjects] = jdi_score(whole_.subjects, id, vocabulary_);
    features[kNamedElsewhere] = whole_.names(id) ? 1 : 0;
    features[kDefinition] = share_of_long_form(vocabulary_.profile(id));
    add_description(id, features);
    if (const std::optional<Usage> usage = space_.usage(vocabulary_, id)) {
      features[kHasUsage] = 1;
      features[kUsageCount] = std::log(usage->articles);
      features[kUsageNear] = usage->topic.dot(near_);
      features[kUsageWhole] = usage->topic.dot(whole_.topic);
    } else {
      features[kDescriptionAloneNear] = features[kDescriptionNear];
      features[kDescriptionAloneWhole] = features[kDescriptionWhole];
    }
    return features;
  }

 private:
  // The last neighbours have the fewest relations, and so say most about this concept.
  void add_description(ConceptId id, SenseFeatures& features) const {
    constexpr size_t kNeighbours = 12;
    const std::span<const ConceptId> all = vocabulary_.neighbours(id);
    const std::span<const ConceptId> neighbours = all.last(std::min(all.size(), kNeighbours));
    Topic of_neighbours;
    float overlap = 0;
    for (const ConceptId neighbour : neighbours) {
      const std::span<const ProfileWord> profile = vocabulary_.profile(neighbour);
      of_neighbours.add(space_.of_profile(profile));
      overlap += whole_.overlap(profile, own_stem_) / neighbours.size();
    }
    Topic description = space_.of_profile(vocabulary_.profile(id));
    description.add(of_neighbours.unit());
    description = description.unit();
    features[kOwnWords] = std::sqrt(whole_.overlap(vocabulary_.profile(id), own_stem_));
    features[kNeighbourWords] = std::sqrt(overlap);
    features[kDescriptionNear] = description.dot(near_);
    features[kDescriptionWhole] = description.dot(whole_.topic);
  }

  float share_of_long_form(std::span<const ProfileWord> profile) const {
    if (long_form_.empty()) return 0;
    const auto is_held = [&](uint32_t stem) {
      return std::ranges::binary_search(profile, stem, {}, &ProfileWord::stem);
    };
    return static_cast<float>(std::ranges::count_if(long_form_, is_held)) / long_form_.size();
  }

  const Vocabulary& vocabulary_;
  const TopicSpace& space_;
  const ContextReading& whole_;
  Topic near_;
  std::vector<uint32_t> long_form_;
  uint32_t own_stem_ = 0;
};

}  // namespace

Topic surroundings(std::span<const uint32_t> of_term, const Mentions& mentions,
                   const Document& document, Span bounds, const TopicSpace& space) {
  constexpr size_t kMostMentions = 8;
  const size_t count = std::min(of_term.size(), kMostMentions);
  Topic topic;
  for (size_t index = 0; index < count; ++index) {
    const Mention& mention = mentions.mentions[of_term[index * of_term.size() / count]];
    topic.add(space.around(mention, document, bounds));
  }
  return topic.unit();
}

void describe_senses(const SenseEvidence& evidence, std::span<const Context> contexts,
                     const WalkSettings& walk, const TopicSpace& space,
                     const FeatureReceiver& receive) {
  const Context* current = nullptr;
  std::optional<ContextReading> whole;
  std::vector<SenseFeatures> features;
  const auto describe = [&](const Context& context, const Context::Target& target,
                            std::span<const double> ranks) {
    check_interrupt();
    if (std::exchange(current, &context) != &context) {
      whole.emplace(evidence, context, space, count_stems(evidence.document, context.tokens));
    }
    const TargetReading reading(evidence, context, target, *whole, space);
    const std::span<const ConceptId> senses = evidence.terms.concepts(target.term);
    const double total = std::accumulate(ranks.begin(), ranks.end(), 0.0);
    features.clear();
    for (size_t sense = 0; sense < senses.size(); ++sense) {
      features.push_back(reading.describe(senses[sense], share<double>(ranks[sense], total)));
    }
    receive(context, target, features);
  };
  rank_senses(evidence.vocabulary.relation_graph(), evidence.terms, contexts, walk, describe);
}

void score_by_context(const SenseEvidence& evidence, std::span<const Context> contexts,
                      const WalkSettings& walk, const ScoreReceiver& receive) {
  static const Weights file(embedded::context_weights());
  static const TopicSpace space(file);
  const std::span<const float> weights = file.array<float>("feature_weights");
  std::vector<double> scores;
  const auto weigh = [&](const Context& context, const Context::Target& target,
                         std::span<const SenseFeatures> senses) {
    scores.clear();
    for (const SenseFeatures& sense : senses) {
      scores.push_back(std::inner_product(sense.begin(), sense.end(), weights.begin(), 0.0));
    }
    const double best = std::ranges::max(scores);
    for (double& score : scores) score = std::exp(score - best);
    receive(context, target, scores);
  };
  describe_senses(evidence, contexts, walk, space, weigh);
}

}  // namespace medsum
