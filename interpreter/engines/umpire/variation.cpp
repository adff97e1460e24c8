#include "engines/umpire/variation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/odds/limits.hpp"
#include "engines/odds/odds.hpp"
#include "engines/umpire/giving.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

[[noreturn]] void refuse_too_many_cases() {
  refuse(Code::limit, {}, fmt::format("`--vary` may make at most {} cases.", limits::varied_cases),
         "Give it a shorter range, or a few values with commas between them.");
}

Number varied_value(const Game& game, const Variation& variation, std::string_view text) {
  const Type& type = variation.type;
  text = trimmed(text);
  if (type.is(Shape::kind)) {
    if (const auto member = type.kind->find(unquoted(text))) return *member;
    refuse(Code::situation, {}, fmt::format("`{}` cannot be `{}`.", variation.name, text),
           fmt::format("It is {}.", listed(type.kind->members, "or")));
  }
  const Situation nothing;
  const Query query = game.query(text);
  const Type& found = query.rule->type;
  const Value value = Evaluator(game.graph(), nothing).ask(*query.rule);
  if (value.is_scalar() && found.is(type.shape) &&
      (found.measure == type.measure || found.measure == Measure::none))
    return value.number();
  refuse(Code::situation, {},
         fmt::format("`{}` is {}, so it cannot be `{}`.", variation.name, in_words(type), text));
}

void add_run(Variation& variation, const Number& low, const Number& high) {
  const auto& range = variation.type.range;
  const Number step = range && range->step ? *range->step : 1;
  if (low > high)
    refuse(Code::usage, {}, fmt::format("The range for `{}` runs backwards.", variation.name),
           "The low end comes first.");
  if ((high - low) / step + variation.values.size() >= limits::varied_cases) refuse_too_many_cases();
  for (Number next = low; next <= high; next = next + step) variation.values.emplace_back(next);
}

void add_every_value(Variation& variation) {
  const Type& type = variation.type;
  if (!type.is(Shape::number)) return add_run(variation, 0, type.kind ? type.kind->members.size() - 1 : 1);
  if (type.range && type.range->low && type.range->high)
    return add_run(variation, *type.range->low, *type.range->high);
  refuse(Code::usage, {}, fmt::format("`{}` has no declared range, so I need its values.", variation.name),
         fmt::format("For example: `--vary {}=1..12`.", variation.name));
}

std::string declared_name(const Graph& graph, const std::string& name) {
  if (const auto input = graph.find_input(name)) return graph.inputs[*input].name;
  const Rule* rule = graph.find(name);
  return rule != nullptr ? rule->name : name;
}

/// Whether the refusal is of the values together, and not of any one as written.
bool cannot_arise(const Game& game, const Refusal& refusal) {
  const Diagnostic& finding = refusal.diagnostics.front();
  const Rule* rule = game.graph().find(finding.name);
  return finding.code == Code::situation && rule != nullptr &&
         (rule->role == Role::assumption || rule->role == Role::roll);
}

}  // namespace

std::size_t Variations::case_count() const {
  std::size_t count = 1;
  for (const Variation& variation : names) {
    if (count > 0 && variation.values.size() > limits::varied_cases / count) refuse_too_many_cases();
    count *= variation.values.size();
  }
  return count;
}

std::size_t Variations::choice_in(std::size_t place, std::size_t name) const {
  for (std::size_t inner = name + 1; inner < names.size(); ++inner) place /= names[inner].values.size();
  return place % names[name].values.size();
}

std::vector<Setting> Variations::settings_in(std::size_t place, Style style) const {
  std::vector<Setting> settings;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].name.empty())
      settings.push_back({names[i].name, to_text(value_in(place, i), names[i].type, style)});
  }
  return settings;
}

void add_variation(Variations& variations, Variation more) {
  if (variations.names.size() == limits::varied_names)
    refuse(Code::usage, {}, fmt::format("At most {} names can be varied at once.", limits::varied_names));
  for (const Variation& other : variations.names) {
    if (other.name == more.name) refuse(Code::usage, {}, fmt::format("`{}` is varied twice.", more.name));
  }
  variations.names.push_back(std::move(more));
}

Variation varied_name(const Game& game, std::string_view name) {
  const Graph& graph = game.graph();
  const auto input = graph.find_input(name);
  const Rule* rule = graph.find(name);
  if (!input && (rule == nullptr || rule->is_function)) {
    // This refuses it in the words that any other setting would get.
    read_situation(game, {{std::string(name), "0"}});
  }
  Variation variation{std::string(name)};
  if (input) {
    variation = {graph.inputs[*input].name, graph.inputs[*input].type};
  } else if (rule != nullptr) {
    variation = {rule->name,
                 rule->type.is_pool_of_numbers() ? rule->type.item->without_limits() : rule->type};
  }
  if (variation.type.is_scalar()) return variation;
  refuse(Code::usage, {},
         fmt::format("`{}` is {}, so it cannot be varied.", variation.name, in_words(variation.type)),
         "Vary a number, a yes or no, or a member of a kind.");
}

Variation read_variation(const Game& game, std::string_view text) {
  const bool has_values = text.find('=') != std::string_view::npos;
  const Setting setting = has_values ? parse_setting(text) : Setting{std::string(trimmed(text))};
  Variation variation = varied_name(game, setting.name);
  const auto& kind = variation.type.kind;
  if (setting.text.empty() ||
      (kind && folded(kind->name) == folded(setting.text) && !kind->find(setting.text))) {
    add_every_value(variation);
    return variation;
  }
  for (const std::string_view part : split(setting.text, ',')) {
    const std::size_t dots = part.find("..");
    const Number low = varied_value(game, variation, part.substr(0, dots));
    add_run(variation, low,
            dots == std::string_view::npos ? low : varied_value(game, variation, part.substr(dots + 2)));
  }
  return variation;
}

Cases::Cases(const Game& game, const std::vector<Setting>& given, const Variations& variations)
    : game_(game), variations_(variations), fixed_(field_by_field(game, given)) {
  const Graph& graph = game.graph();
  const auto is_roll = [&](const auto& named) {
    const Rule* rule = graph.find(named.name);
    return rule != nullptr && rule->role == Role::roll;
  };
  for (const Variation& variation : variations.names) {
    if (variation.name.empty()) continue;
    std::erase_if(
        fixed_, [&](const Setting& setting) { return declared_name(graph, setting.name) == variation.name; });
    for (const Value& value : variation.values) {
      // This refuses it in the words that any other setting would get.
      if (!fits(value, variation.type)) read_alone(game, {variation.name, to_text(value, variation.type)});
    }
  }
  goes_by_text_ = std::any_of(fixed_.begin(), fixed_.end(), is_roll) ||
                  std::any_of(variations.names.begin(), variations.names.end(), is_roll);
  if (goes_by_text_) {
    for (const Setting& setting : fixed_) read_alone(game, setting);
    return;
  }
  situation_ = read_situation(game, fixed_, Assumptions::unchecked);
  for (const Variation& variation : variations.names) {
    const Rule* rule = graph.find(variation.name);
    if (const auto input = graph.find_input(variation.name)) {
      slots_.push_back(&situation_.inputs[*input]);
    } else if (rule != nullptr && rule->type.is_scalar() && rule->role < Role::assumption) {
      slots_.push_back(&situation_.rules[rule->id]);
    } else {
      slots_.push_back(nullptr);
      goes_by_text_ = goes_by_text_ || !variation.name.empty();
    }
  }
}

const Situation* Cases::situation_in(std::size_t place) {
  if (goes_by_text_) return read_from_text(place);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i] != nullptr) *slots_[i] = variations_.value_in(place, i);
  }
  if (broken_assumption(game_.graph(), situation_) == nullptr) return &situation_;
  return first_refusal_.empty() ? read_from_text(place) : nullptr;
}

const Situation* Cases::read_from_text(std::size_t place) {
  std::vector<Setting> settings = fixed_;
  for (Setting& setting : variations_.settings_in(place)) settings.push_back(std::move(setting));
  try {
    return &(read_ = read_situation(game_, settings));
  } catch (Refusal& refusal) {
    if (!cannot_arise(game_, refusal)) throw;
    if (first_refusal_.empty()) first_refusal_ = std::move(refusal.diagnostics);
    return nullptr;
  }
}

}  // namespace adjutant
