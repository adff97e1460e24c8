#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "support/catch.hpp"
#include "support/enumeration.hpp"
#include "support/generator.hpp"

namespace adjutant::test {

/// Runs a property on a quick slice of seeds. For a long run: ADJUTANT_FIRST_SEED=1 ADJUTANT_SEEDS=20000.
inline void for_each_seed(std::uint64_t quick_count, FunctionRef<void(std::uint64_t)> property) {
  const auto setting = [](const char* name, std::uint64_t usual) -> std::uint64_t {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : usual;
  };
  const std::uint64_t first = setting("ADJUTANT_FIRST_SEED", 1);
  const std::uint64_t end = first + setting("ADJUTANT_SEEDS", quick_count);
  for (std::uint64_t seed = first; seed < end; ++seed) property(seed);
}

/// A rare ruleset calls its dice so often that trying every throw would take hours. It is left out.
struct TooManyThrows {};

inline void for_each_of_few_throws(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                                   const Situation& situation, ThrowWatcher watcher) {
  constexpr int most_throws = 200;
  int throws = 0;
  for_each_throw(graph, rule, arguments, situation,
                 [&](const Value& value, const Number& chance, const Trace& trace) {
                   if (++throws > most_throws) throw TooManyThrows();
                   watcher(value, chance, trace);
                 });
}

inline void for_each_ruleset(std::uint64_t quick_count, FunctionRef<void(const Generated&)> property) {
  for_each_seed(quick_count, [&](std::uint64_t seed) {
    const Generated files = generate(seed);
    INFO("seed " << seed << "\n=== base.rules\n" << files.base << "=== layer.rules\n" << files.layer);
    try {
      property(files);
    } catch (const TooManyThrows&) {
      return;
    } catch (const std::exception& error) {
      FAIL_CHECK(error.what());
    }
  });
}

}  // namespace adjutant::test
