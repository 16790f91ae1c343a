// The summarizer's training data, from the code that the product runs. See summarizer.py.
//
//   train_summarizer phrases   FOLDER         < examples
//   train_summarizer sentences FOLDER WEIGHTS < examples    (needs the phrase table)
//   train_summarizer forecasts FOLDER WEIGHTS < examples    (and the sentence trees)
//   train_summarizer summaries FOLDER WEIGHTS [SETTING VALUE]… < examples
//
// An example is a line that gives a layout, a tab and the path of a JATS article.
#include "summary/learned/summarizer.h"

#include <tsl/robin_map.h>

#include <functional>
#include <iostream>
#include <map>
#include <sstream>

#include "base/error.h"
#include "document/blocks.h"
#include "document/readers.h"
#include "matrices.h"

namespace medsum::train {
namespace {

using namespace learned;

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

// The sentences without headings or title.
std::string bare_text(const Article& article, std::string_view paragraph_break) {
  std::string text;
  uint32_t paragraph = 0;
  for (const Sentence& sentence : article.sentences) {
    if (!text.empty()) text += sentence.paragraph == paragraph ? " " : paragraph_break;
    text += sentence.span.in(article.text);
    paragraph = sentence.paragraph;
  }
  return text;
}

// Nobody summarizes abstracts, so the stand-in is where the body sums itself up.
std::string summing_up(Article article) {
  constexpr int kOpeningSentences = 4;
  constexpr int kClosingSentences = 5;
  const Document body(std::move(article));
  std::string text = body.article().title;
  int opening = 0;
  int closing = 0;
  for (uint32_t index = 0; index < body.sentence_count(); ++index) {
    const SectionRole role = body.role(index);
    if ((role == SectionRole::Discussion && opening++ < kOpeningSentences) ||
        (role == SectionRole::Conclusions && closing++ < kClosingSentences)) {
      text += concat(' ', body.text(index));
    }
  }
  return closing > 0 ? text : "";
}

struct Example {
  Article article;
  std::string reference;
};

// The article with some of its structure withheld, as users may have it.
Example make_example(std::string_view layout, Article article) {
  if (layout.starts_with("abstract")) {
    std::string reference = summing_up(article);
    article.sentences.clear();
    article.title.clear();
    use_abstract_as_body(article);
    if (layout == "abstract_bare") article = read_article(bare_text(article, " "));
    return {std::move(article), std::move(reference)};
  }
  std::string reference = std::exchange(article.abstract, {});
  if (layout == "jats") return {std::move(article), std::move(reference)};
  std::string text;
  if (layout == "titled") text = concat(article.title, "\n\n", article.text);
  if (layout == "headings") text = article.text;
  if (layout == "paragraphs") text = bare_text(article, "\n\n");
  if (layout == "run_on") text = bare_text(article, " ");
  if (layout == "lower_case") text = to_lower(bare_text(article, " "));
  if (text.empty() && !article.sentences.empty()) throw Error(concat("unknown layout ", layout));
  return {read_article(text), std::move(reference)};
}

// How often the reference has each phrase.
class Reference {
 public:
  explicit Reference(std::string reference) : text(std::move(reference)) {
    Lexicon lexicon;
    const std::vector<Token> tokens = lexicon.tokenize(text);
    for (const Hash hash : phrase_hashes(tokens, lexicon)) ++counts_[hash];
  }

  uint32_t count(const Phrase& phrase) const {
    const auto found = counts_.find(phrase.hash);
    return found == counts_.end() ? 0 : found->second;
  }

  // The share of a sentence's pairs that it has, counting a repeated pair once.
  float share_of(const Phrases& phrases, uint32_t sentence) const {
    std::vector<PhraseId> shared;
    for (const Term& term : phrases.terms(sentence)) {
      if (count(phrases[term.pair]) > 0) shared.push_back(term.pair);
    }
    std::ranges::sort(shared);
    const auto distinct = std::unique(shared.begin(), shared.end()) - shared.begin();
    return share(distinct, phrases.terms(sentence).size());
  }

  std::string text;

 private:
  tsl::robin_map<Hash, uint32_t> counts_;
};

void for_each_example(const std::function<void(const Document&, const Reference&)>& visit) {
  for (std::string line; std::getline(std::cin, line);) {
    const std::vector<std::string_view> fields = split(line, '\t');
    Example example =
        make_example(fields.at(0), read_article(read_file(std::string(fields.at(1)))));
    if (example.article.sentences.empty()) continue;
    visit(Document(std::move(example.article)), Reference(std::move(example.reference)));
  }
}

// Opens its files at the first rows, which tell the width.
class FeatureWriter {
 public:
  explicit FeatureWriter(std::string path) : path_(std::move(path)) {}

  void add(const FeatureRows& rows) {
    if (rows.values().empty()) return;
    if (!values_) {
      values_.emplace(path_, rows.names().size());
      std::ofstream(path_ + ".names") << join(rows.names(), "\n");
    }
    values_->add(rows.values());
  }

 private:
  std::string path_;
  std::optional<MatrixWriter<float>> values_;
};

void write_phrases(const std::string& folder) {
  SparseWriter sentence_keys(folder + "/sentence_keys");
  SparseWriter heading_keys(folder + "/heading_keys");
  MatrixWriter<float> labels(folder + "/labels", 3);
  MatrixWriter<uint32_t> uses(folder + "/uses", 4);
  for_each_example([&](const Document& document, const Reference& reference) {
    const Phrases phrases(document);
    const bool has_body = document.article().has_body;
    for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
      std::vector<uint32_t> keys;
      for (const Term& term : phrases.terms(sentence)) {
        keys.insert(keys.end(), {phrases[term.word].key, phrases[term.pair].key});
      }
      sentence_keys.add(keys);
      heading_keys.add(phrases.heading_keys(sentence));
      labels.add(std::array{reference.share_of(phrases, sentence),
                            static_cast<float>(document.role(sentence)), has_body ? 1.0F : 0.0F});
    }
    for (const Phrase& phrase : phrases.all()) {
      if (phrase.count == 0 || !has_body) continue;
      uses.add(std::array{phrase.key, static_cast<uint32_t>(phrase.kind), phrase.count,
                          reference.count(phrase)});
    }
  });
}

void write_sentences(const std::string& folder, const Weights& weights) {
  const PhraseTable table(weights);
  FeatureWriter features(folder + "/sentences");
  MatrixWriter<float> labels(folder + "/sentences.labels", 2);
  for_each_example([&](const Document& document, const Reference& reference) {
    if (reference.text.empty()) return;
    const Reading reading(document, table);
    features.add(sentence_features(reading));
    for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
      labels.add(std::array{reference.share_of(reading.phrases, sentence),
                            static_cast<float>(reading.phrases.terms(sentence).size())});
    }
  });
}

// The phrases of the best sentences, and of ever fewer of the rest.
void write_forecasts(const std::string& folder, const Weights& weights) {
  constexpr size_t kBest = 20;
  const PhraseTable table(weights);
  const BoostedTrees trees(weights, "sentences");
  std::array features = {FeatureWriter(folder + "/words"), FeatureWriter(folder + "/pairs")};
  std::array counts = {MatrixWriter<uint32_t>(folder + "/words.labels"),
                       MatrixWriter<uint32_t>(folder + "/pairs.labels")};
  for_each_example([&](const Document& document, const Reference& reference) {
    if (reference.text.empty()) return;
    const Reading reading(document, table);
    const std::vector<float> scores = score_sentences(reading, trees);
    const std::vector<uint32_t> order = best_first(scores);
    std::vector<uint32_t> sentences;
    for (size_t rank = 0; rank < order.size(); rank += rank < kBest ? 1 : rank / 6) {
      sentences.push_back(order[rank]);
    }
    const PhraseList list = phrases_of(reading.phrases, sentences);
    const PhraseFeatures describer(reading, scores);
    for (const size_t kind : {0, 1}) {
      const std::vector<PhraseId>& ids = kind == 0 ? list.words : list.pairs;
      features[kind].add(describer.rows(ids));
      for (const PhraseId id : ids) counts[kind].add(reference.count(reading.phrases[id]));
    }
  });
}

// Each example's readable summary and its reference, by weights that are not yet compiled in.
void write_summaries(const std::string& folder, const Weights& weights,
                     std::span<const std::string> arguments) {
  const Model model(weights);
  Settings settings;
  float words = 200;
  float ratio = 0;
  float exchange = 1;
  const std::map<std::string, float*> named = {{"words", &words},
                                               {"ratio", &ratio},
                                               {"exchange", &exchange},
                                               {"word_weight", &settings.search.word_weight},
                                               {"flaw_weight", &settings.flaw_weight}};
  for (size_t at = 0; at + 1 < arguments.size(); at += 2) {
    *named.at(arguments[at]) = std::stof(arguments[at + 1]);
  }
  settings.search.exchange = exchange > 0;

  std::ofstream pairs(folder + "/summaries.jsonl");
  for_each_example([&](const Document& document, const Reference& reference) {
    const Budget budget =
        ratio > 0 ? share_of_words(document, ratio) : Budget{.words = static_cast<uint32_t>(words)};
    const Summary summary = Summarizer(document, std::nullopt, model).summarize(budget, settings);
    std::vector<uint32_t> sentences;
    for (const Pick& pick : in_document_order(summary)) sentences.push_back(pick.sentence);
    const std::string text =
        join_sentences(ReadableWriter(document).write(sentences, budget.words));
    pairs << Json(Json::Array{text, reference.text}).dump() << '\n';
  });
}

void run(std::span<const std::string> arguments) {
  if (arguments.size() == 2 && arguments[0] == "phrases") return write_phrases(arguments[1]);
  if (arguments.size() < 3) throw Error("usage: train_summarizer STEP FOLDER [WEIGHTS] < examples");
  const std::string bytes = read_file(arguments[2]);
  const Weights weights(bytes);
  if (arguments[0] == "sentences") return write_sentences(arguments[1], weights);
  if (arguments[0] == "forecasts") return write_forecasts(arguments[1], weights);
  if (arguments[0] == "summaries")
    return write_summaries(arguments[1], weights, arguments.subspan(3));
  throw Error("unknown step " + arguments[0]);
}

}  // namespace
}  // namespace medsum::train

int main(int count, char** arguments) {
  try {
    medsum::train::run(std::vector<std::string>(arguments + 1, arguments + count));
  } catch (const std::exception& error) {
    std::cerr << "train_summarizer: " << error.what() << '\n';
    return 1;
  }
}
