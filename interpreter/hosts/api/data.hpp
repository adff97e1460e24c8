#pragma once

// What the sources of the library share, behind the public header.

#include "adjutant/adjutant.hpp"
#include "analysis/game/game.hpp"
#include "render/report/command_line.hpp"

namespace adjutant {
inline namespace v1 {

struct Error::Data {
  Diagnostics findings;
};

struct Ruleset::Data {
  GamePtr game;
  report::Paths paths;
};

/// Does `work`, turning a Refusal into the Error that callers know.
template <class Work>
auto guarded(const Work& work) {
  try {
    return work();
  } catch (Refusal& refusal) {
    throw Error(std::make_shared<const Error::Data>(Error::Data{std::move(refusal.diagnostics)}));
  }
}

}  // namespace v1
}  // namespace adjutant
