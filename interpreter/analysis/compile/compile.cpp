// Declarations stand in any order, and a name's meaning can hang on types, so the order of work is found
// by trying: a declaration that meets one not yet compiled is set aside until that one is done. The waiting
// ones are kept in a list, not on the stack, so a chain may be of any length, and a cycle is that list.
// Starting from a guess at the order makes this rare.

#include "analysis/compile/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "analysis/compile/copier.hpp"
#include "analysis/compile/declarations.hpp"
#include "analysis/compile/distinct.hpp"
#include "analysis/compile/mentions.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/limits.hpp"
#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Declaration;
using syntax::Keyword;

Role role_of(Keyword keyword) {
  return static_cast<Role>(static_cast<int>(keyword) - static_cast<int>(Keyword::fact));
}

class Compiler {
public:
  Compiler(Symbols& symbols, Graph& graph) : symbols_(symbols), graph_(graph) {}

  Diagnostics run() {
    try {
      compile_all();
    } catch (Refusal& past_limit) {
      errors_ = std::move(past_limit.diagnostics);
      symbols_.doubt = std::make_shared<const Diagnostic>(errors_.back());
    }
    return std::move(errors_);
  }

private:
  void compile_all() {
    const std::vector<Entry>& entries = symbols_.book.entries;
    for (const Entry& entry : entries) {
      if (entry.declaration->is_type()) settle(entry);
    }
    const bool is_whole = symbols_.book.wanted.empty();
    for (const Entry& field : symbols_.roster_fields) {
      if (is_whole) settle(field);
    }
    for (const Entry* entry : likely_order(symbols_)) settle(*entry);
    for (const Entry& field : symbols_.roster_fields) {
      if (const Rule* rule = symbols_.symbol_of(field).rule)
        graph_.rules_by_name[field.declaration->name.key] = rule;
    }
    if (is_whole) check_the_rest();
    for (const Entry& entry : entries) {
      if (entry.declaration->is_type()) continue;
      const Symbol& symbol = symbols_.symbol_of(entry);
      if (entry.declaration->keyword == Keyword::assume && !symbols_.doubt) symbols_.doubt = symbol.failure;
      if (symbol.rule == nullptr) continue;
      const auto own = symbols_.values[0].find(entry.declaration->name.key);
      if (!entry.in_library || own == symbols_.values[0].end() ||
          (own->second.rule == nullptr && !own->second.failure)) {
        for (const syntax::Name& name : entry.declaration->name.all())
          graph_.rules_by_name[name.key] = symbol.rule;
      }
      if (symbol.rule->role == Role::assumption) graph_.assumptions.push_back(symbol.rule);
    }
  }

  void check_the_rest() {
    for (const Entry& entry : symbols_.book.entries)
      attempt(*entry.declaration, [&] { check_without_rule(entry); });
    for (const Declaration* accept : symbols_.book.accepts) attempt(*accept, [&] { check_accept(*accept); });
    for (const syntax::Name& name : symbols_.book.questions)
      attempt({.name = name}, [&] { add_question(name); });
  }

  template <class Work>
  Cause attempt(const Declaration& declaration, const Work& work) {
    try {
      work();
      return nullptr;
    } catch (const Refusal& refusal) {
      if (terms_ > limits::terms) throw;
      return report(refusal, declaration);
    } catch (const AlreadyReported& reported) {
      return reported.cause;
    }
  }

  /// A default is compiled wherever it is used, but an error in it is one error.
  Cause report(const Refusal& refusal, const Declaration& declaration) {
    const Diagnostic& error = refusal.diagnostics.front();
    const auto known = std::find_if(errors_.begin(), errors_.end(), [&](const Diagnostic& other) {
      return other.code == error.code && other.place.span == error.place.span;
    });
    const auto place = static_cast<std::size_t>(known - errors_.begin());
    if (known == errors_.end()) collect(errors_, refusal, declaration.name.text);
    return std::make_shared<const Diagnostic>(errors_[place]);
  }

  Cause& failure_of(const Entry& entry) {
    return entry.declaration->is_type() ? symbols_.type_symbol_of(entry).failure
                                        : symbols_.symbol_of(entry).failure;
  }

  bool is_settled(const Entry& entry) {
    return failure_of(entry) ||
           (entry.declaration->is_type() ? symbols_.type_symbol_of(entry).type.has_value()
                                         : symbols_.symbol_of(entry).rule != nullptr);
  }

  void define(const Entry& entry) {
    if (entry.failure && (entry.declaration->is_broken || entry.declaration->is_type()))
      throw AlreadyReported{entry.failure};
    entry.declaration->is_type() ? symbols_.define_type(entry) : define_rule(entry);
  }

  void settle(const Entry& first) {
    std::vector<NotYet> waiting{{&first, {}}};
    while (!waiting.empty()) {
      const Entry& entry = *waiting.back().entry;
      if (is_settled(entry)) {
        waiting.pop_back();
        continue;
      }
      try {
        failure_of(entry) = attempt(*entry.declaration, [&] { define(entry); });
      } catch (const NotYet& needed) {
        set_aside_.insert(&entry);
        waiting.back().read_at = needed.read_at;
        if (set_aside_.contains(needed.entry)) {
          report_cycle(waiting, *needed.entry);
        } else {
          waiting.push_back(needed);
        }
      }
    }
  }

  void report_cycle(const std::vector<NotYet>& waiting, const Entry& start) {
    std::vector<std::pair<std::string, Span>> steps;
    for (const NotYet& step : waiting) {
      if (steps.empty() && step.entry != &start) continue;
      steps.emplace_back(step.entry->declaration->name.text, step.read_at);
    }
    const bool is_type = start.declaration->is_type();
    const Cause error = report(
        Refusal(cycle_error(steps, is_type ? "holds" : "reads",
                            is_type ? ""
                                    : "To build on an older rule, write `previous` in a `change`. What "
                                      "repeats is a `procedure`.")),
        *start.declaration);
    for (std::size_t i = waiting.size() - steps.size(); i < waiting.size(); ++i)
      failure_of(*waiting[i].entry) = error;
  }

  void define_rule(const Entry& entry) {
    const Declaration& declaration = *entry.declaration;
    auto rule = std::make_unique<Rule>();
    rule->name = declaration.name.text;
    rule->role = role_of(declaration.keyword);
    rule->is_function = declaration.parameters.has_value();
    rule->in_library = entry.in_library;
    rule->written = &declaration;
    Body body(symbols_, *rule);
    const Revision& set = entry.last_set(rule->name);
    rule->origin = body.origin_of(
        set.amendment != nullptr && set.amendment->to ? set.span : declaration.name.span, declaration.words);

    declare_parameters(body, declaration);
    std::optional<Type> declared =
        declaration.type ? std::optional(symbols_.resolve(*declaration.type)) : std::nullopt;
    if (rule->role == Role::action || rule->role >= Role::assumption) {
      if (declared && !declared->is(Shape::yes_no))
        refuse(Code::type, declaration.type->span, "An action comes to yes or no.");
      declared = Type::yes_no();
    }
    if (!declared && rule->role == Role::modifiers && !has_amount(declaration.clauses))
      declared = former_measure(entry);
    new_inputs_.clear();
    new_defaults_.clear();
    rule->body = body_of(body, entry, declared);
    rule->type = declared ? *declared : rule->body->type.without_limits();
    // It was compiled only to find its own errors.
    if (entry.failure) throw AlreadyReported{entry.failure};

    terms_ += rule->nodes.size();
    for (const auto& usual : new_defaults_) terms_ += usual->nodes.size();
    if (terms_ > limits::terms) {
      errors_.push_back(
          Diagnostic(Code::limit,
                     fmt::format("The rules have more than the limit of {} terms in all.", limits::terms))
              .at(rule->origin.span));
      throw Refusal(std::move(errors_));
    }
    for (Input& input : new_inputs_) {
      graph_.inputs_by_name[folded(input.name)] = graph_.inputs.size();
      graph_.inputs.push_back(std::move(input));
    }
    for (auto& usual : new_defaults_) {
      usual->id = graph_.rules.size();
      graph_.rules.push_back(std::move(usual));
    }
    rule->id = graph_.rules.size();
    symbols_.symbol_of(entry).rule = graph_.rules.emplace_back(std::move(rule)).get();
  }

  static bool has_amount(const std::vector<syntax::Clause>& clauses) {
    return std::any_of(clauses.begin(), clauses.end(), [](const syntax::Clause& clause) {
      return clause.amount || has_amount(clause.members);
    });
  }

  /// Modifiers whose every clause has been removed keep the measure that those had.
  std::optional<Type> former_measure(const Entry& entry) const {
    for (const syntax::ExprPtr& amount : entry.removed_amounts) {
      Rule scratch{.name = entry.declaration->name.text};
      Body body(symbols_, scratch);
      declare_parameters(body, *entry.declaration);
      try {
        const Measure measure = body.summed(body.compile(*amount))->type.measure;
        if (measure != Measure::none) return Type::number(measure);
      } catch (const Refusal&) {
        // What it read has gone with it, so it cannot say what it measured.
        continue;
      }
    }
    return std::nullopt;
  }

  void declare_parameters(Body& body, const Declaration& declaration) const {
    if (!declaration.parameters) return;
    if (declaration.keyword == Keyword::roll || declaration.keyword == Keyword::assume) {
      refuse(Code::type, declaration.name.span,
             fmt::format("`{}` takes no parameters.", to_text(declaration.keyword)),
             declaration.keyword == Keyword::roll
                 ? "For a fresh throw at each call, declare a `value` with brackets."
                 : "");
    }
    Distinct names(declaration.name.text);
    for (const syntax::Slot& parameter : *declaration.parameters) {
      const Type type = symbols_.resolve(parameter.type);
      body.declare_local(names.add(parameter.name), type);
      body.rule().parameters.push_back({parameter.name.text, type});
    }
    for (std::size_t i = 0; i < body.rule().parameters.size(); ++i) {
      const Field& parameter = body.rule().parameters[i];
      if (const auto& usual = (*declaration.parameters)[i].usual)
        body.compile_default(*usual, parameter.type, parameter.name);
    }
  }

  const Node* body_of(Body& body, const Entry& entry, const std::optional<Type>& declared) {
    const Declaration& declaration = *entry.declaration;
    const std::string& name = declaration.name.text;
    if (body.rule().role <= Role::option) {
      const Node* usual = declaration.value ? default_of(body, *declaration.value, *declared, name) : nullptr;
      return input(body,
                   {.name = name,
                    .type = *declared,
                    .rule = &body.rule(),
                    .description = declaration.words.description},
                   usual);
    }
    if (const Symbol& symbol = symbols_.symbol_of(entry); symbol.roster != nullptr)
      return compile_field(body, symbol, *declared);
    if (declaration.table) return compile_table(body, entry, *declared);
    if (declaration.keyword == Keyword::procedure) return compile_procedure(body, declaration);
    if (declaration.is_block()) return compile_block(body, entry, declared);
    return declared ? body.compile_as(*declaration.value, *declared, fmt::format("`{}`", name))
                    : body.compile(*declaration.value);
  }

  /// A default that must be worked out becomes a rule of its own, so that no engine treats it apart.
  const Node* default_of(Body& fact, const syntax::Expr& expr, const Type& type, const std::string& input) {
    auto rule = std::make_unique<Rule>();
    rule->name = fact.rule().name;
    rule->default_of = input;
    rule->in_library = fact.rule().in_library;
    rule->origin = fact.rule().origin;
    rule->type = type;
    rule->body = Body(symbols_, *rule).compile_default(expr, type, input);
    if (rule->body->op == Op::constant || rule->body->op == Op::not_given)
      return fact.make(Node(*rule->body));
    for (const Rule* read : rule->reads) fact.note_read(*read);
    fact.note_read(*rule);
    const Rule* made = new_defaults_.emplace_back(std::move(rule)).get();
    return fact.make({.op = Op::call, .rule = made, .type = type, .span = expr.span});
  }

  const Node* input(Body& body, Input whole, const Node* usual) {
    const Span span = body.rule().written->name.span;
    const std::size_t index = graph_.inputs.size() + new_inputs_.size();
    if (index >= limits::inputs || body.rule().nodes.size() > limits::terms) {
      refuse(Code::limit, span,
             fmt::format("The rules may have at most {} facts and fields of facts.", limits::inputs));
    }
    if (!whole.type.is(Shape::record)) {
      require_bounds(whole.type, whole.name, body.rule().written->type->span);
      whole.node = body.make({.op = Op::input,
                              .index = static_cast<std::uint32_t>(index),
                              .operands = usual != nullptr ? Nodes{usual} : Nodes{},
                              .type = whole.type,
                              .span = span});
      return new_inputs_.emplace_back(std::move(whole)).node;
    }
    Nodes fields;
    const std::vector<syntax::Slot>& written = symbols_.declaration_of(whole.type)->fields;
    for (std::size_t i = 0; i < written.size(); ++i) {
      const Field& field = whole.type.record->fields[i];
      Input part{.name = whole.name + "." + field.name,
                 .type = field.type,
                 .rule = whole.rule,
                 .description = written[i].words.description};
      const Node* own = usual;
      if (usual != nullptr && usual->type.is(Shape::record)) own = body.field(usual, i, usual->span);
      if (usual == nullptr && written[i].usual)
        own = default_of(body, *written[i].usual, field.type, part.name);
      fields.push_back(input(body, std::move(part), own));
    }
    return body.make({.op = Op::record, .operands = std::move(fields), .type = whole.type, .span = span});
  }

  static void require_bounds(const Type& type, const std::string& name, Span place) {
    if (type.is(Shape::list) && !type.bound) {
      refuse(Code::type, place, fmt::format("Say how many items `{}` can hold.", name),
             fmt::format("For example: `{} up to 8`.", to_text(type)));
    }
  }

  /// What makes no rule may still hold names and expressions.
  void check_without_rule(const Entry& entry) {
    const Declaration& declaration = *entry.declaration;
    if (declaration.is_broken) return;
    if (declaration.keyword == Keyword::note) check_note(declaration);
    if (declaration.keyword != Keyword::record || !symbols_.type_symbol_of(entry).type) return;
    const Record& record = *symbols_.type_symbol_of(entry).type->record;
    Rule scratch{.name = record.name};
    Body body(symbols_, scratch);
    for (std::size_t i = 0; i < record.fields.size(); ++i) {
      const auto& usual = declaration.fields[i].usual;
      if (usual)
        body.compile_default(*usual, record.fields[i].type, record.name + "." + record.fields[i].name);
    }
  }

  /// A later layer may remove a rule without touching the lines that only point at it.
  bool was_removed(const syntax::Name& name) const {
    const auto& removed = symbols_.book.removed;
    return std::any_of(removed.begin(), removed.end(),
                       [&](const Entry& entry) { return entry.declaration->name.answers_to(name.key); });
  }

  void add_question(const syntax::Name& name) {
    const Symbol* symbol = symbols_.find_value(name);
    if (symbol == nullptr && was_removed(name)) return;
    if (symbol == nullptr)
      symbols_.refuse_unknown(name, fmt::format("There is no rule `{}` to ask.", name.text),
                              symbols_.value_names(name.span));
    symbols_.note(name, *symbol->entry);
    const Rule& rule = rule_of(*symbol, name.span);
    if (rule.role <= Role::option || rule.role >= Role::assumption) {
      refuse(Code::type, name.span,
             fmt::format("`{}` is declared with `{}`, so it is no ruling.", rule.name, to_text(rule.role)),
             "A question is a value, roll, action, table or procedure, or modifiers or multipliers.");
    }
    if (std::find(graph_.questions.begin(), graph_.questions.end(), &rule) == graph_.questions.end())
      graph_.questions.push_back(&rule);
  }

  void check_note(const Declaration& note) const {
    if (note.guard) {
      Rule scratch{.name = note.name.text};
      Body(symbols_, scratch).compile(*note.guard);
    }
    if (note.words.description.empty()) {
      refuse(Code::syntax, note.name.span, "This note says nothing.",
             "Its words go on the lines above it, each after `##`.");
    }
    for (const syntax::Path& path : note.about) {
      std::vector<std::string> inside;
      for (std::size_t i = 1; i < path.size(); ++i) inside.push_back(path[i].key);
      const auto has_it = [&](const auto* symbol) {
        return symbol != nullptr &&
               (inside.empty() || symbol->entry->failure || part_of(*symbol->entry->declaration, inside));
      };
      if (has_it(symbols_.find_value(path[0])) || has_it(symbols_.find_type(path[0]))) continue;
      symbols_.refuse_unknown(path.back(),
                              fmt::format("There is no `{}` for this note to be about.", to_text(path)),
                              symbols_.value_names(note.span));
    }
  }

  void check_accept(const Declaration& accept) const {
    const auto code = code_named(accept.code.key);
    if (!code || stops_the_run(*code)) {
      refuse(Code::name, accept.code.span,
             fmt::format("`{}` is not a finding that can be accepted.", accept.code.text),
             "Use the word that `check` prints, such as `gap`, `overlap`, `conflict` or `dead`.");
    }
    if (accept.words.description.empty()) {
      refuse(Code::syntax, accept.span, "Say why this is accepted.",
             "The reason goes on the line above it, after `##`.");
    }
    if (symbols_.find_value(accept.name) != nullptr || symbols_.find_type(accept.name) != nullptr ||
        was_removed(accept.name))
      return;
    symbols_.refuse_unknown(accept.name, fmt::format("I do not know the name `{}`.", accept.name.text),
                            symbols_.value_names(accept.span));
  }

  Symbols& symbols_;
  Graph& graph_;
  Diagnostics errors_;
  std::unordered_set<const Entry*> set_aside_;
  std::vector<Input> new_inputs_;
  std::vector<std::unique_ptr<Rule>> new_defaults_;
  std::size_t terms_ = 0;
};

}  // namespace

Diagnostic cycle_error(const std::vector<std::pair<std::string, Span>>& steps, std::string_view verb,
                       std::string hint) {
  constexpr std::size_t most_shown = 8;
  const auto says = [&](std::size_t i) {
    return fmt::format("`{}` {} `{}`", steps[i].first, verb, steps[(i + 1) % steps.size()].first);
  };
  std::vector<std::string> links;
  for (std::size_t i = 0; i < steps.size(); ++i) links.push_back(says(i));
  Diagnostic error =
      Diagnostic(Code::cycle, steps.size() == 1
                                  ? fmt::format("`{}` {} itself.", steps[0].first, verb)
                                  : fmt::format("These go round in a circle: {}.", listed(links)))
          .at(steps[0].second, says(0))
          .with_hint(std::move(hint));
  for (std::size_t i = 1; i < std::min(steps.size(), most_shown); ++i)
    error.other_places.emplace_back(steps[i].second, says(i));
  return error;
}

Diagnostics compile(Symbols& symbols, Graph& graph) {
  Copier copier;
  const Scoped shared(symbols.copier, &copier);
  return Compiler(symbols, graph).run();
}

std::unique_ptr<const Rule> compile_query(const Symbols& symbols, const syntax::Expr& expr,
                                          const Type* wanted) {
  auto rule = std::make_unique<Rule>();
  rule->name = expr.span.text();
  rule->role = Role::query;
  rule->origin.span = expr.span;
  Body body(symbols, *rule);
  if (symbols.doubt) refuse_for(*symbols.doubt, expr.span);
  try {
    const Node* node = body.compile(expr, wanted);
    rule->body = wanted != nullptr ? body.convert(node, *wanted, "The value") : body.summed(node);
  } catch (const AlreadyReported& reported) {
    refuse_for(*reported.cause, expr.span);
  } catch (const NotYet& needed) {
    // Only where some of the rules were not wanted.
    refuse(Code::name, needed.read_at, "This rule was left out.");
  }
  rule->type = rule->body->type;
  return rule;
}

}  // namespace adjutant
