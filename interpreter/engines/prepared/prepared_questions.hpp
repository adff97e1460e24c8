#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "engines/fast/translate.hpp"

namespace adjutant {

/// A name that can be given as one scalar, or as the total of a roll.
struct WordInput {
  std::string name;
  fast::Slot slot;

  /// Nothing if there is no such name, or it holds more than a scalar.
  static std::optional<WordInput> named(const Graph& graph, std::string_view name);
  /// For a pool, that of its dice.
  const Type& type() const { return slot.type.is(Shape::pool) ? *slot.type.item : slot.type; }
};

/// As the language writes it. Throws a Refusal, about `name`, if the type has no way to write it.
std::string word_text(fast::Word word, const Type& type, std::string_view name);

/// Queries that are asked in many situations, which differ in a few inputs. It never changes, so threads
/// may share it. Each of its methods throws a Refusal for what `adjutant eval` would refuse.
class PreparedQuestions {
public:
  /// `runs` is about how often they will be asked.
  PreparedQuestions(GamePtr game, std::vector<Query> queries, const std::vector<std::string>& inputs,
                    std::vector<Setting> fixed, std::uint64_t runs = UINT32_MAX);

  const Game& game() const { return *game_; }
  const std::vector<Query>& queries() const { return queries_; }
  const std::vector<WordInput>& inputs() const { return inputs_; }

  /// To be tried first. Null if there is none.
  const fast::Program* program() const { return program_ ? &*program_ : nullptr; }
  /// The settled value of each query, from the plain evaluator.
  std::vector<Value> rule_plainly(std::span<const fast::Word> values,
                                  std::optional<std::uint64_t> seed = std::nullopt) const;
  /// The whole situation.
  std::vector<Setting> settings_for(std::span<const fast::Word> values) const;

private:
  Situation situation_for(std::span<const fast::Word> values) const;
  void note_possible_throws();

  GamePtr game_;
  std::vector<Query> queries_;
  std::vector<WordInput> inputs_;
  std::vector<Setting> fixed_;
  /// With every input unknown.
  Situation situation_;
  std::optional<fast::Program> program_;
  /// Answers nothing, but says yes only to a situation that can arise.
  std::optional<fast::Program> checker_;
};

}  // namespace adjutant
