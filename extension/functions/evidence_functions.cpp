// Chachra's outcome, keyphrase and hybrid methods with each of their steps as a table, and LexRank.
//
//   SELECT summarize(body, '{"method":"hybrid"}') FROM papers;
//   SELECT phrase FROM extract_keyphrases(article(1));
#include "functions/evidence_functions.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "evidence/outcomes.h"
#include "evidence/repeats.h"
#include "functions/catalog.h"
#include "functions/entailment_functions.h"
#include "functions/summary_functions.h"
#include "summary/hybrid.h"
#include "summary/lexrank.h"

namespace medsum {
namespace {

constexpr size_t kMaxKeyphraseBytes = 500;
constexpr std::string_view kOutcomeWeightsAccepts =
    "an object that gives some of rules, bayes, ngrams, position, length and semantic a number "
    "from 0 to 1";

PerOutcomeClassifier requested_outcome_weights(const Options& options) {
  const Json* given = options.custom("outcome_weights");
  if (given == nullptr) return fitted_outcome_weights();
  const auto refuse = [](const Json& found) {
    return UsageError(concat("option \"outcome_weights\" must be ", kOutcomeWeightsAccepts,
                             ", not ", found.dump()));
  };
  const auto* members = given->get<Json::Object>();
  if (members == nullptr || members->empty()) throw refuse(*given);
  PerOutcomeClassifier weights{};
  for (const auto& [name, value] : *members) {
    const auto* classifier = std::ranges::find(kOutcomeClassifiers, name);
    double weight = -1;
    if (const auto* whole = value.get<int64_t>()) weight = static_cast<double>(*whole);
    if (const auto* real = value.get<double>()) weight = *real;
    if (classifier == kOutcomeClassifiers.end() || weight < 0 || weight > 1) {
      throw refuse(Json::Object{{name, value}});
    }
    weights[classifier - kOutcomeClassifiers.begin()] = weight;
  }
  return weights;
}

std::vector<OutcomeScore> requested_outcomes(const Request& request) {
  return score_outcomes(request.document(), request.call.optional_vocabulary(),
                        requested_outcome_weights(request.options()));
}

std::vector<double> scores_of(const std::vector<OutcomeScore>& outcomes) {
  std::vector<double> scores(outcomes.size());
  std::ranges::transform(outcomes, scores.begin(), &OutcomeScore::score);
  return scores;
}

Keyphrase read_keyphrase(const OptionRow& row) {
  const auto* bare = row.json().get<std::string>();
  Keyphrase keyphrase{bare != nullptr ? *bare : row.text("phrase"), 1};
  if (keyphrase.phrase.size() > kMaxKeyphraseBytes) {
    row.reject(concat("a phrase may have ", kMaxKeyphraseBytes, " bytes at most"));
  }
  if (bare == nullptr && row.has("score")) keyphrase.score = row.number("score");
  return keyphrase;
}

std::vector<Keyphrase> extracted_keyphrases(const Request& request) {
  const Options& options = request.options();
  KeyphraseSettings settings;
  settings.extractor = options.choice("extractor", settings.extractor);
  settings.count = options.integer("max_keyphrases").value_or(settings.count);
  settings.max_words = options.integer("max_phrase_words").value_or(settings.max_words);
  settings.min_occurrences = options.integer("min_occurrences").value_or(settings.min_occurrences);
  return extract_keyphrases(request.document(), settings);
}

// The keyphrases, where they occur, and how many different ones each sentence has.
struct KeyphraseEvidence {
  std::vector<Keyphrase> keyphrases;
  std::vector<KeyphraseUse> uses;
  std::vector<double> counts;

  explicit KeyphraseEvidence(const Request& request)
      : keyphrases(requested_keyphrases(request)),
        uses(find_keyphrases(request.document(), keyphrases)),
        counts(count_keyphrases(request.document(), uses)) {}

  Json::Array phrases_in(uint32_t sentence) const {
    std::vector<uint32_t> listed;
    Json::Array phrases;
    auto use = std::ranges::lower_bound(uses, sentence, {}, &KeyphraseUse::sentence);
    for (; use != uses.end() && use->sentence == sentence; ++use) {
      if (std::ranges::find(listed, use->keyphrase) != listed.end()) continue;
      listed.push_back(use->keyphrase);
      phrases.emplace_back(keyphrases[use->keyphrase].phrase);
    }
    return phrases;
  }
};

Summary best_sentences(const Request& request, std::vector<double> scores, Budget fallback) {
  const Document& document = request.document();
  return select_best(document, without_repeats(document, std::move(scores)),
                     requested_budget(request, fallback));
}

Summary summarize_by_outcomes(const Request& request) {
  const std::vector<OutcomeScore> outcomes = requested_outcomes(request);
  Summary summary = best_sentences(request, scores_of(outcomes), {.sentences = kBaselineSentences});
  for (Pick& pick : summary) {
    Json::Object classifiers;
    for (size_t k = 0; k < kOutcomeClassifiers.size(); ++k) {
      classifiers.emplace_back(kOutcomeClassifiers[k], outcomes[pick.sentence].classifiers[k]);
    }
    pick.why = {{"outcome", pick.score}, {"classifiers", std::move(classifiers)}};
  }
  return summary;
}

Summary summarize_by_keyphrases(const Request& request) {
  const KeyphraseEvidence evidence(request);
  Summary summary = best_sentences(request, evidence.counts, {.sentences = kBaselineSentences});
  for (Pick& pick : summary) pick.why = {{"keyphrases", evidence.phrases_in(pick.sentence)}};
  return summary;
}

Summary summarize_by_lexrank(const Request& request) {
  const Document& document = request.document();
  const double damping = request.options().number("lexrank_damping").value_or(kLexRankDamping);
  Summary summary =
      best_sentences(request, lexrank_scores(document, damping), abstract_budget(document));
  for (Pick& pick : summary) pick.why = {{"centrality", pick.score * document.sentence_count()}};
  return summary;
}

// The hybrid method's first step: the baselines' best sentences, or the user's rows.
struct CandidateEvidence {
  KeyphraseEvidence keyphrases;
  BaselineScores baselines;
  std::vector<double> scores;
  std::vector<Candidate> candidates;

  explicit CandidateEvidence(const Request& request)
      : keyphrases(request),
        baselines{scores_of(requested_outcomes(request)), keyphrases.counts},
        scores(baselines.combined()) {
    const Options& options = request.options();
    candidates =
        hybrid_candidates(request.document(), baselines,
                          options.integer("baseline_sentences").value_or(kBaselineSentences));
    if (const auto rows = options.rows("candidates")) replace_with(*rows, request.document());
  }

 private:
  void replace_with(std::span<const OptionRow> rows, const Document& document) {
    std::map<uint32_t, std::optional<double>> given;  // The highest score of each.
    for (const OptionRow& row : rows) {
      std::optional<double>& score = given[sentence_in_row(row, "sentence_no", document)];
      if (row.has("score")) score = std::max(score, std::optional(row.number("score")));
    }
    const std::vector<Candidate> own = std::exchange(candidates, {});
    for (const auto& [sentence, score] : given) {
      const auto known = std::ranges::lower_bound(own, sentence, {}, &Candidate::sentence);
      const bool is_own = known != own.end() && known->sentence == sentence;
      candidates.push_back(is_own ? *known : Candidate{.sentence = sentence});
      scores[sentence] = score.value_or(scores[sentence]);
    }
  }
};

Summary summarize_by_hybrid(const Request& request) {
  const CandidateEvidence evidence(request);
  const std::vector<Entailment> entailments = requested_entailments(request);
  Summary summary = hybrid_summary(
      request.document(), {.candidates = evidence.candidates,
                           .entailments = entailments,
                           .scores = evidence.scores,
                           .prefer = request.options().choice("prefer", Preference::MaxScore),
                           .budget = requested_budget(request, {})});
  for (Pick& pick : summary) {
    pick.why.emplace_back("outcome", evidence.baselines.outcome[pick.sentence]);
    pick.why.emplace_back("keyphrases", evidence.keyphrases.phrases_in(pick.sentence));
  }
  return summary;
}

void list_candidates(const Request& request, sqlite::Rows& rows) {
  const Document& document = request.document();
  const CandidateEvidence evidence(request);
  for (const Candidate& candidate : evidence.candidates) {
    const uint32_t sentence = candidate.sentence;
    rows.add(document.sentence(sentence).number, document.text(sentence), evidence.scores[sentence],
             candidate.by_outcome, candidate.by_keyphrases);
  }
}

void list_outcomes(const Request& request, sqlite::Rows& rows) {
  const Document& document = request.document();
  uint32_t sentence = 0;
  for (const auto& [score, parts] : requested_outcomes(request)) {
    rows.add(document.sentence(sentence).number, document.text(sentence), score, parts[0], parts[1],
             parts[2], parts[3], parts[4], parts[5]);
    ++sentence;
  }
}

void list_keyphrases(const Request& request, sqlite::Rows& rows) {
  int rank = 0;
  for (const auto& [phrase, score] : extracted_keyphrases(request)) rows.add(++rank, phrase, score);
}

void declare_evidence_options(Catalog& catalog) {
  catalog.option({.name = "outcome_weights",
                  .type = OptionType::Custom,
                  .accepts = std::string(kOutcomeWeightsAccepts),
                  .help = "The outcome classifiers' coefficients; those left out are 0. Default: "
                          "as fitted."});
  catalog.option({.name = "extractor",
                  .type = OptionType::Choice,
                  .choices = {"kea", "noun_phrases", "tf_idf"},
                  .help = "The keyphrase extractor. Default: kea."});
  catalog.option({.name = "max_keyphrases",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .maximum = 100'000,
                  .help = "How many keyphrases to extract. Default: 15."});
  catalog.option({.name = "max_phrase_words",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .maximum = 8,
                  .help = "The most words in an extracted keyphrase. Default: 3."});
  catalog.option({.name = "min_occurrences",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .help = "How often a phrase must occur to be extracted. Default: 2."});
  catalog.option({.name = "keyphrases",
                  .type = OptionType::Custom,
                  .accepts = "an array of phrases, or of objects with \"phrase\"",
                  .help = "Keyphrases to use in place of an extractor's."});
  catalog.option({.name = "baseline_sentences",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .help = "How many candidates hybrid takes from outcomes, and from keyphrases. "
                          "Default: 5."});
  catalog.option({.name = "candidates",
                  .type = OptionType::Custom,
                  .accepts = R"(an array of objects with "sentence_no" and, optionally, "score")",
                  .help = "Hybrid's first summary, in place of the rows of hybrid_candidates."});
  catalog.option({.name = "prefer",
                  .type = OptionType::Choice,
                  .choices = {"max_score", "max_length", "min_length"},
                  .help = "Which of the sentences that a candidate entails hybrid puts in its "
                          "place. Default: max_score."});
  catalog.option(
      {.name = "lexrank_damping",
       .type = OptionType::Number,
       .maximum = 1,
       .help = "The probability that LexRank's walk follows a similarity. Default: 0.85."});
}

}  // namespace

std::vector<Keyphrase> requested_keyphrases(const Request& request) {
  const auto rows = request.options().rows("keyphrases");
  if (!rows) return normalize_keyphrases(extracted_keyphrases(request));
  std::vector<Keyphrase> keyphrases(rows->size());
  std::ranges::transform(*rows, keyphrases.begin(), read_keyphrase);
  return normalize_keyphrases(std::move(keyphrases));
}

void declare_evidence_functions(Catalog& catalog) {
  catalog.method({.name = "hybrid", .summarize = summarize_by_hybrid});
  catalog.method({.name = "outcome", .summarize = summarize_by_outcomes});
  catalog.method({.name = "keyphrase", .summarize = summarize_by_keyphrases});
  catalog.method({.name = "lexrank", .summarize = summarize_by_lexrank});
  declare_evidence_options(catalog);
  catalog.table(
      {.name = "score_outcomes",
       .arguments = {"doc"},
       .columns = {"sentence_no INTEGER", "text TEXT", "score REAL", "rules REAL", "bayes REAL",
                   "ngrams REAL", "position REAL", "length REAL", "semantic REAL"},
       .help = "How likely each sentence is to state a health outcome, by six classifiers "
               "and their weighted sum."},
      list_outcomes);
  catalog.table({.name = "extract_keyphrases",
                 .arguments = {"doc"},
                 .columns = {"rank INTEGER", "phrase TEXT", "score REAL"},
                 .help = "The document's keyphrases, best first."},
                list_keyphrases);
  catalog.table({.name = "hybrid_candidates",
                 .arguments = {"doc"},
                 .columns = {"sentence_no INTEGER", "text TEXT", "score REAL", "by_outcome INTEGER",
                             "by_keyphrases INTEGER"},
                 .help = "The sentences that the hybrid method starts from."},
                list_candidates);
  declare_entailment_functions(catalog);
}

}  // namespace medsum
