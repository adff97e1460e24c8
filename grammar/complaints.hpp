#pragma once

#include <string_view>

#include "grammar/expression_builder.hpp"

namespace adjutant::syntax {

/// What to say where the grammar demands something that is not there.
struct Wanted {
  enum class Sort : std::uint8_t { thing, name, operand, closing, item, sentence };
  /// Finishes "I expected …", unless it is a sentence of its own.
  std::string_view what;
  Sort sort = Sort::thing;
  std::string_view hint;
};

/// Throws the syntax error for `offset`, with a hint drawn from what stands there.
[[noreturn]] void complain(const ExpressionBuilder& builder, std::size_t offset, const Wanted& wanted);
[[noreturn]] void complain_of_nesting(const ExpressionBuilder& builder, std::size_t offset);

}  // namespace adjutant::syntax
