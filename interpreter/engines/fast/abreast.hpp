#pragma once

#include <array>
#include <vector>

#include "engines/fast/program.hpp"

namespace adjutant::fast {

/// Runs a program on a block of situations side by side, so that each instruction is read once for all of
/// them, and none waits for the one before. It is for one thread.
class Abreast {
public:
  static constexpr std::size_t width = 32;

  explicit Abreast(const Program& program);

  /// As Program::run(), for `width` situations that stand one after another. It says no unless all of them
  /// have their answers.
  template <class Scalar>
  bool run(const Scalar* values, Scalar* answers);

private:
  /// One register, in each of the situations.
  using Lanes = std::array<std::int64_t, width>;

  bool run_routine();

  const Program& program_;
  std::vector<Lanes> registers_;
};

template <class Scalar>
bool Abreast::run(const Scalar* values, Scalar* answers) {
  const std::size_t slots = program_.gates_.size();
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const Program::Gate gate = program_.gates_[slot];
    Lanes& lanes = registers_[slot];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < width; ++i) {
      const Scalar value = values[i * slots + slot];
      if (!gate.admits(value)) return false;
      lanes[i] = value.numerator;
    }
  }
  for (const Program::Denominator& one : program_.denominators_) {
    for (std::size_t i = 0; i < width; ++i)
      registers_[one.target][i] = values[i * slots + one.slot].denominator;
  }
  if (!run_routine()) return false;
  const std::size_t roots = program_.answers_.size();
  for (std::size_t root = 0; root < roots; ++root) {
    const Program::Answer answer = program_.answers_[root];
    for (std::size_t i = 0; i < width; ++i)
      answer.give(answers[i * roots + root], [&](Routine::Register at) { return registers_[at][i]; });
  }
  return true;
}

}  // namespace adjutant::fast
