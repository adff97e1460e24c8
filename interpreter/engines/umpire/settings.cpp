#include "engines/umpire/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/compile/cell_text.hpp"
#include "analysis/compile/cells.hpp"
#include "analysis/compile/compile.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/eval/evaluator.hpp"
#include "engines/odds/odds.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

/// Throws the dice that a player lists, in the order that the rule throws them.
class ListedThrower final : public Thrower {
public:
  explicit ListedThrower(const std::vector<Value>& faces) : faces_(faces) {}

  std::optional<std::size_t> pick(const Throw& die) override {
    if (next_++ >= faces_.size()) return std::nullopt;
    const Value& face = faces_[next_ - 1];
    if (die.faces == nullptr)
      return face.number() >= 1 && face.number() <= die.sides ? std::optional(face.index() - 1)
                                                              : std::nullopt;
    const auto found = std::find(die.faces->begin(), die.faces->end(), face);
    return found != die.faces->end() ? std::optional(static_cast<std::size_t>(found - die.faces->begin()))
                                     : std::nullopt;
  }
  bool is_used_up() const { return next_ == faces_.size(); }

private:
  const std::vector<Value>& faces_;
  std::size_t next_ = 0;
};

class SituationReader {
public:
  explicit SituationReader(const Game& game, char separator = '|')
      : graph_(game.graph()), symbols_(game.symbols()), separator_(separator) {}

  void give(const Setting& setting) {
    const std::string name = SourceFile::make("", trimmed(setting.name))->text();
    const SourceFile& source =
        *sources_.emplace_back(SourceFile::make("", fmt::format("{}={}", name, trimmed(setting.text))));
    const Span value = Span::of(source, name.size() + 1, source.text().size());
    give({name, folded(name), Span::of(source, 0, name.size())}, {std::string(value.text()), value});
  }

  void give(const syntax::Name& name, const syntax::Cell& text) {
    symbols_.require_sound(name);
    try {
      const Rule* rule = graph_.find(name.text);
      if (const auto input = graph_.find_input(name.text)) {
        give_input(*input, read(text, graph_.inputs[*input].type, name.text), text.span);
      } else if (refuse_if_roster_field(name); rule != nullptr && rule->role > Role::option) {
        give_rule(*rule, name, text);
      } else {
        const Node& record = record_named(name);
        give_fields(record, read(text, record.type, name.text), text.span);
      }
    } catch (Refusal& refusal) {
      for (Diagnostic& error : refusal.diagnostics) {
        if (error.code != Code::limit) error.code = Code::situation;
        error.name = name.text;
      }
      collect(errors_, refusal);
    } catch (const AlreadyReported& reported) {
      refuse_for(*reported.cause, text.span);
    }
  }

  Value only_value() {
    if (!errors_.empty()) throw Refusal(std::move(errors_));
    if (!given_rules_.empty()) return given_rules_.begin()->second;
    return situation_.inputs.empty() ? Value::of(std::vector<Value>()) : situation_.inputs.begin()->second;
  }

  Situation finish(Assumptions assumptions = Assumptions::checked) {
    if (!errors_.empty()) throw Refusal(std::move(errors_));
    // A roll may depend on an earlier one, and the graph has them in that order.
    for (const auto& roll : rolls_) settle_roll(*graph_.rules[roll.first], roll.second);
    if (assumptions == Assumptions::checked) {
      if (const Rule* broken = broken_assumption(graph_, situation_)) refuse_against(*broken);
    }
    return std::move(situation_);
  }

private:
  struct GivenRoll {
    Value value;
    /// The value as a list, in the order written, if it may be the dice as they fell.
    std::optional<Value> dice;
    syntax::Cell text;
  };

  /// With no dice, and no fact.
  Value read(const syntax::Cell& text, const Type& type, const std::string& name) const {
    if (type.is(Shape::any)) {
      refuse(Code::situation, text.span, fmt::format("I cannot tell what sort of value `{}` is.", name),
             fmt::format("Give it a type where it is declared: `value {}: whole = ?`.", name));
    }
    if (text.text.empty())
      refuse(Code::situation, text.span, fmt::format("`{}` is given without a value.", name));
    const syntax::ExprPtr expr = read_value_cell(symbols_, text, type, separator_);
    std::unique_ptr<const Rule> query;
    try {
      query = compile_query(symbols_, *expr, &type);
    } catch (const Refusal& refusal) {
      // Whoever gives one plain value is not helped by advice on expressions.
      const bool is_plain = expr->form == syntax::Form::name ||
                            (type.is_scalar() && text.text.find_first_of("( ") == std::string::npos);
      if (refusal.diagnostics.front().code == Code::limit || !is_plain) throw;
      CellText(symbols_, text, type, '|').refuse_unreadable("a value");
    }
    const Situation nothing;
    Evaluator evaluator(graph_, nothing);
    Frame frame(*query);
    Value value = evaluator.evaluate(*query->body, frame);
    const Value whole = settled(value);
    if (whole.is_fault()) refuse(Diagnostic(Code::situation, whole.fault().finding.message).at(text.span));
    if (!evaluator.assumed().empty() || query->body->is_random ||
        (whole.is_unknown() && !whole.missing().needs.empty())) {
      refuse(
          Code::situation, text.span,
          fmt::format("`{}` must be given as a plain value, not one that depends on facts or dice.", name));
    }
    if (!fits(value, type)) {
      refuse(Code::situation, text.span,
             fmt::format("`{}` is declared as `{}`, so it cannot be {}.", name, to_text(type), text.text));
    }
    return value.is_unknown() ? Value::needing(name) : value;
  }

  /// `attacker.save`, `Unit.save` or `Unit.scouts.save`.
  void refuse_if_roster_field(const syntax::Name& name) const {
    const std::size_t dot = name.text.rfind('.');
    if (dot == std::string::npos) return;
    const auto input = graph_.find_input(name.text.substr(0, dot));
    const Rule* value = graph_.find(name.text.substr(0, dot));
    const TypeSymbol* kind = symbols_.find_type({.key = folded(name.text.substr(0, name.text.find('.')))});
    const Type type = input              ? graph_.inputs[*input].type
                      : value != nullptr ? value->type
                      : kind != nullptr  ? kind->type.value_or(Type())
                                         : Type();
    const Symbol* field = symbols_.find_roster_field(type, {.key = folded(name.text.substr(dot + 1))});
    if (field == nullptr) return;
    refuse(Code::situation, name.span,
           fmt::format("`{}` is a field of the roster `{}`, and not a fact, so it cannot be given.",
                       field->field->name.text, type.kind->name),
           fmt::format("To try another value, put `change {}[{}].{} to …` in a variant.", type.kind->name,
                       quoted_if_needed(type.kind->members.front()), field->field->name.text));
  }

  const Node& record_named(const syntax::Name& name) const {
    if (const Node* node = graph_.find_inputs(name.text)) return *node;

    const Rule* fact = graph_.find(split(name.text, '.').front());
    std::vector<std::string> names;
    std::vector<std::string> fields;
    for (const Input& input : graph_.inputs) {
      names.push_back(input.name);
      if (folded(input.name).ends_with("." + name.key)) fields.push_back(fmt::format("`{}`", input.name));
    }
    for (const auto& rule : graph_.rules) {
      if (!rule->is_function) names.push_back(rule->name);
    }
    Hint hint =
        fields.empty() ? suggestion(name.text, names) : fmt::format("Did you mean {}?", listed(fields, "or"));
    if (fact != nullptr && fact->role > Role::option)
      hint = fmt::format("`{}` is not a fact, so it can be given only as a whole.", fact->name);
    refuse(Code::situation, name.span,
           fmt::format("These rules have no fact, option or roll `{}`.", name.text), hint);
  }

  static void put(std::unordered_map<std::size_t, Value>& values, std::size_t id, const Value& value,
                  const std::string& name, Span place) {
    const auto added = values.emplace(id, value);
    if (added.second || added.first->second == value) return;
    refuse(Code::situation, place, fmt::format("`{}` is given twice, with different values.", name));
  }

  void give_input(std::size_t input, const Value& value, Span place) {
    const std::string& name = graph_.inputs[input].name;
    put(situation_.inputs, input, value.is_unknown() ? Value::needing(name) : value, name, place);
  }

  void give_fields(const Node& node, const Value& value, Span place) {
    if (node.op == Op::input) return give_input(node.index, value, place);
    for (std::size_t i = 0; i < node.operands.size(); ++i)
      give_fields(*node.operands[i], value.is_known() ? value.items()[i] : value, place);
  }

  void give_rule(const Rule& rule, const syntax::Name& name, const syntax::Cell& text) {
    if (rule.is_function || rule.role >= Role::assumption) {
      refuse(Code::situation, name.span,
             fmt::format("`{}` {}, so it cannot be given.", rule.name,
                         rule.is_function ? "takes parameters" : "says what must be true"));
    }
    const bool is_roll = rule.role == Role::roll;
    const bool is_listed = text.text.starts_with('[') || text.text.find(',') != std::string::npos;
    const bool has_whole_dice =
        rule.type.is(Shape::number) || (rule.type.is_pool_of_numbers() && rule.type.item->is_whole);
    GivenRoll given{.text = text};
    if (is_roll && is_listed && has_whole_dice &&
        (rule.type.is_whole || rule.type.has_items() || text.text.starts_with('['))) {
      given.dice = read(text, Type::many(Shape::list, Type::whole()), rule.name);
    }
    if (rule.type.is_pool_of_numbers() && !is_listed) {
      given.value = read(text, rule.type.item->without_limits(), rule.name);
      if (given.value.is_known()) given.value = Value::total_of(given.value.number(), rule.name);
    } else if (given.dice && !rule.type.has_items()) {
      given.value = *given.dice;
    } else {
      given.value = read(text, rule.type, rule.name);
    }
    const auto earlier = given_rules_.emplace(rule.id, given.value).first;
    if (earlier->second != given.value && !(given.value.is_total() && earlier->second.is_total() &&
                                            given.value.number() == earlier->second.number())) {
      refuse(Code::situation, text.span,
             fmt::format("`{}` is given twice, with different values.", rule.name));
    }
    if (is_roll && (given.value.is_total() || settled(given.value).is_known())) {
      rolls_.emplace(rule.id, std::move(given));
    } else {
      situation_.rules[rule.id] = given.value;
    }
  }

  void settle_roll(const Rule& roll, const GivenRoll& given) {
    const bool is_result = !given.dice || roll.type.has_items();
    if (is_result && can_throw(graph_, roll, given.value, situation_)) {
      situation_.rules[roll.id] = given.value;
      return;
    }
    if (given.dice) {
      ListedThrower thrower(given.dice->items());
      Value result = ExactEvaluator(graph_, situation_, {.thrower = &thrower}).ask(roll);
      if (result.is_known() && thrower.is_used_up()) {
        situation_.rules[roll.id] = std::move(result);
        return;
      }
    }
    Diagnostic error = Diagnostic(Code::situation,
                                  fmt::format("`{}` cannot come up as {} here.", roll.name, given.text.text))
                           .at(given.text.span)
                           .also(roll.body->span, "this is what is thrown")
                           .about(roll.name);
    error.hint = given.dice ? "List every die that was thrown, or give the total."
                            : "Give the roll itself, before any modifiers that other rules add.";
    refuse(std::move(error));
  }

  [[noreturn]] void refuse_against(const Rule& assumption) const {
    ExactEvaluator evaluator(graph_, situation_);
    evaluator.ask(assumption);
    std::vector<std::string> defaults;
    for (const auto& assumed : evaluator.assumed()) {
      const Input& input = graph_.inputs[assumed.first];
      defaults.push_back(
          fmt::format("`{}` to be {}", input.name, to_text(assumed.second, input.type, Style::for_people)));
    }
    refuse(Diagnostic(
               Code::situation,
               fmt::format("This situation cannot arise: it breaks the assumption `{}`.", assumption.name))
               .at(assumption.body->span, assumption.origin.description)
               .about(assumption.name)
               .with_hint(defaults.empty() ? "" : fmt::format("By default I took {}.", listed(defaults))));
  }

  const Graph& graph_;
  const Symbols& symbols_;
  char separator_;
  std::vector<SourcePtr> sources_;
  Situation situation_;
  std::map<std::size_t, Value> given_rules_;
  std::map<std::size_t, GivenRoll> rolls_;
  Diagnostics errors_;
};

}  // namespace

const Rule* broken_assumption(const Graph& graph, const Situation& situation) {
  if (graph.assumptions.empty()) return nullptr;
  ExactEvaluator evaluator(graph, situation);
  for (const Rule* assumption : graph.assumptions) {
    if (evaluator.ask(*assumption).is_no()) return assumption;
  }
  return nullptr;
}

Setting parse_setting(std::string_view argument) {
  const std::size_t sign = argument.find('=');
  if (sign == std::string_view::npos || trimmed(argument.substr(0, sign)).empty()) {
    refuse(Code::usage, {}, fmt::format("I expected `name=value`, but found `{}`.", argument),
           "Leave no space around the `=`, and put a query or a value that has spaces in quotes.");
  }
  return {std::string(trimmed(argument.substr(0, sign))), std::string(trimmed(argument.substr(sign + 1)))};
}

Situation read_situation(const Game& game, const std::vector<Setting>& settings, Assumptions assumptions) {
  SituationReader reader(game);
  for (const Setting& setting : settings) reader.give(setting);
  return reader.finish(assumptions);
}

Situation read_situation(const Game& game, const syntax::Declaration& example) {
  SituationReader reader(game);
  for (const syntax::Statement& line : example.statements) {
    if (line.verb != syntax::Statement::Verb::given) continue;
    const Span target{line.span.file, line.target.front().span.begin, line.target.back().span.end};
    // As it was written, since the example may run against layers beneath a rename.
    std::string name;
    for (const syntax::Name& part : line.target)
      name.append(name.empty() ? "" : ".").append(part.span.text());
    reader.give({name, folded(name), target}, as_cell(*line.value));
  }
  return reader.finish();
}

Value read_alone(const Game& game, const Setting& setting, char separator) {
  SituationReader reader(game, separator);
  reader.give(setting);
  return reader.only_value();
}

std::vector<Setting> overlaid(std::vector<Setting> lower, const std::vector<Setting>& upper) {
  std::erase_if(lower, [&](const Setting& beneath) {
    const std::string path = folded(beneath.name) + ".";
    return std::any_of(upper.begin(), upper.end(),
                       [&](const Setting& above) { return path.starts_with(folded(above.name) + "."); });
  });
  lower.insert(lower.end(), upper.begin(), upper.end());
  return lower;
}

}  // namespace adjutant
