#pragma once

#include <cstdint>
#include <vector>

#include "engines/fast/arithmetic.hpp"
#include "engines/fast/program.hpp"

namespace adjutant::fast {

/// What a slot admits. Its numerator is between the bounds.
struct Admission {
  std::int64_t low = 0;
  std::int64_t high = 0;
  bool is_whole = true;
};

/// The program that works out `answers`, and gives them where `status` is 0. It may take `effort`
/// operations to fill its tables. Throws TooLarge.
Program assemble(const Wires& wires, const std::vector<Admission>& slots,
                 const std::vector<Fraction>& answers, Wire status, std::uint64_t effort);

}  // namespace adjutant::fast
