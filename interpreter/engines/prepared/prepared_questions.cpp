#include "engines/prepared/prepared_questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/values/writing.hpp"
#include "engines/odds/odds.hpp"
#include "engines/umpire/ruling.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

using Source = fast::Slot::Source;

/// The whole numbers that a roll can show. Empty if it can show others, or they are hard to find.
KeySet possible_throws(const Game& game, const Rule& roll, const Situation& situation) {
  constexpr std::uint64_t brief_budget = 2'000'000;
  try {
    const Odds odds = odds_of(game.graph(), *game.query(roll.name).rule, situation, {.budget = brief_budget});
    std::vector<Interval> runs;
    for (const Outcome& outcome : odds.outcomes) {
      const Number& number = outcome.value.number();
      if (!number.is_whole()) return {};
      if (runs.empty() || *runs.back().high + 1 != number) runs.push_back({number});
      runs.back().high = number;
    }
    return KeySet(std::move(runs));
  } catch (const Refusal&) {
    return {};
  }
}

}  // namespace

std::optional<WordInput> WordInput::named(const Graph& graph, std::string_view name) {
  if (const auto place = graph.find_input(name)) {
    const Input& input = graph.inputs[*place];
    if (input.type.is_scalar()) return WordInput{input.name, {Source::input, *place, input.type}};
  } else if (const Rule* rule = graph.find(name); rule != nullptr && !rule->is_function) {
    const bool can_be_given = rule->role > Role::option && rule->role < Role::assumption;
    if (can_be_given && (rule->type.is_scalar() || rule->type.is_pool_of_numbers()))
      return WordInput{rule->name, {Source::rule, rule->id, rule->type}};
  }
  return std::nullopt;
}

std::string word_text(fast::Word word, const Type& type, std::string_view name) {
  if (word.denominator != 0) {
    const Number number = word.number();
    if (type.is(Shape::number) ||
        (type.is_scalar() && number.is_whole() && KeySet::of(type).contains(number)))
      return to_text(number, type);
  }
  refuse(Diagnostic(Code::situation,
                    fmt::format("`{}` is {}, so it cannot be {}{}.", name, in_words(type), word.numerator,
                                word.denominator == 1 ? "" : fmt::format("/{}", word.denominator)))
             .about(std::string(name)));
}

PreparedQuestions::PreparedQuestions(GamePtr game, std::vector<Query> queries,
                                     const std::vector<std::string>& inputs, std::vector<Setting> fixed,
                                     std::uint64_t runs)
    : game_(std::move(game)), queries_(std::move(queries)), fixed_(std::move(fixed)) {
  std::vector<Setting> settings = fixed_;
  for (const std::string& name : inputs) {
    read_alone(*game_, settings.emplace_back(Setting{name, "?"}));
    const std::optional<WordInput> input = WordInput::named(game_->graph(), name);
    if (!input) {
      refuse(Code::type, {},
             fmt::format("`{}` is not one number, yes/no or member, so it cannot be an input.", name),
             "Make each field of a record an input of its own. A list can only be given once for all.");
    }
    if (std::any_of(inputs_.begin(), inputs_.end(),
                    [&](const WordInput& other) { return other.name == input->name; }))
      refuse(Code::situation, {}, fmt::format("`{}` is an input twice.", name));
    inputs_.push_back(*input);
  }
  situation_ = read_situation(*game_, settings);
  note_possible_throws();

  ExactOracle oracle(game_->graph(), situation_);
  fast::Task task{.checks_situation = true, .runs = runs, .oracle = &oracle};
  for (const WordInput& input : inputs_) task.slots.push_back(input.slot);
  checker_ = fast::translate(game_->graph(), situation_, task);
  for (const Query& query : queries_) task.roots.push_back({query.rule.get()});
  program_ = fast::translate(game_->graph(), situation_, task);
}

// What a roll can show is worked out once, where no other input can change it.
void PreparedQuestions::note_possible_throws() {
  for (WordInput& input : inputs_) {
    if (input.slot.source != Source::rule) continue;
    const Rule& rule = *game_->graph().rules[input.slot.index];
    if (rule.role != Role::roll) continue;
    const auto beneath = rules_beneath(rule);
    const auto is_beneath = [&](const WordInput& other) {
      const Rule* owner = other.slot.source == Source::rule ? game_->graph().rules[other.slot.index].get()
                                                            : game_->graph().inputs[other.slot.index].rule;
      return owner != &rule && std::find(beneath.begin(), beneath.end(), owner) != beneath.end();
    };
    if (std::any_of(inputs_.begin(), inputs_.end(), is_beneath)) continue;
    Situation unthrown = situation_;
    unthrown.rules.erase(rule.id);
    input.slot.only = possible_throws(*game_, rule, unthrown);
  }
}

std::vector<Setting> PreparedQuestions::settings_for(std::span<const fast::Word> values) const {
  std::vector<Setting> settings = fixed_;
  for (std::size_t i = 0; i < inputs_.size(); ++i)
    settings.push_back({inputs_[i].name, word_text(values[i], inputs_[i].type(), inputs_[i].name)});
  return settings;
}

Situation PreparedQuestions::situation_for(std::span<const fast::Word> values) const {
  fast::Word no_answer;
  if (!checker_ || !checker_->run(values.data(), &no_answer))
    return read_situation(*game_, settings_for(values));
  Situation situation = situation_;
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    const fast::Slot& slot = inputs_[i].slot;
    const Number number = values[i].number();
    (slot.source == Source::input ? situation.inputs : situation.rules)[slot.index] =
        slot.type.is(Shape::pool) ? Value::total_of(number, inputs_[i].name) : number;
  }
  return situation;
}

std::vector<Value> PreparedQuestions::rule_plainly(std::span<const fast::Word> values,
                                                   std::optional<std::uint64_t> seed) const {
  const Situation situation = situation_for(values);
  std::vector<Value> rulings;
  rulings.reserve(queries_.size());
  for (const Query& query : queries_)
    rulings.push_back(rule_on(*game_, *query.rule, situation, {.seed = seed, .explain = false}).value);
  return rulings;
}

}  // namespace adjutant
