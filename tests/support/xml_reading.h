// What reading XML gives, in order, to compare a reading in pieces with one of the whole.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "document/xml_records.h"
#include "document/xml_stream.h"

namespace medsum::test {

struct XmlReading {
  std::vector<std::string> records;  // Each article's identifier and text, or its fault.
  std::string error;                 // What ended it early.

  // Whole, if `piece_bytes` is 0.
  XmlReading(std::string_view xml, size_t piece_bytes) {
    const ArticleReceiver receive = [&](const Article& article) {
      records.push_back(concat(article.pmid, ' ', article.text));
    };
    const FaultReceiver reject = [&](const InputError& fault) {
      records.emplace_back(fault.what());
    };
    const NextPart next = [&] {
      const std::string_view part = xml.substr(0, piece_bytes);
      xml.remove_prefix(part.size());
      return part;
    };
    try {
      if (piece_bytes == 0) {
        XmlRecordReader(Encoding::Declared, receive, reject).parse(xml);
      } else {
        read_xml_stream(next, receive, reject, piece_bytes);
      }
    } catch (const InputError& fault) {
      error = fault.what();
    }
  }
};

}  // namespace medsum::test
