#include "engines/fast/abreast.hpp"

namespace adjutant::fast {

Abreast::Abreast(const Program& program) : program_(program), registers_(program.register_count_) {}

bool Abreast::run_routine() {
  const Routine& routine = program_.routine_;
  for (const Program::Constant& constant : program_.constants_)
    registers_[constant.target].fill(constant.value);
  for (const Routine::Instruction& next : routine.instructions) {
    Lanes& result = registers_[next.result];
    if (next.operation < Operation::sum) {
      for (std::size_t i = 0; i < width; ++i)
        result[i] =
            compute(next.operation, registers_[next.a][i], registers_[next.b][i], registers_[next.c][i]);
      continue;
    }
    // Only the whole sum is known to fit, so its parts may wrap round.
    std::array<std::uint64_t, width> sums;
    sums.fill(static_cast<std::uint64_t>(next.offset));
    for (Routine::Register place = next.a; place < next.a + next.b; ++place) {
      const Routine::Addends four = routine.addends[place];
      const auto addend = [&](std::size_t k, std::size_t i) {
        return four.weights[k] * static_cast<std::uint64_t>(registers_[four.sources[k]][i]);
      };
#pragma GCC unroll 4
      for (std::size_t i = 0; i < width; ++i)
        sums[i] += (addend(0, i) + addend(1, i)) + (addend(2, i) + addend(3, i));
    }
    const auto take = [&](const auto& entry_at) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < width; ++i) result[i] = entry_at(sums[i]);
    };
    if (next.operation == Operation::look_up_byte) {
      take([&](std::uint64_t sum) { return std::int64_t{routine.bytes[sum]}; });
    } else if (next.operation == Operation::look_up) {
      take([&](std::uint64_t sum) { return std::int64_t{routine.entries[sum]}; });
    } else {
      take([](std::uint64_t sum) { return static_cast<std::int64_t>(sum); });
    }
  }
  return !program_.status_ || registers_[*program_.status_] == Lanes{};
}

}  // namespace adjutant::fast
