#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "base/values/number.hpp"

namespace adjutant::fast {

/// A scalar in machine words. As in a Value, yes is 1, a member is its place, and a measure is left off.
struct Word {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  static std::optional<Word> of(const Number& number);
  /// The denominator is not 0.
  Number number() const { return {numerator, denominator}; }
};

/// What a program can do to whole numbers. None of it can fail or overflow: see Wires.
enum class Operation : std::uint8_t {
  multiply,
  /// Toward minus infinity, by 1 or more.
  divide,
  least,
  greatest,
  less,
  equal,
  /// Bit by bit.
  both,
  either,
  /// The second operand unless the first is 0, and then the third.
  select,
  /// A constant, plus each operand times its weight.
  sum,
  /// The entry of a table at such a sum.
  look_up,
  look_up_byte,
  // These two are never instructions.
  constant,
  input,
};

/// The meaning of each operation up to `select`.
inline std::int64_t compute(Operation operation, std::int64_t a, std::int64_t b, std::int64_t c) {
  switch (operation) {
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b - static_cast<std::int64_t>(a % b < 0);
    case Operation::least: return a < b ? a : b;
    case Operation::greatest: return a < b ? b : a;
    case Operation::less: return static_cast<std::int64_t>(a < b);
    case Operation::equal: return static_cast<std::int64_t>(a == b);
    case Operation::both: return a & b;
    case Operation::either: return a | b;
    // Without a branch, which situations in no order would make the processor mispredict.
    default: return c ^ ((b ^ c) & -static_cast<std::int64_t>(a != 0));
  }
}

/// Instructions without jumps, over registers.
struct Routine {
  using Register = std::uint32_t;
  struct Instruction {
    Operation operation = Operation::sum;
    Register result = 0;
    /// Registers or, for a sum or a look-up, where its addends start and how many fours they make.
    Register a = 0;
    Register b = 0;
    Register c = 0;
    /// Where a sum starts. For a look-up it includes the table's place in `entries` or `bytes`.
    std::int64_t offset = 0;
  };
  /// Four at a time, which saves most of the looping. Any that are spare have no weight.
  struct Addends {
    static constexpr std::size_t size = 4;
    std::uint64_t weights[size] = {};
    Register sources[size] = {};
  };

  void run(std::int64_t* registers) const;

  std::vector<Instruction> instructions;
  std::vector<Addends> addends;
  std::vector<std::int32_t> entries;
  /// Most tables hold small numbers, and as bytes they stay in the nearest cache.
  std::vector<std::int8_t> bytes;
};

[[gnu::always_inline]] inline void Routine::run(std::int64_t* registers) const {
  for (const Instruction& next : instructions) {
    if (next.operation < Operation::sum) {
      registers[next.result] =
          compute(next.operation, registers[next.a], registers[next.b], registers[next.c]);
      continue;
    }
    // Only the whole sum is known to fit, so its parts may wrap round.
    auto sum = static_cast<std::uint64_t>(next.offset);
    const Addends* four = addends.data() + next.a;
    const auto addend = [&](std::size_t i) {
      return four->weights[i] * static_cast<std::uint64_t>(registers[four->sources[i]]);
    };
    for (Register left = next.b; left > 0; --left, ++four)
      sum += (addend(0) + addend(1)) + (addend(2) + addend(3));
    registers[next.result] = next.operation == Operation::look_up_byte ? std::int64_t{bytes[sum]}
                             : next.operation == Operation::look_up    ? std::int64_t{entries[sum]}
                                                                       : static_cast<std::int64_t>(sum);
  }
}

/// Questions translated to machine words. It never changes, so threads may share it.
class Program {
public:
  static constexpr std::size_t most_registers = 2048;
  static constexpr std::int64_t largest_denominator = std::int64_t{1} << 30;

  /// Takes a value for each slot, and gives an answer for each root, in lowest terms. It says no, and
  /// gives nothing, unless every answer is known: then the plain evaluator must be asked.
  /// `Scalar` is a Word, or any struct with the same fields.
  template <class Scalar>
  bool run(const Scalar* values, Scalar* answers) const;

  bool fits(std::size_t values, std::size_t answers) const {
    return values == gates_.size() && answers == answers_.size();
  }
  std::size_t instruction_count() const { return routine_.instructions.size(); }

private:
  friend class Abreast;
  friend class Assembler;

  /// The numerators that a slot admits. Each slot's goes to the register of the same number.
  struct Gate {
    std::uint64_t low = 0;
    std::uint64_t span = 0;
    /// The greatest denominator, less 1.
    std::uint64_t finest = 0;

    template <class Scalar>
    bool admits(const Scalar& value) const {
      return static_cast<std::uint64_t>(value.numerator) - low <= span &&
             static_cast<std::uint64_t>(value.denominator) - 1 <= finest;
    }
  };
  struct Denominator {
    std::size_t slot = 0;
    Routine::Register target = 0;
  };
  struct Constant {
    std::int64_t value = 0;
    Routine::Register target = 0;
  };
  struct Answer {
    Routine::Register numerator = 0;
    /// None for a whole number.
    std::optional<Routine::Register> denominator;

    /// `read` gives what a register holds.
    template <class Scalar, class Read>
    void give(Scalar& result, const Read& read) const {
      result.numerator = read(numerator);
      result.denominator = 1;
      if (!denominator) return;
      const std::int64_t common = std::gcd(result.numerator, read(*denominator));
      result.numerator /= common;
      result.denominator = read(*denominator) / common;
    }
  };

  std::vector<Gate> gates_;
  std::vector<Denominator> denominators_;
  std::vector<Constant> constants_;
  Routine routine_;
  std::optional<Routine::Register> status_;
  std::vector<Answer> answers_;
  Routine::Register register_count_ = 0;
};

template <class Scalar>
bool Program::run(const Scalar* values, Scalar* answers) const {
  std::int64_t registers[most_registers];
  std::int64_t* next = registers;
  const Scalar* value = values;
#pragma GCC unroll 4
  for (const Gate& gate : gates_) {
    if (!gate.admits(*value)) return false;
    *next++ = (value++)->numerator;
  }
  for (const Denominator& one : denominators_) registers[one.target] = values[one.slot].denominator;
  for (const Constant& constant : constants_) registers[constant.target] = constant.value;

  routine_.run(registers);

  if (status_ && registers[*status_] != 0) return false;
  for (const Answer& answer : answers_)
    answer.give(*answers++, [&](Routine::Register at) { return registers[at]; });
  return true;
}

}  // namespace adjutant::fast
