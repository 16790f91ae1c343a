// Finds the sentences of MetaMap's output in an article by their words, so that offsets, line ends,
// markup and the way in which the text was folded to ASCII do not matter.
#pragma once

#include <cstdint>
#include <span>

#include "metamap/word_index.h"

namespace medsum::metamap {

// Three quarters of the sentence's words must be found, in order. Of equally good places, the first
// from `cursor` on wins; `cursor` then moves past it.
WordMatch find_sentence(std::span<const AsciiWord> sentence, const WordIndex& article,
                        uint32_t& cursor);

}  // namespace medsum::metamap
