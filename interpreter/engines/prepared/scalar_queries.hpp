#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

/// For a program that takes each answer as one number. Throws a Refusal for a record or a list.
inline std::vector<Query> scalar_queries(const Game& game, const std::vector<std::string>& texts) {
  std::vector<Query> queries;
  for (const std::string& text : texts) {
    const Type& type = queries.emplace_back(game.query(text)).rule->type;
    if (type.is_scalar() || type.is(Shape::any)) continue;
    refuse(Code::type, {}, fmt::format("`{}` is {}, so it cannot be prepared.", text, in_words(type)),
           "Ask for each of its fields or items as a query of its own.");
  }
  return queries;
}

}  // namespace adjutant
