// Asking a rule under other facts. What is asked is compiled where it stands, as any expression is, and then
// made over into a function of the locals that it reads and of the right sides. Copier does the rest.

#include "analysis/compile/asking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "analysis/compile/copier.hpp"
#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Form;

/// One `name = value` of a `with`.
struct Assignment {
  /// As declared: `firer.men`.
  std::string name;
  const Rule* rule = nullptr;
  /// Of a fact or option: its input, or a record of them.
  const Node* inputs = nullptr;
  const Node* value = nullptr;
  bool is_total = false;
  Span span;
};

Assignment whole_target(const Body& body, const Expr& name) {
  const Symbol* symbol = body.symbols.find_value(name.name);
  if (symbol == nullptr && body.find_local(name.name) != nullptr) {
    refuse(
        Code::name, name.span,
        fmt::format("`{}` is a name of this rule's own, so `with` cannot set it.", name.name.text),
        "It sets a fact, an option, a roll or a value. For a parameter, call the rule with another value.");
  }
  if (symbol == nullptr) {
    body.symbols.refuse_unknown(
        name.name, fmt::format("There is no fact, option, roll or value `{}` to set.", name.name.text),
        body.symbols.value_names(name.span));
  }
  body.symbols.note(name.name, *symbol->entry);
  const Rule& rule = rule_of(*symbol, name.span);
  if (rule.is_function || rule.role >= Role::assumption) {
    refuse(Code::name, name.span,
           fmt::format("`{}` {}, so `with` cannot set it.", rule.name,
                       rule.is_function ? "takes parameters" : "says what must be true"),
           "Set a fact, an option, a roll or a value that it reads.");
  }
  if (rule.type.is(Shape::any)) {
    refuse(Code::type, name.span, fmt::format("I cannot tell what sort of value `{}` is.", rule.name),
           fmt::format("Give it a type where it is declared: `value {}: whole = ?`.", rule.name));
  }
  return {rule.name, &rule, rule.role <= Role::option ? rule.body : nullptr};
}

Assignment target_of(const Body& body, const Expr& path) {
  if (path.form != Form::field) return whole_target(body, path);
  Assignment whole = target_of(body, *path.parts[0]);
  if (whole.inputs == nullptr || whole.inputs->op != Op::record) {
    const bool is_member = whole.inputs != nullptr && whole.inputs->type.is(Shape::kind);
    refuse(Code::name, path.span, fmt::format("`{}` can be set only as a whole.", whole.name),
           is_member
               ? "A roster's fields are not facts. Set another member, or `change` the field in a layer."
               : fmt::format("Write `{} = …`.", whole.name));
  }
  const Record& record = *whole.inputs->type.record;
  const std::size_t place = body.symbols.require_field(whole.inputs->type, path.name);
  return {whole.name + "." + record.fields[place].name, whole.rule, whole.inputs->operands[place]};
}

void refuse_if_set(const std::vector<Assignment>& earlier, const Assignment& next) {
  for (const Assignment& other : earlier) {
    const auto holds = [](const Assignment& a, const Assignment& b) { return lies_within(b.name, a.name); };
    if (!holds(other, next) && !holds(next, other)) continue;
    const bool is_same = other.name == next.name;
    refuse(Diagnostic(Code::name,
                      is_same ? fmt::format("`{}` is set twice.", next.name)
                              : fmt::format("`{}` and `{}` cannot both be set, since one holds the other.",
                                            other.name, next.name))
               .at(next.span)
               .also(other.span, "first set here")
               .with_hint(is_same
                              ? "Leave one out."
                              : "Copy the record with its changes, as in `unit = Unit(other, men = 6)`."));
  }
}

std::vector<Assignment> assignments_of(Body& body, const Expr& with) {
  std::vector<Assignment> all;
  for (std::size_t i = 1; i < with.parts.size(); i += 2) {
    Assignment next = target_of(body, *with.parts[i]);
    next.span = with.parts[i]->span;
    refuse_if_set(all, next);
    const Type& type = next.inputs != nullptr ? next.inputs->type : next.rule->type;
    const Node* value = body.compile(*with.parts[i + 1], &type);
    next.is_total = next.inputs == nullptr && type.is_pool_of_numbers() && value->type.is(Shape::number);
    next.value = body.convert_and_fit(value, next.is_total ? type.item->without_limits() : type,
                                      fmt::format("`{}`", next.name));
    all.push_back(std::move(next));
  }
  return all;
}

/// Makes the function that asks for one node, and the call of it.
class Asker {
public:
  /// The slots before `first_slot` were there before `asked` was compiled.
  Asker(Body& body, Asking asking, const Node& asked, std::uint32_t first_slot)
      : body_(body), asked_(asked), rule_(std::make_shared<Rule>()), maker_(*rule_) {
    const Rule& host = body.rule();
    rule_->name = host.name;
    rule_->role = host.role == Role::query ? Role::query : Role::value;
    rule_->is_function = true;
    rule_->in_library = host.in_library;
    rule_->type = asked.type;
    rule_->reads = host.reads;
    rule_->origin = host.origin;
    rule_->asking = asking;
    for_each_node(host, asked, [&](const Node& node) {
      if (node.op == Op::local && node.index < first_slot &&
          bindings_.slots.emplace(node.index, rule_->slot_count).second)
        take({}, node, node.type);
    });
  }

  void set(const Assignment& assignment) {
    const Target whole{assignment.rule, nullptr, assignment.is_total};
    const Node* value = take(assignment.name, *assignment.value,
                             assignment.inputs != nullptr ? assignment.inputs->type : type_of(whole));
    if (assignment.inputs != nullptr) return set_inputs(*assignment.rule, *assignment.inputs, value);
    bindings_.targets[whole] = value;
  }

  const Node* call(Span place) {
    if (body_.symbols.copier == nullptr && !body_.own_copier) body_.own_copier = std::make_shared<Copier>();
    Copier& copier = body_.symbols.copier != nullptr ? *body_.symbols.copier : *body_.own_copier;
    copier.keep(rule_);
    try {
      rule_->body = copier.rewrite(body_.rule(), asked_, maker_, std::move(bindings_));
    } catch (Refusal& refusal) {
      Diagnostic& error = refusal.diagnostics.front();
      error.other_places.push_back(std::exchange(error.place, Label(place, "")));
      if (error.code == Code::limit)
        error.hint = "Each rule that a setting or a fresh throw reaches counts as a call.";
      throw;
    }
    body_.rule().made_rules.push_back(rule_);
    return body_.make({.op = Op::call,
                       .rule = rule_.get(),
                       .operands = std::move(arguments_),
                       .type = asked_.type,
                       .span = place});
  }

private:
  const Node* take(std::string name, const Node& argument, const Type& type) {
    arguments_.push_back(&argument);
    rule_->parameters.push_back({std::move(name), type});
    return maker_.make({.op = Op::local, .index = rule_->slot_count++, .type = type, .span = argument.span});
  }

  void set_inputs(const Rule& fact, const Node& inputs, const Node* value) {
    if (inputs.op == Op::input) {
      bindings_.targets[{&fact, &inputs}] = value;
      return;
    }
    for (std::size_t i = 0; i < inputs.operands.size(); ++i)
      set_inputs(fact, *inputs.operands[i], maker_.field(value, i, value->span));
  }

  Body& body_;
  const Node& asked_;
  std::shared_ptr<Rule> rule_;
  NodeMaker maker_;
  Copier::Bindings bindings_;
  Nodes arguments_;
};

const Node* ask(Body& body, const Expr& expr, const Type* hint, Asking asking, Span place) {
  const bool has_settings = expr.form == Form::with;
  const std::uint32_t first_slot = body.rule().slot_count;
  const Node* asked = [&] {
    const Scoped outside_round(body.is_in_round, false);
    const Scoped keeping(body.keeps_rolls, body.keeps_rolls && asking != Asking::fresh);
    return body.compile(has_settings ? *expr.parts[0] : expr, hint);
  }();
  if (!has_settings && !asked->is_random) return asked;
  Asker asker(body, asking, *asked, first_slot);
  for (const Assignment& assignment : has_settings ? assignments_of(body, expr) : std::vector<Assignment>())
    asker.set(assignment);
  return asker.call(place);
}

bool is_fresh(const Node& node) {
  return node.op == Op::call && node.rule->asking == Asking::fresh &&
         std::none_of(node.operands.begin(), node.operands.end(),
                      [](const Node* given) { return given->is_random; });
}

/// The dice that an asking still reaches.
struct LooseDice {
  explicit LooseDice(const Rule& asking) {
    std::vector<const Rule*> waiting{&asking};
    std::unordered_set<const Rule*> seen;
    for_each_node(asking, [&](const Node& node) {
      const bool asks_odds = node.op == Op::chance || node.op == Op::mean;
      are_any = are_any || (asks_odds && node.operands[0]->is_random && !is_fresh(*node.operands[0]));
    });
    are_any = are_any || asking.body->is_random;
    for (std::size_t i = 0; are_any && i < waiting.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const Rule& rule = *waiting[i];
      if (rule.is_thrown_once() && rule.body->throws) names.push_back(&rule);
      for (const Rule* callee : rules_called_by(rule)) {
        if (callee->body->is_random && callee->asking == Asking::none && seen.insert(callee).second)
          waiting.push_back(callee);
      }
    }
  }

  bool are_any = false;
  std::vector<const Rule*> names;
};

[[noreturn]] void refuse_dice(const Expr& with, const Rule& asking, const LooseDice& dice) {
  std::vector<std::string> named;
  std::string kept;
  for (const Rule* name : dice.names) {
    named.push_back(fmt::format("`{}`", name->name));
    kept += fmt::format(", {0} = {0}", name->name);
  }
  std::vector<std::string> sorts;
  if (asking.body->throws || named.empty()) sorts.emplace_back("throws dice of its own");
  if (!named.empty()) sorts.push_back("reaches the dice of " + listed(named));
  const std::string whole = to_text(with);
  Diagnostic error =
      Diagnostic(Code::type,
                 fmt::format("`{}` {}, but `with` throws no dice.", to_text(*with.parts[0]), listed(sorts)))
          .at(with.span)
          .with_hint(fmt::format("To throw them anew, write `fresh({})`. To keep a throw, {}.", whole,
                                 asking.body->throws || named.empty()
                                     ? "give it a name with `roll`, and set that to itself"
                                     : fmt::format("set it: `{}{}`", whole, kept)));
  if (!dice.names.empty())
    error.other_places.emplace_back(dice.names.front()->origin.span, "this throws dice");
  refuse(std::move(error));
}

}  // namespace

const Node* compile_with(Body& body, const Expr& expr, const Type* hint) {
  const Node* call = ask(body, expr, hint, Asking::with, expr.span);
  if (const LooseDice dice(*call->rule); dice.are_any) refuse_dice(expr, *call->rule, dice);
  return call;
}

const Node* compile_fresh(Body& body, const Expr& argument, const Type* hint, Span place) {
  return ask(body, argument, hint, Asking::fresh, place);
}

const Node* compile_all_throws(Body& body, const Expr& argument, const Type* hint,
                               FunctionRef<const Node*(const Node*)> convert) {
  const std::uint32_t first_slot = body.rule().slot_count;
  const Scoped outside_round(body.is_in_round, false);
  const Node* asked = convert(argument.form == Form::with ? compile_fresh(body, argument, hint, argument.span)
                                                          : body.compile(argument, hint));
  if (body.keeps_rolls || !asked->is_random || is_fresh(*asked)) return asked;
  return Asker(body, Asking::fresh, *asked, first_slot).call(argument.span);
}

}  // namespace adjutant
