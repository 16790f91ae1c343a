#include "evidence/entailment_graph.h"

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/share.h"
#include "base/strings.h"
#include "evidence/alignment.h"
#include "evidence/entailment.h"
#include "evidence/overlap_index.h"
#include "evidence/quantities.h"
#include "evidence/repeats.h"
#include "evidence/simset.h"

namespace medsum {
namespace {

using Need = OverlapIndex::Need;

// A model's view of some sentences: what each offers, what each needs, and a pair's score.
class BiomedicalPairs {
 public:
  BiomedicalPairs(const Document& document, std::span<const uint32_t> sentences,
                  const EntailmentSettings& settings)
      : statements_(read_statements(document, sentences, settings.vocabulary)),
        threshold_(settings.threshold) {}

  double least_share() const { return threshold_; }
  double score(size_t premise, size_t hypothesis) const {
    return entailment_score(statements_[premise], statements_[hypothesis]);
  }

  std::vector<Hash> offers(size_t sentence) const {
    const StatementTerms& statement = *statements_[sentence];
    std::vector<Hash> keys;
    keys.reserve(statement.terms.size() + statement.concepts.size());
    for (const Term& term : statement.terms) {
      keys.push_back(term.key);
      if (term.part == Part::Number) keys.insert(keys.end(), {quantity_keys(term)[0], kAnyNumber});
      for (const Key kind : term.broader) {
        if (kind != 0) keys.push_back(kind);
      }
    }
    for (const uint32_t id : statement.concepts) keys.push_back(concept_key(id));
    return keys;
  }

  // Mirrors what Alignment can match, erring towards more.
  void needs(size_t sentence, std::vector<Need>& needs) const {
    const StatementTerms& statement = *statements_[sentence];
    float total = 0;
    for (const Term& term : statement.terms) total += importance(term);
    needs.resize(statement.terms.size());
    for (size_t index = 0; index < needs.size(); ++index) {
      const Term& term = statement.terms[index];
      Need& need = needs[index];
      need.keys.assign(1, term.key);
      if (term.part == Part::Number)
        need.keys.push_back(term.detail == 0 ? quantity_keys(term)[0] : kAnyNumber);
      if (holds_for_members(term))
        need.keys.insert(need.keys.end(), term.broader.begin(), term.broader.end());
      need.share = share(importance(term), total);
      need.indispensable = threshold_ > kCeilingOfDoubt && is_indispensable(term);
    }
    for (const ConceptMention& mention : statement.mentions) {
      const bool downward = holds_for_members(statement.terms[mention.terms.end - 1]);
      const Span ids{mention.senses.begin, (downward ? mention.ancestors : mention.senses).end};
      for (Need& need : std::span(needs).subspan(mention.terms.begin, mention.terms.size())) {
        for (const uint32_t id : statement.concepts_in(ids)) need.keys.push_back(concept_key(id));
      }
    }
  }

 private:
  static constexpr Hash kAnyNumber = Hash{2} << 32;
  static Hash concept_key(uint32_t id) { return Hash{1} << 32 | id; }

  std::vector<Statement> statements_;
  double threshold_;
};

class SimsetPairs {
 public:
  SimsetPairs(const Document& document, std::span<const uint32_t> sentences,
              const EntailmentSettings& settings)
      : least_share_(least_simset_overlap(settings.threshold)) {
    sentences_.reserve(sentences.size());
    for (const uint32_t sentence : sentences) {
      sentences_.emplace_back(document.tokens(sentence), document.lexicon());
    }
  }

  double least_share() const { return least_share_; }
  double score(size_t premise, size_t hypothesis) const {
    return simset_score(sentences_[premise], sentences_[hypothesis]);
  }
  const std::vector<Hash>& offers(size_t sentence) const { return sentences_[sentence].stems; }

  void needs(size_t sentence, std::vector<Need>& needs) const {
    const std::vector<Hash>& stems = sentences_[sentence].stems;
    const std::vector<Hash>& sequence = sentences_[sentence].sequence;
    needs.resize(stems.size());
    for (size_t index = 0; index < stems.size(); ++index) {
      const auto repeats = static_cast<double>(std::ranges::count(sequence, stems[index]));
      needs[index].keys.assign(1, stems[index]);
      needs[index].share = std::max(1.0 / stems.size(), repeats / sequence.size());
    }
  }

 private:
  std::vector<SimsetSentence> sentences_;
  double least_share_;
};

void add_edge(std::vector<Entailment>& edges, Entailment edge) {
  if (edges.size() == kMaxEntailments) {
    throw InputError(concat("more than ", kMaxEntailments,
                            " pairs of sentences entail each other; raise \"threshold\", or split "
                            "the document"));
  }
  if (edges.size() % (1 << 16) == 0) check_interrupt();
  edges.push_back(edge);
}

template <class Pairs>
std::vector<Entailment> search(const Document& document, std::span<const uint32_t> sentences,
                               const EntailmentSettings& settings) {
  const Pairs pairs(document, sentences, settings);
  OverlapIndex index;
  for (size_t sentence = 0; sentence < sentences.size(); ++sentence)
    index.add(pairs.offers(sentence));
  std::vector<Entailment> edges;
  std::vector<Need> needs;
  size_t compared = 0;
  for (uint32_t hypothesis = 0; hypothesis < sentences.size(); ++hypothesis) {
    check_interrupt();
    pairs.needs(hypothesis, needs);
    for (const uint32_t premise : index.candidates(needs, pairs.least_share())) {
      if (premise == hypothesis) continue;
      if (++compared % 64 == 0) check_interrupt();
      const double score = pairs.score(premise, hypothesis);
      if (score >= settings.threshold)
        add_edge(edges, {sentences[premise], sentences[hypothesis], score});
    }
  }
  return edges;
}

std::vector<Entailment> between_first_occurrences(const Document& document,
                                                  std::span<const uint32_t> firsts,
                                                  const EntailmentSettings& settings) {
  std::vector<uint32_t> distinct;
  for (uint32_t sentence = 0; sentence < firsts.size(); ++sentence) {
    if (firsts[sentence] == sentence) distinct.push_back(sentence);
  }
  return settings.model == EntailmentModel::Simset
             ? search<SimsetPairs>(document, distinct, settings)
             : search<BiomedicalPairs>(document, distinct, settings);
}

}  // namespace

std::vector<Entailment> entailment_graph(const Document& document,
                                         const EntailmentSettings& settings) {
  const std::vector<uint32_t> firsts = first_occurrences(document);
  std::vector<Entailment> distinct = between_first_occurrences(document, firsts, settings);
  std::vector<std::vector<uint32_t>> copies(firsts.size());
  for (uint32_t sentence = 0; sentence < firsts.size(); ++sentence) {
    copies[firsts[sentence]].push_back(sentence);
    if (copies[firsts[sentence]].size() == 2)
      distinct.push_back({firsts[sentence], firsts[sentence]});
  }
  std::vector<Entailment> edges;
  for (const Entailment& edge : distinct) {
    for (const uint32_t premise : copies[edge.premise]) {
      for (const uint32_t hypothesis : copies[edge.hypothesis]) {
        if (premise != hypothesis) add_edge(edges, {premise, hypothesis, edge.score});
      }
    }
  }
  sort_interruptibly(edges, [](const Entailment& a, const Entailment& b) {
    return std::pair(a.premise, a.hypothesis) < std::pair(b.premise, b.hypothesis);
  });
  return edges;
}

std::vector<Entailment> entailment_paths(const Document& document,
                                         const EntailmentSettings& settings) {
  const std::vector<uint32_t> firsts = first_occurrences(document);
  std::vector<Entailment> edges = between_first_occurrences(document, firsts, settings);
  for (uint32_t sentence = 0; sentence < firsts.size(); ++sentence) {
    if (firsts[sentence] == sentence) continue;
    edges.push_back({firsts[sentence], sentence});
    edges.push_back({sentence, firsts[sentence]});
  }
  return edges;
}

}  // namespace medsum
