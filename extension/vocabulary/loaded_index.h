// What the process holds of one compiled index. Every Vocabulary over that index shares it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "vocabulary/pages.h"

namespace medsum {

class LoadedIndex {
 public:
  // Throws UsageError if the manifest is damaged or of another version.
  explicit LoadedIndex(std::string_view manifest);

  const std::string& digest() const { return digest_; }
  PageCache& pages() { return pages_; }

  // The values behind Vocabulary::derived(). keep_derived() returns the first that was offered.
  const void* find_derived(const void* key);
  const void* keep_derived(const void* key, const std::shared_ptr<const void>& value);

 private:
  void validate(Section section, const char* page, uint32_t records) const;

  std::string digest_;
  PageCache pages_;
  std::mutex mutex_;
  std::map<const void*, std::shared_ptr<const void>> derived_;
};

}  // namespace medsum
