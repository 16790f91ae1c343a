#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/interrupt.h"
#include "summary/learned/features.h"

namespace medsum::learned {
namespace {

// Means over any range of sentences, in constant time.
class RunningMean {
 public:
  explicit RunningMean(std::span<const float> values) : sums_(values.size() + 1) {
    std::inclusive_scan(values.begin(), values.end(), sums_.begin() + 1, std::plus<>(), 0.0);
  }

  // The range is clipped to the document; an empty one gives -1.
  float over(int64_t begin, int64_t end) const {
    begin = std::max<int64_t>(begin, 0);
    end = std::min(end, std::ssize(sums_) - int64_t{1});
    return begin < end ? share(sums_[end] - sums_[begin], end - begin) : -1;
  }
  float over(Span run) const { return over(run.begin, run.end); }

 private:
  std::vector<double> sums_;
};

// A per-sentence measure, set against its neighbours and the whole document.
class Profile {
 public:
  explicit Profile(std::vector<float> values)
      : values_(std::move(values)), means_(values_), ranks_(values_.size()) {
    uint32_t rank = 0;
    for (const uint32_t sentence : best_first(values_)) ranks_[sentence] = rank++;
  }

  void add(std::string_view name, int64_t index, Span paragraph, FeatureRows& rows) const {
    rows.add(name, values_[index]);
    rows.add(name, ranks_[index]);
    rows.add(name, values_[index] - means_.over(0, std::ssize(values_)));
    rows.add(name, means_.over(index - 1, index));
    rows.add(name, means_.over(index + 1, index + 2));
    rows.add(name, means_.over(index - 4, index));
    rows.add(name, means_.over(index + 1, index + 5));
    rows.add(name, means_.over(paragraph));
  }

 private:
  std::vector<float> values_;
  RunningMean means_;
  std::vector<uint32_t> ranks_;
};

// Sums over the words of a sentence, or over its pairs.
struct Tally {
  float all = 0;
  float chance = 0;
  float log_odds = 0;
  float unknown = 0;
  // The rest count only phrases that have a content word.
  float content = 0;
  float content_chance = 0;
  float rarity = 0;
  float repeated = 0;
  float frequent = 0;
  float roles = 0;
  float first_uses = 0;
  float last_uses = 0;
  float cited_elsewhere = 0;
  float in_heading = 0;
  float title_rarity = 0;
  float centrality = 0;
  float best_elsewhere = 0;
  float support_elsewhere = 0;
  std::array<float, kSectionRoles> in_role{};
  std::array<float, kZones> in_zone{};
};

class SentenceDescriber {
 public:
  explicit SentenceDescriber(const Reading& reading)
      : reading_(reading), document_(reading.document), sentences_(reading.outline.sentences) {
    constexpr float kLeastSalience = 0.01F;
    for (const SentenceOutline& sentence : sentences_) {
      saliences_.push_back(std::max(kLeastSalience, sentence.salience()));
    }
    supports_ = measure_support(reading.phrases, saliences_);
    for (PhraseId id = 0; id < document_.lexicon().stems().size(); ++id) {
      const Phrase& word = reading.phrases[id];
      if (word.in_title && word.content_words > 0)
        title_rarity_ += reading.outline.phrases[id].rarity;
    }
    for (uint32_t index = 0; index < sentences_.size(); ++index) {
      if (index % 256 == 0) check_interrupt();
      Tally& words = words_.emplace_back();
      Tally& pairs = pairs_.emplace_back();
      for (const Term& term : reading.phrases.terms(index)) {
        tally(term.word, index, words);
        if (reading.phrases[term.pair].kind == PhraseKind::Pair) tally(term.pair, index, pairs);
      }
    }
  }

  FeatureRows rows() const {
    const Profile salience(saliences_);
    const Profile chance =
        profile([&](uint32_t i) { return share(pairs_[i].chance, pairs_[i].all + 2); });
    const Profile echo =
        profile([&](uint32_t i) { return share(pairs_[i].best_elsewhere, pairs_[i].content + 2); });
    const Profile centrality =
        profile([&](uint32_t i) { return share(words_[i].centrality, words_[i].content + 2); });
    const Profile citations = profile([&](uint32_t i) {
      return share(reading_.phrases.count_asides(i, AsideKind::Citation) > 0, 1);
    });
    std::vector<RunningMean> roles;
    for (size_t role = 0; role < kSectionRoles; ++role) {
      roles.emplace_back(each([&](uint32_t i) { return sentences_[i].role_score(role); }));
    }

    FeatureRows rows;
    InterruptTicker tick;
    for (uint32_t index = 0; index < sentences_.size(); ++index) {
      tick();
      const Span paragraph = sentences_[index].paragraph_run;
      salience.add("wording.salience", index, paragraph, rows);
      chance.add("recurrence.chance", index, paragraph, rows);
      echo.add("recurrence.echo", index, paragraph, rows);
      centrality.add("recurrence.centrality", index, paragraph, rows);
      citations.add("form.citations", index, paragraph, rows);
      add_role(index, roles, rows);
      add_position(index, rows);
      add_form(index, rows);
      add_tally(words_[index], rows);
      add_tally(pairs_[index], rows);
      add_document(rows);
      rows.end_row(sentences_.size());
    }
    return rows;
  }

 private:
  template <class Measure>
  std::vector<float> each(Measure measure) const {
    std::vector<float> values(sentences_.size());
    for (uint32_t index = 0; index < values.size(); ++index) values[index] = measure(index);
    return values;
  }
  template <class Measure>
  Profile profile(Measure measure) const {
    return Profile(each(measure));
  }

  void tally(PhraseId id, uint32_t index, Tally& sums) const {
    const Phrase& phrase = reading_.phrases[id];
    const PhraseOutline& known = reading_.outline.phrases[id];
    sums.all += 1;
    sums.chance += known.chance;
    sums.log_odds += known.facts.log_odds;
    sums.unknown += known.facts.log_articles == 0;
    if (phrase.content_words == 0) return;

    const Spread& spread = reading_.spreads[id];
    const uint32_t elsewhere = spread.sentences - 1;
    sums.content += 1;
    sums.content_chance += known.chance;
    sums.rarity += known.rarity;
    sums.in_heading += phrase.in_heading;
    sums.title_rarity += phrase.in_title ? known.rarity : 0;
    sums.roles += spread.roles();
    if (elsewhere == 0) return;

    sums.repeated += 1;
    sums.frequent += elsewhere >= 4;
    sums.first_uses += spread.first == index;
    sums.last_uses += spread.last == index;
    sums.cited_elsewhere += share(spread.cited, spread.sentences);
    sums.centrality +=
        known.rarity * std::sqrt(share(elsewhere + phrase.abbreviated_count, sentences_.size()));
    sums.best_elsewhere += supports_[id].best_apart_from(index);
    sums.support_elsewhere += std::sqrt(std::max(0.0F, supports_[id].sum - saliences_[index]));
    const SentenceOutline& sentence = sentences_[index];
    for (size_t role = 0; role < kSectionRoles; ++role) {
      sums.in_role[role] += spread.by_role[role] > (role == sentence.role_index());
    }
    for (size_t zone = 1; zone < kZones; ++zone) {
      sums.in_zone[zone] += spread.by_zone[zone] > (zone == static_cast<size_t>(sentence.zone));
    }
  }

  void add_tally(const Tally& sums, FeatureRows& rows) const {
    rows.add("recurrence.chance", share(sums.chance, sums.all));
    rows.add("wording.log_odds", share(sums.log_odds, sums.all));
    rows.add("wording.unknown", share(sums.unknown, sums.all));
    rows.add("wording.rarity", share(sums.rarity, sums.content));
    rows.add("title.share_of_sentence", share(sums.title_rarity, sums.rarity));
    rows.add("title.share_of_title", share(sums.title_rarity, title_rarity_));
    rows.add("title.headings", share(sums.in_heading, sums.content));
    for (const float sum :
         {sums.content_chance, sums.repeated, sums.frequent, sums.roles, sums.first_uses,
          sums.last_uses, sums.centrality, sums.best_elsewhere, sums.support_elsewhere}) {
      rows.add("recurrence.mean", share(sum, sums.content));
    }
    rows.add("recurrence.cited", share(sums.cited_elsewhere, sums.repeated));
    for (const float sum : sums.in_role) rows.add("recurrence.role", share(sum, sums.content));
    for (const float sum : std::span(sums.in_zone).subspan(1)) {
      rows.add("recurrence.zone", share(sum, sums.content));
    }
  }

  void add_role(int64_t index, std::span<const RunningMean> roles, FeatureRows& rows) const {
    constexpr int64_t kReach = 8;
    const SentenceOutline& sentence = sentences_[index];
    rows.add("position.headed_role", document_.role(index));
    rows.add("position.role", sentence.role);
    rows.add("position.zone", sentence.zone);
    for (size_t role = 0; role < kSectionRoles; ++role) {
      rows.add("wording.role", sentence.role_score(role));
      rows.add("wording.role_before", roles[role].over(index - kReach, index));
      rows.add("wording.role_after", roles[role].over(index + 1, index + 1 + kReach));
    }
    for (size_t part = 0; part < kAbstractParts; ++part) {
      rows.add("wording.part", sentence.part_score(part));
    }
  }

  void add_position(uint32_t index, FeatureRows& rows) const {
    const SentenceOutline& sentence = sentences_[index];
    for (const Span run : {Span{0, document_.sentence_count()}, sentence.role_run,
                           sentence.section_run, sentence.paragraph_run}) {
      rows.add("position.from_start", index - run.begin);
      rows.add("position.from_end", run.end - 1 - index);
      rows.add("position.share", share(index - run.begin, run.size()));
      rows.add("position.run_length", run.size());
    }
    const Sentence& own = document_.sentence(index);
    const Sentence& first = document_.sentence(sentence.role_run.begin);
    const Sentence& last = document_.sentence(sentence.role_run.end - 1);
    rows.add("position.paragraphs_before", int64_t{own.paragraph} - first.paragraph);
    rows.add("position.paragraphs_after", int64_t{last.paragraph} - own.paragraph);
    rows.add("position.sections_before", int64_t{own.section} - first.section);
    rows.add("position.heading_words", reading_.phrases.heading_keys(index).size());
  }

  void add_form(uint32_t index, FeatureRows& rows) const {
    const std::span<const Term> terms = reading_.phrases.terms(index);
    uint32_t numbers = 0;
    uint32_t echoed_numbers = 0;
    uint32_t bracketed = 0;
    uint32_t pauses = 0;
    uint32_t short_forms = 0;
    uint32_t run = 0;
    uint32_t longest_run = 0;
    for (const Term& term : terms) {
      const Phrase& word = reading_.phrases[term.word];
      numbers += word.numbers;
      echoed_numbers += word.numbers > 0 && reading_.spreads[term.pair].roles() > 1;
      bracketed += term.bracketed;
      pauses += term.after_punctuation;
      short_forms += word.is_short_form;
      run = reading_.spreads[term.pair].roles() > 1 ? run + 1 : 0;
      longest_run = std::max(longest_run, run);
    }
    uint32_t percentages = 0;
    for (const Token& token : document_.tokens(index)) {
      percentages += token.span.size() == 1 && document_.text()[token.span.begin] == '%';
    }
    rows.add("form.terms", terms.size());
    rows.add("form.content", share(words_[index].content, terms.size()));
    rows.add("form.numbers", share(numbers, terms.size()));
    rows.add("form.percentages", percentages);
    rows.add("form.bracketed", share(bracketed, terms.size()));
    rows.add("form.pauses", share(pauses, terms.size()));
    rows.add("form.short_forms", share(short_forms, terms.size()));
    rows.add("form.pointers", reading_.phrases.count_asides(index, AsideKind::Pointer));
    rows.add("recurrence.numbers", echoed_numbers);
    rows.add("recurrence.longest_run", longest_run);
    rows.add("wording.opening",
             terms.empty() ? 0 : reading_.outline.phrases[terms[0].pair].facts.weights[0]);
  }

  void add_document(FeatureRows& rows) const {
    rows.add("title.present", title_rarity_ > 0);
    rows.add("position.headed_share", reading_.outline.headed_share);
    for (const float part : reading_.outline.role_shares) rows.add("position.role_shares", part);
    for (const float mean : reading_.outline.role_saliences) rows.add("wording.article", mean);
    for (const float mean : reading_.outline.mean_part_scores) rows.add("wording.article", mean);
  }

  const Reading& reading_;
  const Document& document_;
  std::span<const SentenceOutline> sentences_;
  std::vector<float> saliences_;
  std::vector<Support> supports_;
  std::vector<Tally> words_;
  std::vector<Tally> pairs_;
  float title_rarity_ = 0;
};

}  // namespace

FeatureRows sentence_features(const Reading& reading) { return SentenceDescriber(reading).rows(); }

std::vector<uint32_t> best_first(std::span<const float> scores) {
  check_interrupt();
  std::vector<uint32_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(), [&](uint32_t index) { return scores[index]; });
  return order;
}

}  // namespace medsum::learned
