#include "engines/fast/program.hpp"

namespace adjutant::fast {

std::optional<Word> Word::of(const Number& number) {
  if (!number.numerator().is_word() || !number.denominator().is_word()) return std::nullopt;
  return Word{number.numerator().word(), number.denominator().word()};
}

}  // namespace adjutant::fast
