// The `context` strategy: a log-linear choice among a term's senses, from PageRank, JDI, the words
// that describe each concept and those that surround its mentions. It knows nothing of any term.
#pragma once

#include <array>
#include <functional>

#include "senses/ppr.h"
#include "senses/topic_space.h"

namespace medsum {

// "Near" is the words around the term's mentions, and "whole" is all of its context.
enum SenseFeature : uint8_t {
  kWalk,             // The logarithm of its share of word-to-word PageRank.
  kDegree,           // The logarithm of its number of relations, which PageRank favours.
  kSubjects,         // JDI's score.
  kNamedElsewhere,   // The context has an unambiguous mention of it.
  kOwnWords,         // The context's share of the words of its names and definitions.
  kNeighbourWords,   // The same for its neighbours.
  kDescriptionNear,  // Cosines with the topic of all those words.
  kDescriptionWhole,
  kHasUsage,  // The training articles mention it. If not, the next three are 0.
  kUsageCount,
  kUsageNear,
  kUsageWhole,
  kDescriptionAloneNear,  // The description's cosines again, if it has no usage.
  kDescriptionAloneWhole,
  kDefinition,  // The share of the article's own long form that its description holds.
  kSenseFeatureCount,
};
using SenseFeatures = std::array<float, kSenseFeatureCount>;

struct SenseEvidence {
  const Document& document;
  const Vocabulary& vocabulary;
  const Mentions& mentions;
  const Terms& terms;
};

// The features of one target's senses, in the order of Terms::concepts().
using FeatureReceiver = std::function<void(const Context& context, const Context::Target& target,
                                           std::span<const SenseFeatures> features)>;

void describe_senses(const SenseEvidence& evidence, std::span<const Context> contexts,
                     const WalkSettings& walk, const TopicSpace& space,
                     const FeatureReceiver& receive);

// A target's scores are in proportion to the probabilities of its senses.
void score_by_context(const SenseEvidence& evidence, std::span<const Context> contexts,
                      const WalkSettings& walk, const ScoreReceiver& receive);

// A few of a term's mentions, spread evenly, stand for all in the topic of its surroundings.
Topic surroundings(std::span<const uint32_t> of_term, const Mentions& mentions,
                   const Document& document, Span bounds, const TopicSpace& space);

}  // namespace medsum
