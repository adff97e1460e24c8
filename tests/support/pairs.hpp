#pragma once

// Enumeration over two versions at once. Their places of inputs and members differ, so names tie them.

#include <vector>

#include "support/enumeration.hpp"

namespace adjutant::test {

/// One situation, as each version takes it.
struct Pair {
  Situation before;
  Situation after;
};

/// Null if the old version has it under neither its name nor the one that the generator renamed.
const Rule* old_rule(const Graph& before, const std::string& name);

enum class Options : std::uint8_t { own, varied };

/// Facts range within what both versions allow, and may be left to a default that either has. Each option has
/// its version's own setting, or else ranges as a fact does.
std::vector<Pair> every_pair(const Graph& before, const Graph& after, Options options);

/// Each pair once for each way that a roll can fall, with that throw given to both versions.
std::vector<Pair> with_every_throw(const std::vector<Pair>& pairs, const Graph& before, const Graph& after,
                                   const Rule& roll);

struct ArgumentPair {
  std::vector<Value> before;
  std::vector<Value> after;
};

/// Those that both versions of a rule take.
std::vector<ArgumentPair> every_argument_pair(const Rule& before, const Rule& after);

}  // namespace adjutant::test
