#include "service/arguments/serve.hpp"

#include <atomic>
#include <stdexcept>

#include "base/source/text.hpp"
#include "fuzz/targets.hpp"
#include "service/host.hpp"

namespace adjutant::test {

void fuzz_serve(std::string_view bytes) {
  Host host({{"base.rules", R"(ruleset "Volley"
roster Unit from "units.csv" { skill: 2..6 }
fact unit: Unit
fact range: inches 0..24 = 6"
roll shot = d6
modifiers needed { skill: unit.skill  far: +1 when range > 12" }
value hit = shot >= needed
example near { given unit = foot  expect chance(hit) = 1/2 }
)"},
             {"units.csv", "name,skill\nfoot,4+\nOld Guard,3+\n"},
             {"club.rules",
              "variant \"Club\" amends \"base.rules\"\nchange needed.far to +2\nrename hit to hits\n"}});
  // A host stops a long job, which is no fault of the request.
  constexpr std::size_t most_polls = 2'000;
  std::atomic<std::size_t> polls = 0;
  const Job job{.should_stop = [&] { return ++polls > most_polls; }};
  try {
    for (const std::string_view line : split(bytes, '\n')) {
      const std::string answer = service::serve_request(host.commands, line, {host.workspace, job});
      if (answer.find('\n') != std::string::npos || !nlohmann::json::accept(answer))
        throw std::logic_error("the answer is not one line of JSON");
      if (answer.find("went wrong in Adjutant itself") != std::string::npos) throw std::logic_error(answer);
    }
  } catch (const Cancelled&) {
    return;
  }
}

}  // namespace adjutant::test
