#pragma once

// Text that is half typed has no tree, so completion and colouring read its words.

#include <cstdint>
#include <string>
#include <vector>

#include "base/source/source.hpp"

namespace adjutant::editing {

struct Word {
  enum class Sort : std::uint8_t { name, number, quoted, open_quote, comment, sign };
  Sort sort = Sort::sign;
  Span span;
  /// Folded, and without quotes.
  std::string key;

  bool is_named() const { return sort == Sort::name || sort == Sort::quoted; }
  /// Whether it is that keyword or sign.
  bool is(std::string_view text) const { return (sort == Sort::name || sort == Sort::sign) && key == text; }
};

using Words = std::vector<Word>;

/// `text` begins at the start of a line.
Words words_in(Span text);

bool is_quoted(std::string_view text);
Span without_quotes(Span name);

/// What stands around a place where someone is typing.
struct Cursor {
  Cursor(const SourceFile& file, std::size_t offset);

  /// The word `back` places before `typed`, from 1. An empty sign where there is none.
  const Word& last(std::size_t back = 1) const;

  /// From the start of the declaration or amendment, without comments, up to `typed`.
  Words before;
  /// The letters of a name, or of what is quoted, that end at the cursor. May be empty.
  Span typed;
  /// To the end of its line.
  Span after;
  bool is_in_comment = false;
  bool is_in_quotes = false;
  /// Nothing but `typed` stands before it on its line.
  bool opens_line = false;
};

}  // namespace adjutant::editing
