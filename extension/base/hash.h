// Hashes that are the same on every platform and in every release, because trained weights and
// the compiled index are keyed by them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace medsum {

using Hash = uint64_t;

Hash hash_bytes(std::string_view bytes);  // XXH3, 64 bits.

// XXH3, 128 bits, in hexadecimal: wide enough to stand for the content.
std::string content_digest(std::string_view bytes);

// The hash of an ordered pair, such as a bigram.
constexpr Hash hash_pair(Hash first, Hash second) {
  Hash mixed = first * 0x9E3779B97F4A7C15ULL + second;
  mixed = (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93ULL;
  return mixed ^ (mixed >> 32);
}

}  // namespace medsum
