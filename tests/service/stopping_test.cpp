#include <fmt/format.h>

#include <atomic>

#include "host.hpp"
#include "support/catch.hpp"

namespace adjutant::test {
namespace {

constexpr std::size_t many_rules = 40;

Host busy_host() {
  std::string base =
      "ruleset \"Many\"\nfact men: 1..60\nvalue hits = count(d in dice(men, d6) where d > 4)\n";
  std::string layer = "variant \"All\" amends \"base.rules\"\n";
  for (std::size_t i = 0; i < many_rules; ++i) {
    base += fmt::format("value share{0} = 100 / (men + {0})\n", i);
    layer += fmt::format("change share{0} to 100 / (men + {0} + 1)\n", i);
  }
  return Host({{"base.rules", base}, {"layer.rules", layer}});
}

TEST_CASE("Long work reports its progress, and stops when it is told to") {
  const service::Arguments arguments =
      GENERATE(service::Arguments{"odds", "base.rules", "hits", "--vary", "men"},
               service::Arguments{"check", "layer.rules"}, service::Arguments{"diff", "layer.rules"});
  INFO(arguments.front());
  std::size_t all_reports = 0;
  std::size_t furthest = 0;
  bool is_within_total = true;
  const Job watching{.on_progress = [&](const Progress& progress) {
    ++all_reports;
    furthest = std::max(furthest, progress.done);
    is_within_total = is_within_total && progress.done <= progress.total;
  }};
  const std::string whole = busy_host().run(arguments, watching).json().text();
  CHECK(furthest >= many_rules / 2);
  CHECK(is_within_total);

  Host host = busy_host();
  std::atomic<std::size_t> reports = 0;
  const Job stopping{[&] { return reports >= 3; }, [&](const Progress&) { ++reports; }};
  CHECK_THROWS_AS(host.run(arguments, stopping), Cancelled);
  CHECK(reports < all_reports / 2);
  // Nothing half done is kept.
  CHECK(host.run(arguments).json().text() == whole);
}

TEST_CASE("One long working of odds stops too") {
  std::size_t askings = 0;
  const Job stopping{[&] { return ++askings >= 3; }};
  CHECK_THROWS_AS(Host().run({"odds", "100d100 * 100d100"}, stopping), Cancelled);
  CHECK(askings < 6);
}

}  // namespace
}  // namespace adjutant::test
