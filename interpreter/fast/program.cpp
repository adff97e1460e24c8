#include "fast/program.hpp"

namespace adjutant::fast {

std::optional<Word> Word::of(const Number& number) {
  if (!number.numerator().is_word() || !number.denominator().is_word()) return std::nullopt;
  return Word{number.numerator().word(), number.denominator().word()};
}

void Routine::run(std::int64_t* registers) const {
  const Addend* const all_addends = addends.data();
  const std::int32_t* const all_entries = entries.data();
  for (const Instruction& next : instructions) {
    if (next.operation < Operation::sum) {
      registers[next.result] =
          compute(next.operation, registers[next.a], registers[next.b], registers[next.c]);
      continue;
    }
    // Only the whole sum is known to fit, so its parts may wrap round.
    auto sum = static_cast<std::uint64_t>(next.offset);
    for (const Addend *addend = all_addends + next.a, *end = all_addends + next.b; addend != end; ++addend)
      sum +=
          static_cast<std::uint64_t>(addend->weight) * static_cast<std::uint64_t>(registers[addend->source]);
    registers[next.result] =
        next.operation == Operation::sum ? static_cast<std::int64_t>(sum) : all_entries[sum];
  }
}

}  // namespace adjutant::fast
