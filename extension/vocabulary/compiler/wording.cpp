#include "vocabulary/compiler/wording.h"

#include <tsl/robin_map.h>

#include <cmath>
#include <tuple>
#include <utility>

#include "base/workers.h"
#include "vocabulary/compiler/aliases.h"
#include "vocabulary/compiler/dictionary.h"

namespace medsum {
namespace {

constexpr uint32_t kConceptsPerBatch = 4096;

// What a range of concepts contributes.
struct Batch {
  Lists<ProfileWord> profiles;  // With counts for weights.
  std::vector<std::pair<uint32_t, uint32_t>> concepts_with_stem;
  std::vector<std::pair<TypeId, uint32_t>> type_words;
  std::vector<KeyedEntry> entries;
};

struct Input {
  const Concepts& concepts;
  const Types& types;
  const Numbering& numbering;
  TypeSet disorder_types = types.disorders();
  StringArena definition_strings;
  Lists<std::string_view> definitions;

  void read_definitions(VocabularyTables& tables) {
    std::deque<std::pair<ConceptIndex, std::string_view>> rows;
    tables.scan("mrdef", {"CUI", "DEF"}, {"SUPPRESS"}, [&](VocabularyTables::Row row) {
      const std::optional<ConceptIndex> index = concepts.find(row[0]);
      if (!index || is_suppressed(row[2])) return;
      rows.emplace_back(*index, definition_strings.keep(row[1]));
    });
    definitions = Lists<std::string_view>::gather(concepts.size(), [&](const auto& put) {
      for (const auto& [index, definition] : rows) put(index, definition);
    });
    definitions.sort_and_deduplicate();
  }
};

class BatchAnalyzer {
 public:
  explicit BatchAnalyzer(const Input& input) : input_(input) {}

  Batch analyze(Span ids) && {
    for (ConceptId id = ids.begin; id < ids.end; ++id) read_concept(input_.numbering.index_of[id]);
    for (StemId stem = 0; stem < concepts_with_stem_.size(); ++stem) {
      if (concepts_with_stem_[stem] == 0) continue;
      batch_.concepts_with_stem.emplace_back(short_hash(stem), concepts_with_stem_[stem]);
    }
    batch_.profiles.items.shrink_to_fit();

    // The lexicon and the tokens are complete only now.
    for (uint32_t i = 0; i < terms_.items.size(); ++i) terms_.items[i].tokens = term_tokens_[i];
    EntryMaker maker(lexicon_);
    for (uint32_t i = 0; i < ids.size(); ++i) {
      check_interrupt();
      maker.add_concept(ids.begin + i, terms_[i]);
    }
    batch_.entries = std::move(maker).finish();
    return std::move(batch_);
  }

 private:
  uint32_t short_hash(StemId stem) const {
    return static_cast<uint32_t>(lexicon_.stems()[stem].hash);
  }

  bool is_profile_word(const Token& token) const {
    const Word& word = lexicon_.word(token);
    return word.is_content() && word.kind != WordKind::Number;
  }

  // Appends the text's tokens, and notes its stems for the profile.
  void tokenize(std::string_view text, std::vector<Token>& tokens) {
    const size_t start = tokens.size();
    lexicon_.tokenize(text, {0, static_cast<uint32_t>(text.size())}, tokens);
    counts_.resize(lexicon_.stems().size());
    for (const Token& token : std::span(tokens).subspan(start)) {
      if (is_profile_word(token) && counts_[token.stem]++ == 0) stems_.push_back(token.stem);
    }
  }

  // Many sources repeat a string. The best of them stands for all.
  void read_distinct_terms(ConceptIndex index) {
    sorted_terms_.clear();
    for (const TermString& term : input_.concepts.terms(index)) sorted_terms_.push_back(&term);
    std::ranges::sort(sorted_terms_, {}, [](const TermString* term) {
      return std::tuple(term->text, term->is_abbreviation, term->source_rank);
    });
    const auto same = [](const TermString* a, const TermString* b) {
      return a->text == b->text && a->is_abbreviation == b->is_abbreviation;
    };
    sorted_terms_.erase(std::unique(sorted_terms_.begin(), sorted_terms_.end(), same),
                        sorted_terms_.end());
  }

  void read_concept(ConceptIndex index) {
    check_interrupt();
    read_distinct_terms(index);
    const std::span<const TypeId> types = input_.types.of(index);
    for (const TermString* term : sorted_terms_) {
      tokenize(term->text, term_tokens_.items);
      term_tokens_.end_list();
      terms_.items.push_back({.term = term, .is_name = term->text == input_.concepts.name(index)});
      const std::span<const Token> tokens = term_tokens_[term_tokens_.size() - 1];
      if (types.size() == 1 && tokens.size() == 1 && is_profile_word(tokens[0])) {
        batch_.type_words.emplace_back(types[0], short_hash(tokens[0].stem));
      }
    }
    add_aliases(index);
    terms_.end_list();
    for (const std::string_view definition : input_.definitions[index]) {
      definition_tokens_.clear();
      tokenize(definition, definition_tokens_);
    }
    end_profile();
  }

  // They are found in text, but stay out of the profile.
  void add_aliases(ConceptIndex index) {
    const auto is_disorder = [&](TypeId type) { return input_.disorder_types[type]; };
    for (const auto& [text, is_listed] :
         find_aliases(input_.concepts.name(index), sorted_terms_,
                      std::ranges::any_of(input_.types.of(index), is_disorder))) {
      const TermString& alias =
          aliases_.emplace_back(TermString{.text = alias_strings_.keep(text),
                                           .source_rank = is_listed ? uint8_t{0} : kUnlistedSource,
                                           .is_alias = true});
      lexicon_.tokenize(alias.text, {0, static_cast<uint32_t>(text.size())}, term_tokens_.items);
      term_tokens_.end_list();
      terms_.items.push_back({.term = &alias});
    }
  }

  void end_profile() {
    concepts_with_stem_.resize(counts_.size());
    std::ranges::sort(stems_, {}, [&](StemId stem) { return short_hash(stem); });
    std::vector<ProfileWord>& words = batch_.profiles.items;
    const size_t start = words.size();
    for (const StemId stem : stems_) {
      if (words.size() == start || words.back().stem != short_hash(stem)) {
        words.push_back({short_hash(stem), 0});
      }
      words.back().weight += static_cast<float>(std::exchange(counts_[stem], 0));
      ++concepts_with_stem_[stem];
    }
    batch_.profiles.end_list();
    stems_.clear();
  }

  const Input& input_;
  Batch batch_;
  Lexicon lexicon_;
  StringArena alias_strings_;
  std::deque<TermString> aliases_;
  Lists<TokenizedTerm> terms_;                // By concept.
  Lists<Token> term_tokens_;                  // By term.
  std::vector<uint32_t> concepts_with_stem_;  // By StemId.

  // The concept in hand.
  std::vector<const TermString*> sorted_terms_;
  std::vector<Token> definition_tokens_;
  std::vector<StemId> stems_;
  std::vector<uint32_t> counts_;  // By StemId.
};

using StemCounts = tsl::robin_map<uint32_t, uint32_t>;

// weight = (1 + ln count) * ln(1 + concepts / concepts with the stem), scaled to unit length.
void weigh(Lists<ProfileWord>& profiles, const StemCounts& concepts_with_stem, double concepts) {
  for (uint32_t i = 0; i < profiles.size(); ++i) {
    double squares = 0;
    for (ProfileWord& word : profiles[i]) {
      word.weight = static_cast<float>((1 + std::log(double{word.weight})) *
                                       std::log(1 + concepts / concepts_with_stem.at(word.stem)));
      squares += double{word.weight} * word.weight;
    }
    const double length = std::sqrt(squares);
    for (ProfileWord& word : profiles[i]) word.weight = static_cast<float>(word.weight / length);
  }
}

void write_profiles(std::vector<Batch>& batches, const StemCounts& concepts_with_stem,
                    uint32_t concepts, PageWriter& writer) {
  Workers workers;
  for (Batch& batch : batches) {
    workers.submit([&, &profiles = batch.profiles] {
      weigh(profiles, concepts_with_stem, concepts);
      return [&] {
        for (uint32_t i = 0; i < profiles.size(); ++i) writer.add(Section::Profiles, profiles[i]);
        profiles = {};
      };
    });
  }
  workers.finish();
}

void write_type_words(const std::vector<Batch>& batches, size_t types, PageWriter& writer) {
  auto words = Lists<uint32_t>::gather(types, [&](const auto& put) {
    for (const Batch& batch : batches) {
      for (const auto& [type, stem] : batch.type_words) put(type, stem);
    }
  });
  words.sort_and_deduplicate();
  for (uint32_t type = 0; type < types; ++type) writer.add(Section::TypeWords, words[type]);
}

}  // namespace

size_t compile_wording(VocabularyTables& tables, const Concepts& concepts, const Types& types,
                       const Numbering& numbering, PageWriter& writer) {
  Input input{concepts, types, numbering};
  input.read_definitions(tables);

  std::vector<Batch> batches((concepts.size() + kConceptsPerBatch - 1) / kConceptsPerBatch);
  std::vector<std::vector<KeyedEntry>> entries;
  StemCounts concepts_with_stem;
  Workers workers;
  for (uint32_t i = 0; i < batches.size(); ++i) {
    const Span ids{i * kConceptsPerBatch, std::min((i + 1) * kConceptsPerBatch, concepts.size())};
    workers.submit([&, ids, &batch = batches[i]] {
      batch = BatchAnalyzer(input).analyze(ids);
      return [&] {
        for (const auto& [stem, count] : std::exchange(batch.concepts_with_stem, {})) {
          concepts_with_stem[stem] += count;
        }
        entries.push_back(std::move(batch.entries));
      };
    });
  }
  workers.finish();

  write_profiles(batches, concepts_with_stem, concepts.size(), writer);
  write_type_words(batches, types.size(), writer);
  return write_dictionary(std::move(entries), writer);
}

}  // namespace medsum
