#include "support/seeds.hpp"

#include <cstdlib>
#include <string>

#include "support/enumeration.hpp"

namespace adjutant::test {

void for_each_seed(std::uint64_t quick_count, FunctionRef<void(std::uint64_t)> property) {
  const auto setting = [](const char* name, std::uint64_t usual) -> std::uint64_t {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : usual;
  };
  const std::uint64_t first = setting("ADJUTANT_FIRST_SEED", 1);
  const std::uint64_t end = first + setting("ADJUTANT_SEEDS", quick_count);
  for (std::uint64_t seed = first; seed < end; ++seed) property(seed);
}

void for_each_ruleset(std::uint64_t quick_count, FunctionRef<void(const Generated&)> property) {
  std::size_t tried = 0;
  std::size_t left_out = 0;
  for_each_seed(quick_count, [&](std::uint64_t seed) {
    const Generated files = generate(seed);
    INFO("seed " << seed << "\n" << files.listing());
    ++tried;
    try {
      property(files);
    } catch (const BeyondEnumeration&) {
      ++left_out;
    } catch (const Refusal& refusal) {
      const Span place = refusal.diagnostics.front().place.span;
      FAIL_CHECK(refusal.what() << " At "
                                << (place.file != nullptr ? place.file->line(place.position().line) : ""));
    } catch (const std::exception& error) {
      FAIL_CHECK(error.what());
    }
  });
  CHECK(8 * left_out <= tried);
}

}  // namespace adjutant::test
