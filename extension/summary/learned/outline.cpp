#include "summary/learned/outline.h"

#include <algorithm>

#include "base/interrupt.h"

namespace medsum::learned {
namespace {

using PerRole = std::array<float, kSectionRoles>;

LinearScores score_sentence(const Phrases& phrases, const PhraseTable& table,
                            std::span<const PhraseOutline> known, uint32_t sentence) {
  std::array<int32_t, kLinearScores> sums{};
  const auto add = [&](const PhraseFacts& facts) {
    for (size_t i = 0; i < kLinearScores; ++i) sums[i] += facts.weights[i];
  };
  for (const Term& term : phrases.terms(sentence)) {
    add(known[term.word].facts);
    add(known[term.pair].facts);
  }
  for (const PhraseKey key : phrases.heading_keys(sentence)) add(table.find(key));
  return table.scores(sums, 2 * phrases.terms(sentence).size());
}

// What it costs to go from one role (row) to another, in sentences' worth of evidence. Methods
// may come last.
constexpr std::array<PerRole, kSectionRoles> kSwitchCosts = {{
    {0.0F, 0.3F, 0.8F, 1.5F, 1.5F},
    {5.0F, 0.0F, 0.3F, 1.5F, 1.5F},
    {5.0F, 3.0F, 0.0F, 0.3F, 0.6F},
    {5.0F, 2.0F, 3.0F, 0.0F, 0.0F},
    {5.0F, 2.0F, 5.0F, 5.0F, 0.0F},
}};

// The best sequence of roles that agrees with the headings (Viterbi).
void infer_roles(const Document& document, std::span<SentenceOutline> sentences) {
  constexpr float kAgainstHeading = 100;
  std::vector<std::array<uint8_t, kSectionRoles>> came_from(sentences.size());
  PerRole best = {0, -1, -1, -1, -1};
  for (uint32_t index = 0; index < sentences.size(); ++index) {
    const auto headed = static_cast<size_t>(document.role(index));
    const float leader = std::ranges::max(best);
    PerRole next{};
    for (size_t to = 0; to < kSectionRoles; ++to) {
      const auto arriving = [&](size_t from) { return best[from] - kSwitchCosts[from][to]; };
      uint8_t& from = came_from[index][to];
      for (uint8_t other = 1; other < kSectionRoles; ++other) {
        if (arriving(other) > arriving(from)) from = other;
      }
      next[to] = arriving(from) - leader + sentences[index].role_score(to) -
                 (headed != 0 && headed != to + 1 ? kAgainstHeading : 0);
    }
    best = next;
  }
  auto role = static_cast<size_t>(std::ranges::max_element(best) - best.begin());
  for (size_t index = sentences.size(); index-- > 0; role = came_from[index][role]) {
    sentences[index].role = static_cast<SectionRole>(role + 1);
  }
}

template <class Key>
void mark_runs(std::span<SentenceOutline> sentences, Span SentenceOutline::*run, Key key) {
  for (uint32_t begin = 0, end = 0; begin < sentences.size(); begin = end) {
    while (end < sentences.size() && key(end) == key(begin)) ++end;
    for (uint32_t index = begin; index < end; ++index) sentences[index].*run = {begin, end};
  }
}

Zone zone_of(const SentenceOutline& sentence, uint32_t index, uint32_t count) {
  constexpr uint32_t kReach = 5;  // Sentences.
  const bool ends_role = index + kReach >= sentence.role_run.end;
  if (sentence.role == SectionRole::Conclusions) return Zone::Closing;
  if (sentence.role == SectionRole::Discussion) {
    if (index < sentence.role_run.begin + kReach) return Zone::DiscussionOpening;
    if (ends_role && index + kReach >= count) return Zone::Closing;
  }
  if (index < 3) return Zone::Opening;
  return sentence.role == SectionRole::Background && ends_role ? Zone::Aim : Zone::Elsewhere;
}

// The wording decides, helped by the section: a discussion holds both results and conclusions.
Part part_of(const SentenceOutline& sentence, bool headed) {
  constexpr std::array<std::array<float, kAbstractParts>, kSectionRoles> kFit = {{
      {0.5F, 0.0F, 0.0F, 0.0F},
      {0.0F, 0.9F, 0.0F, -0.5F},
      {-0.3F, 0.0F, 0.6F, 0.0F},
      {-0.1F, -0.1F, 0.2F, 0.2F},
      {-0.2F, -0.2F, 0.0F, 0.6F},
  }};
  std::array<float, kAbstractParts> scores{};
  for (size_t part = 0; part < kAbstractParts; ++part) {
    scores[part] =
        sentence.part_score(part) + kFit[sentence.role_index()][part] * (headed ? 1 : 0.6F);
  }
  return static_cast<Part>(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace

Outline::Outline(const Phrases& text, const PhraseTable& table)
    : phrases(text.all().size()), sentences(text.document().sentence_count()) {
  constexpr PhraseId kAhead = 8;
  InterruptTicker tick;
  for (PhraseId id = 0; id < phrases.size(); ++id) {
    tick();
    if (id + 2 * kAhead < phrases.size()) {
      table.prefetch_bucket(text[id + 2 * kAhead].key);
      table.prefetch_entries(text[id + kAhead].key);
    }
    const PhraseFacts facts = table.find(text[id].key);
    phrases[id] = {facts, table.chance(text[id], facts), table.rarity(facts)};
  }
  const Document& document = text.document();
  const uint32_t count = document.sentence_count();
  for (uint32_t index = 0; index < count; ++index) {
    tick();
    sentences[index].scores = score_sentence(text, table, phrases, index);
  }
  infer_roles(document, sentences);
  mark_runs(sentences, &SentenceOutline::role_run, [&](uint32_t i) { return sentences[i].role; });
  mark_runs(sentences, &SentenceOutline::section_run,
            [&](uint32_t i) { return document.sentence(i).section; });
  mark_runs(sentences, &SentenceOutline::paragraph_run,
            [&](uint32_t i) { return document.sentence(i).paragraph; });

  const float share = 1.0F / static_cast<float>(count);
  for (uint32_t index = 0; index < count; ++index) {
    SentenceOutline& sentence = sentences[index];
    const bool headed = document.role(index) != SectionRole::Unknown;
    sentence.zone = zone_of(sentence, index, count);
    sentence.part = part_of(sentence, headed);
    role_shares[sentence.role_index()] += share;
    headed_share += headed ? share : 0;
    role_saliences[sentence.role_index()] += share * sentence.salience();
    for (size_t part = 0; part < kAbstractParts; ++part) {
      mean_part_scores[part] += share * sentence.part_score(part);
    }
  }
  for (size_t role = 0; role < kSectionRoles; ++role) {
    if (role_shares[role] > 0) role_saliences[role] /= role_shares[role];
  }
}

}  // namespace medsum::learned
