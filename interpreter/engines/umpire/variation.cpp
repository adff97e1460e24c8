#include "engines/umpire/variation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/odds/limits.hpp"
#include "engines/odds/series.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

[[noreturn]] void refuse_too_many_cases() {
  refuse(Code::limit, {}, fmt::format("A table of odds may have at most {} cases.", limits::varied_cases),
         "Give `--vary` a shorter range, or a few values with commas between them.");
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

Number varied_value(const Game& game, const Variation& variation, std::string_view text) {
  const Type& type = variation.type;
  text = trimmed(text);
  if (type.is(Shape::kind)) {
    const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
    if (const auto member = type.kind->find(is_quoted ? text.substr(1, text.size() - 2) : text))
      return *member;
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

/// Whether the refusal is of the values together, and not of any one as written.
bool cannot_arise(const Game& game, const Refusal& refusal) {
  const Diagnostic& finding = refusal.diagnostics.front();
  const Rule* rule = game.graph().find(finding.name);
  return finding.code == Code::situation && rule != nullptr &&
         (rule->role == Role::assumption || rule->role == Role::roll);
}

}  // namespace

const Value& OddsTable::value_in(std::size_t place, std::size_t variation) const {
  const std::vector<Value>& values = variations[variation].values;
  return values[variation + 1 == variations.size() ? place % values.size()
                                                   : place / variations.back().values.size()];
}

std::set<Value> OddsTable::outcomes() const {
  std::set<Value> values;
  for (const std::optional<Odds>& odds : cases) {
    for (std::size_t i = 0; odds && i < odds->outcomes.size(); ++i) values.insert(odds->outcomes[i].value);
  }
  return values;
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

OddsTable odds_table(const Game& game, const Rule& query, const std::vector<Setting>& given,
                     std::vector<Variation> variations, const OddsOptions& options) {
  OddsTable table{std::move(variations)};
  std::vector<Setting> settings = given;
  std::size_t count = 1;
  for (const Variation& variation : table.variations) {
    std::erase_if(settings,
                  [&](const Setting& setting) { return folded(setting.name) == folded(variation.name); });
    count *= variation.values.size();
  }
  if (count > limits::varied_cases) refuse_too_many_cases();
  const std::size_t first_varied = settings.size();
  std::optional<Refusal> impossible;
  std::size_t bytes = 0;
  OddsSeries series(game.graph(), query, options);
  for (std::size_t place = 0; place < count; ++place) {
    options.job.report({query.name, place, count});
    settings.resize(first_varied);
    for (std::size_t i = 0; i < table.variations.size(); ++i) {
      settings.push_back(
          {table.variations[i].name, to_text(table.value_in(place, i), table.variations[i].type)});
    }
    try {
      const Odds& odds = *table.cases.emplace_back(*series.in(read_situation(game, settings)));
      bytes += odds.outcomes.size() * (sizeof(Outcome) + odds.total.bit_count() / 8);
    } catch (const Refusal& refusal) {
      if (!cannot_arise(game, refusal)) throw;
      table.cases.emplace_back();
      impossible = refusal;
    }
    if (bytes > limits::odds_bytes) {
      refuse(Code::limit, {}, "This table has too many outcomes.",
             "Vary less, or ask a question with fewer answers, such as `… >= 10`.");
    }
  }
  const auto has_odds = [](const std::optional<Odds>& odds) { return odds.has_value(); };
  if (impossible && std::none_of(table.cases.begin(), table.cases.end(), has_odds))
    throw Refusal(impossible->diagnostics);
  return table;
}

}  // namespace adjutant
