// A sentence prepared for comparison with others. A statement owns all that it needs, so it can
// outlive its document and be compared with one from another.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "document/document.h"

namespace medsum {

class Vocabulary;
struct StatementTerms;

// Immutable and cheap to copy.
using Statement = std::shared_ptr<const StatementTerms>;

// A sentence from an article is held to the clinical standard, whatever its words.
enum class Origin : uint8_t { Unknown, Article };

// A loose sentence. Statements that are compared must share their vocabulary, if they have one.
Statement read_statement(std::string_view text, const Vocabulary* vocabulary = nullptr,
                         Origin origin = Origin::Unknown);

// The given sentences of a document, with the article's abbreviations spelled out.
std::vector<Statement> read_statements(const Document& document,
                                       std::span<const uint32_t> sentences,
                                       const Vocabulary* vocabulary = nullptr);

}  // namespace medsum
