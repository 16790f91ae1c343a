#include "senses/disambiguation.h"

#include "senses/context_model.h"
#include "senses/jdi.h"

namespace medsum {

void disambiguate(Mentions& mentions, const Document& document, const Vocabulary& vocabulary,
                  const SenseSettings& settings) {
  const Strategy strategy =
      settings.strategy == Strategy::Weighted ? settings.weight_by : settings.strategy;
  for (const Mention& mention : mentions.mentions) {
    const std::span<Sense> senses = mentions.senses_of(mention);
    for (Sense& sense : senses) {
      sense.score = 1.0 / senses.size();
      sense.chosen = strategy == Strategy::All || &sense == senses.data();
    }
  }
  if (strategy == Strategy::First || strategy == Strategy::All) return;

  const Terms terms(mentions);
  const std::vector<Context> contexts = find_contexts(document, mentions, terms, settings.scope);
  if (contexts.empty()) return;
  const ScoreReceiver choose = [&](const Context& /*context*/, const Context::Target& target,
                                   std::span<const double> scores) {
    choose_best(target, terms, scores, mentions);
  };
  const WalkSettings walk{.convergence = settings.convergence,
                          .word_to_word = strategy != Strategy::Ppr,
                          .exact = settings.exact};
  if (strategy == Strategy::Jdi) {
    score_by_jdi(document, vocabulary, terms, contexts, choose);
  } else if (strategy == Strategy::Context) {
    score_by_context({document, vocabulary, mentions, terms}, contexts, walk, choose);
  } else {
    rank_senses(vocabulary.relation_graph(), terms, contexts, walk, choose);
  }
}

}  // namespace medsum
