// A first reading of a document: what each sentence's wording suggests, and where it stands in the
// argument. Headings tell that where there are any; elsewhere it is inferred.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "summary/learned/phrase_table.h"
#include "summary/learned/phrases.h"

namespace medsum::learned {

// The parts of a structured abstract.
enum class Part : uint8_t { Background, Methods, Results, Conclusions };
inline constexpr std::array<std::string_view, kAbstractParts> kPartNames = {
    "Background", "Methods", "Results", "Conclusions"};

// The places where authors sum up.
enum class Zone : uint8_t { Elsewhere, Opening, Aim, DiscussionOpening, Closing };
inline constexpr size_t kZones = 5;

struct SentenceOutline {
  LinearScores scores{};
  SectionRole role = SectionRole::Background;  // Never Unknown.
  Part part = Part::Background;
  Zone zone = Zone::Elsewhere;
  // The neighbouring sentences, itself included, that share its…
  Span role_run;
  Span section_run;
  Span paragraph_run;

  float salience() const { return scores[0]; }
  size_t role_index() const { return static_cast<size_t>(role) - 1; }
  float role_score(size_t index) const { return scores[1 + index]; }
  float part_score(size_t index) const { return scores[1 + kSectionRoles + index]; }
};

// One of each per phrase, apart from Phrase so that it needs no table.
struct PhraseOutline {
  PhraseFacts facts;
  float chance = 0;
  float rarity = 0;
};

struct Outline {
  Outline(const Phrases& phrases, const PhraseTable& table);

  std::vector<PhraseOutline> phrases;
  std::vector<SentenceOutline> sentences;
  std::array<float, kSectionRoles> role_shares{};  // Of the sentences.
  float headed_share = 0;                          // Sentences whose role a heading gives.
  // These hint at the field and the kind of article, which shape its abstract.
  std::array<float, kSectionRoles> role_saliences{};
  std::array<float, kAbstractParts> mean_part_scores{};
};

}  // namespace medsum::learned
