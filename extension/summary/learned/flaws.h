// What makes a sentence read badly, or mislead, once it is taken out of its article.
#pragma once

#include <cstdint>
#include <optional>

#include "summary/learned/features.h"

namespace medsum::learned {

// How much a sentence needs the one before it.
enum class Dependence : uint8_t {
  None,
  Loose,  // "Moreover, …" and "These results suggest…" can follow any finding.
  Tight,  // "However, …", "This enzyme…", "They…"
};

struct Flaws {
  bool fragment = false;          // Not a whole statement: a label, a formula, the start of a list.
  bool boilerplate = false;       // Ethics, consent, software, funding, the paper's own layout.
  bool points_elsewhere = false;  // "Table 2 shows…", "as described above"
  bool borrowed = false;          // Another study's finding, in a report of original work.
  bool outlook = false;  // An aim, a claim to be first or a call for more research: no finding.
  Dependence dependence = Dependence::None;
};

// In a case report, the sentence that "she" and "the patient" go back to: "A 45-year-old woman…"
std::optional<uint32_t> patient_introduction(const Phrases& phrases);

class FlawFinder {
 public:
  explicit FlawFinder(const Reading& reading);

  Flaws find(uint32_t sentence) const;

 private:
  bool is_fragment(uint32_t sentence) const;
  bool is_borrowed(uint32_t sentence) const;

  const Reading& reading_;
  // Only where most sentences have a capital, or a closing stop, does the lack of one tell.
  bool capitalized_;
  bool punctuated_;
  bool original_work_;
};

}  // namespace medsum::learned
