#include "service/asking/interview.hpp"

#include <algorithm>
#include <set>

#include "base/source/text.hpp"
#include "engines/umpire/settings.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::service {
namespace {

using report::Text;
using report::Tone;

/// A fact, a roll, or a name with dice in it that are no roll.
struct Wanted {
  std::string name;
  report::Need need;
  const Type* type = nullptr;

  bool can_be_told() const { return !need.placeholder.empty(); }
};

class Interviewer {
public:
  Interviewer(const Game& game, const Rule& query, const std::vector<Setting>& given, Player& player)
      : game_(game), query_(query), given_(given), player_(player), situation_(read_situation(game, given)) {}

  Interview run(std::optional<std::uint64_t> seed, std::uint64_t spare_seed) {
    result_.seed = seed;
    spare_seed_ = spare_seed;
    for (bool goes_on = true; goes_on;) {
      result_.ruling = rule_on(game_, query_, situation_, {.seed = result_.seed});
      const std::optional<Wanted> wanted = next_wanted();
      goes_on = wanted && ask(*wanted);
    }
    return std::move(result_);
  }

private:
  /// Facts come before dice, since they may spare the throw, or say how many dice it takes.
  std::optional<Wanted> next_wanted() const {
    if (!result_.ruling.value.is_unknown()) return std::nullopt;
    const Graph& graph = game_.graph();
    std::optional<Wanted> dice;
    for (const std::string& name : result_.ruling.value.missing().needs) {
      if (passed_over_.contains(name)) continue;
      Wanted wanted{name, report::need_named(graph, name)};
      if (const auto input = graph.find_input(name)) {
        wanted.type = &graph.inputs[*input].type;
        return wanted;
      }
      if (wanted.can_be_told()) wanted.type = &graph.find(name)->type;
      if (!dice && (wanted.can_be_told() || !result_.seed)) dice = std::move(wanted);
    }
    return dice;
  }

  Prompt prompt_for(const Wanted& wanted) const {
    Prompt prompt{.name = report::one_line(wanted.name)};
    if (!wanted.need.description.empty()) prompt.lines.emplace_back(wanted.need.description, Tone::faint);
    if (!wanted.can_be_told()) {
      prompt.lines.push_back(Text(prompt.name, Tone::strong) +
                             " throws dice. Shall I throw them? Press Enter for yes.");
      prompt.name = "throw";
      prompt.choices = {"yes", "no"};
      return prompt;
    }
    prompt.lines.push_back(Text(prompt.name, Tone::strong) + ": " + wanted.need.choices);
    if (wanted.need.is_dice) {
      const bool has_total = situation_.rules.contains(game_.graph().find(wanted.name)->id);
      prompt.lines.emplace_back(has_total ? "The total is not enough here. Type each die."
                                          : "Type what you threw, or press Enter and I throw the dice.");
    }
    if (wanted.type->is(Shape::yes_no)) prompt.choices = {"yes", "no"};
    if (wanted.type->is(Shape::kind)) prompt.choices = wanted.type->kind->members;
    return prompt;
  }

  /// Says whether the player goes on.
  bool ask(const Wanted& wanted) {
    result_.has_asked = true;
    for (Prompt prompt = prompt_for(wanted);; prompt.lines.clear()) {
      const std::optional<std::string> typed = player_.answer(prompt);
      if (!typed) return false;
      try {
        take(wanted, std::string(trimmed(*typed)));
        return true;
      } catch (const Refusal& refusal) {
        player_.hear_objection(refusal.diagnostics);
      }
    }
  }

  static std::string spelt_out(const Wanted& wanted, const std::string& text) {
    const std::string word = folded(text);
    if (!wanted.can_be_told() || wanted.type->is(Shape::yes_no))
      return word == "y" ? "yes" : word == "n" ? "no" : word;
    // Dice as they lie on the table: `6 5 2`.
    if (!wanted.need.is_dice || text.find(' ') == std::string::npos ||
        text.find_first_not_of("0123456789 ") != std::string::npos)
      return text;
    std::string list;
    for (const std::string_view die : split(text, ' ')) {
      if (!die.empty()) list.append(list.empty() ? "[" : ", ").append(die);
    }
    return list + "]";
  }

  void take(const Wanted& wanted, const std::string& typed) {
    const std::string text = spelt_out(wanted, typed);
    const bool may_throw =
        wanted.need.is_dice && !result_.seed &&
        !(wanted.can_be_told() && situation_.rules.contains(game_.graph().find(wanted.name)->id));
    if (may_throw && (text.empty() || (!wanted.can_be_told() && text == "yes"))) {
      result_.seed = spare_seed_;
    } else if (text.empty() || text == "?" || (!wanted.can_be_told() && text == "no")) {
      passed_over_.insert(wanted.name);
    } else if (wanted.can_be_told()) {
      std::vector<Setting> told = updated(result_.told, {{wanted.name, text}});
      situation_ = read_situation(game_, updated(given_, told));
      result_.told = std::move(told);
    } else {
      refuse(Code::situation, {}, "Answer `yes` or `no`.");
    }
  }

  const Game& game_;
  const Rule& query_;
  const std::vector<Setting>& given_;
  Player& player_;
  Situation situation_;
  std::uint64_t spare_seed_ = 0;
  std::set<std::string> passed_over_;
  Interview result_;
};

}  // namespace

Interview interview(const Game& game, const Rule& query, const std::vector<Setting>& given,
                    std::optional<std::uint64_t> seed, std::uint64_t spare_seed, Player& player) {
  return Interviewer(game, query, given, player).run(seed, spare_seed);
}

std::vector<Setting> updated(std::vector<Setting> given, const std::vector<Setting>& more) {
  for (const Setting& setting : more) {
    std::erase_if(given, [&](const Setting& old) { return folded(old.name) == folded(setting.name); });
    given.push_back(setting);
  }
  return given;
}

}  // namespace adjutant::service
