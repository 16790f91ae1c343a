// The exceptions that reach users. They become SQLite errors once, at the boundary.
#pragma once

#include <stdexcept>

namespace medsum {

// A message says what was found, what was expected and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One document or file cannot be used. Collections skip it, and `on_error` applies.
class InputError : public Error {
 public:
  using Error::Error;
};

// The call cannot work for any document: a wrong option, no vocabulary, a damaged index.
class UsageError : public Error {
 public:
  using Error::Error;
};

class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace medsum
