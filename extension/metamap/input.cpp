#include "metamap/input.h"

#include <charconv>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "metamap/ascii.h"
#include "text/unicode.h"

namespace medsum::metamap {
namespace {

constexpr std::string_view kPlaceholder = "00000000";

std::string encode_id(std::string_view key) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string id;
  for (const char c : key) {
    if (is_alphanumeric(c) || std::string_view("._-/:").find(c) != std::string_view::npos) {
      id += c;
    } else {
      const auto byte = static_cast<unsigned char>(c);
      id += {'%', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return id;
}

std::string_view identifier(const Article& article, std::string_view key) {
  for (const std::string_view id :
       std::initializer_list<std::string_view>{key, article.pmcid, article.pmid, article.doi}) {
    if (!id.empty()) return id;
  }
  return kPlaceholder;
}

// MetaMap would join a list item to what follows, and its time grows steeply with phrase length.
bool lacks_full_stop(std::string_view sentence) {
  const size_t last = sentence.find_last_not_of("\"') ");
  return last != std::string_view::npos && !contains(".?!", sentence.substr(last, 1));
}

}  // namespace

std::string input_record(const Article& article, std::string_view key) {
  std::string record = concat("PMID- ", encode_id(identifier(article, key)), "\nTX  - ");
  const std::string_view text = article.text;
  uint32_t written = article.sentences.empty() ? 0 : article.sentences.front().span.begin;
  for (const Sentence& sentence : article.sentences) {
    check_interrupt();
    if (sentence.span.begin > written) record.append(sentence.span.begin - written, ' ');
    const std::string ascii = to_ascii(sentence.span.in(text));
    record += ascii;
    if (lacks_full_stop(ascii)) record += '.';
    written = sentence.span.end;
  }
  return record + "\n\n";
}

std::string decode_id(std::string_view id) {
  std::string key;
  for (size_t i = 0; i < id.size(); ++i) {
    unsigned char byte = id[i];
    if (id[i] == '%' && i + 3 <= id.size()) {
      const char* digits = id.data() + i + 1;
      unsigned char decoded = 0;
      if (std::from_chars(digits, digits + 2, decoded, 16).ptr == digits + 2) {
        byte = decoded;
        i += 2;
      }
    }
    key += static_cast<char>(byte);
  }
  try {
    require_utf8(key);
    return key;
  } catch (const InputError&) {
    return std::string(id);  // Its '%' was the user's own.
  }
}

bool is_placeholder(std::string_view id) {
  if (id.ends_with(".tx")) id.remove_suffix(3);  // MetaMapLite adds the section.
  return id == "USER" || id.find_first_not_of('0') == std::string_view::npos;
}

}  // namespace medsum::metamap
