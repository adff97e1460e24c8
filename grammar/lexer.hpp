#pragma once

// The parser needs no list of tokens, but the formatter does.

#include <cstdint>
#include <string>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

struct Token {
  enum class Sort : std::uint8_t { name, keyword, number, quoted, sign, comment, run };
  Sort sort = Sort::sign;
  /// In a keyboard's signs, and a keyword in lower case.
  std::string text;
  std::size_t line_breaks_before = 0;
  bool has_space_before = false;
  /// It is the first of a declaration, amendment, clause, field, row or statement.
  bool is_start = false;
  bool in_type = false;
  /// In an expression that is read as a cell.
  bool in_cell = false;

  bool is(Sort other) const { return sort == other; }
  /// Whether it is one of these signs, each of one character.
  bool is_sign(std::string_view signs) const {
    return is(Sort::sign) && text.size() == 1 && signs.find(text[0]) != std::string_view::npos;
  }
  bool is_keyword(std::string_view word) const { return is(Sort::keyword) && text == word; }
};

/// `file` has no errors.
std::vector<Token> tokens_of(const File& file);

}  // namespace adjutant::syntax
