// The features of the `context` strategy. Texts come on standard input, each ended by a NUL byte.
//
//   train_context paragraphs INDEX FOLDER       the stems and concepts of each paragraph
//   train_context usages INDEX MODEL FOLDER     the surroundings of each article's concepts
//   train_context cases INDEX MODEL… FOLDER     the features of a term's senses, by each model
//
// INDEX is a folder that holds the pages of a compiled vocabulary, each named by its number. A case
// is three texts: the term, its true CUI and the document.
#include <fstream>
#include <iostream>
#include <iterator>
#include <list>

#include "document/readers.h"
#include "matrices.h"
#include "senses/context_model.h"
#include "vocabulary/loaded_index.h"
#include "vocabulary/matcher.h"

namespace medsum::train {
namespace {

std::vector<char> read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

Vocabulary open_index(const std::string& folder) {
  const auto read_page = [folder](uint32_t number) {
    return read_file(concat(folder, '/', number));
  };
  const PageBytes manifest = read_page(kManifestPage);
  return {std::make_shared<LoadedIndex>(std::string_view(manifest.data(), manifest.size())),
          read_page};
}

struct Model {
  explicit Model(const std::string& path)
      : bytes(read_file(path)), space(Weights({bytes.data(), bytes.size()})) {}

  std::vector<char> bytes;
  TopicSpace space;
};

bool read_text(std::string& text) { return static_cast<bool>(std::getline(std::cin, text, '\0')); }

void write_paragraphs(const Vocabulary& vocabulary, const std::string& folder) {
  MatrixWriter<uint32_t> keys(folder + "/concept_keys", 2);
  for (ConceptId id = 0; id < vocabulary.concept_count(); ++id) {
    keys.add(concept_keys(vocabulary, id));
  }
  MatrixWriter<uint32_t> stems(folder + "/stems", 3);  // The article, the paragraph and the stem.
  MatrixWriter<uint32_t> concepts(folder + "/concepts", 3);
  uint32_t article = 0;
  uint32_t paragraph = 0;
  for (std::string bytes; read_text(bytes); ++article) {
    const Document document(read_article(bytes));
    const Mentions found = match_concepts(document, vocabulary);
    auto mention = found.mentions.begin();
    for (uint32_t first = 0, end = 0; first < document.sentence_count(); first = end, ++paragraph) {
      while (end < document.sentence_count() &&
             document.sentence(end).paragraph == document.sentence(first).paragraph) {
        ++end;
      }
      const Span tokens{document.token_range(first).begin, document.token_range(end - 1).end};
      for (const StemCount& count : count_stems(document, tokens)) {
        stems.add(std::array{article, paragraph, count.stem});
      }
      for (; mention != found.mentions.end() && mention->sentence < end; ++mention) {
        if (mention->senses.size() > 1) continue;
        concepts.add(std::array{article, paragraph, found.senses_of(*mention)[0].id});
      }
    }
  }
}

void write_usages(const Vocabulary& vocabulary, const Model& model, const std::string& folder) {
  MatrixWriter<uint32_t> usages(folder + "/usages", 3);  // The article, concept and mentions.
  MatrixWriter<float> topics(folder + "/topics", Topic::kDimensions);
  uint32_t article = 0;
  for (std::string bytes; read_text(bytes); ++article) {
    const Document document(read_article(bytes));
    const Mentions found = match_concepts(document, vocabulary);
    const Terms terms(found);
    std::vector<std::vector<uint32_t>> by_term(terms.count());
    for (uint32_t index = 0; index < found.mentions.size(); ++index) {
      by_term[terms.of_mention(index)].push_back(index);
    }
    const Span all{0, static_cast<uint32_t>(document.tokens().size())};
    for (TermId term = 0; term < terms.count(); ++term) {
      if (terms.is_ambiguous(term)) continue;
      const auto count = static_cast<uint32_t>(by_term[term].size());
      usages.add(std::array{article, terms.concepts(term)[0], count});
      topics.add(surroundings(by_term[term], found, document, all, model.space).values());
    }
  }
}

// Leaves only the target that is spelled as `term`, if there is one.
void keep_target(std::vector<Context>& contexts, std::string_view term,
                 const SenseEvidence& evidence) {
  const auto is_term = [&](uint32_t index) {
    return evidence.mentions.mentions[index].span.in(evidence.document.text()) == term;
  };
  for (Context& context : contexts) {
    std::erase_if(context.targets, [&](const Context::Target& target) {
      return std::ranges::none_of(target.mentions, is_term);
    });
    context.targets.resize(std::min<size_t>(context.targets.size(), 1));
  }
  std::erase_if(contexts, [](const Context& context) { return context.targets.empty(); });
}

void write_cases(const Vocabulary& vocabulary, const std::list<Model>& models,
                 const std::string& folder) {
  MatrixWriter<uint32_t> labels(folder + "/labels", 3);  // The case, the model, and if it is true.
  MatrixWriter<float> rows(folder + "/features", kSenseFeatureCount);
  uint32_t number = 0;
  for (std::string term, cui, text; read_text(term) && read_text(cui) && read_text(text);
       ++number) {
    const Document document(read_article(text));
    const Mentions found = match_concepts(document, vocabulary);
    const Terms terms(found);
    const SenseEvidence evidence{document, vocabulary, found, terms};
    std::vector<Context> contexts = find_contexts(document, found, terms, {});
    keep_target(contexts, term, evidence);
    uint32_t model_number = 0;
    const auto write = [&](const Context& /*context*/, const Context::Target& target,
                           std::span<const SenseFeatures> features) {
      for (size_t sense = 0; sense < features.size(); ++sense) {
        const bool is_true = vocabulary.cui(terms.concepts(target.term)[sense]) == cui;
        labels.add(std::array{number, model_number, is_true ? 1U : 0U});
        rows.add(features[sense]);
      }
    };
    for (const Model& model : models) {
      describe_senses(evidence, contexts, {}, model.space, write);
      ++model_number;
    }
  }
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3) throw std::invalid_argument("see the head of tools/train/context.cpp");
  const Vocabulary vocabulary = open_index(arguments[1]);
  const std::list<Model> models(arguments.begin() + 2, arguments.end() - 1);
  if (arguments[0] == "paragraphs") return write_paragraphs(vocabulary, arguments.back());
  if (arguments[0] == "cases") return write_cases(vocabulary, models, arguments.back());
  if (arguments[0] != "usages" || models.size() != 1)
    throw std::invalid_argument("unknown command");
  write_usages(vocabulary, models.front(), arguments.back());
}

}  // namespace
}  // namespace medsum::train

int main(int count, char** arguments) try {
  medsum::train::run({arguments + 1, arguments + count});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
