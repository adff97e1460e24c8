#pragma once

// Writes syntax back as text that parses to the same tree, with each `previous` written out. It keeps no
// comments or layout.

#include <optional>
#include <string>
#include <string_view>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

enum class Spelling : std::uint8_t {
  as_written,
  /// One spelling for each name, number and operator, so that equal text means equal expressions.
  canonical,
};

std::string_view to_text(Keyword keyword);
/// Its keyword, or `sequence` or `standing example`.
std::string_view declaring_words(const Declaration& declaration);
std::optional<Keyword> keyword_named(std::string_view folded_word);
std::string_view to_text(Operator op);
std::string to_text(const Path& path, Spelling spelling = Spelling::as_written);
std::string to_text(const Expr& expr, Spelling spelling = Spelling::as_written);
std::string to_text(const TypeExpr& type, Spelling spelling = Spelling::as_written);
std::string to_text(const Statement& statement, Spelling spelling = Spelling::as_written);

// These leave out descriptions and cites.

/// `men: 1..40 = 20`
std::string to_text(const Slot& slot, Spelling spelling = Spelling::as_written);
/// `wall: -2 when behind_wall`, or `cover: lowest of`.
std::string heading(const Clause& clause, Spelling spelling = Spelling::as_written);
/// All of a one-line declaration, or what stands before the `{` or `from` of another.
std::string heading(const Declaration& declaration, Spelling spelling = Spelling::as_written);

}  // namespace adjutant::syntax
