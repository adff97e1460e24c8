#include <fmt/format.h>

#include <algorithm>

#include "analysis/compile/declarations.hpp"
#include "analysis/compile/distinct.hpp"
#include "base/source/limits.hpp"
#include "base/source/scoped.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Statement;

class ProcedureCompiler {
public:
  ProcedureCompiler(Body& body, const syntax::Declaration& declaration)
      : body_(body), declaration_(declaration), names_(declaration.name.text) {}

  const Node* compile() {
    if (declaration_.statements.size() > limits::procedure_lines) {
      refuse(Code::limit, declaration_.name.span,
             fmt::format("A procedure may have at most {} lines.", limits::procedure_lines));
    }
    compile_starts();
    const Scoped in_round(body_.is_in_round, true);
    const std::vector<const Statement*> lets = lines(Statement::Verb::let);
    const std::size_t first_let = body_.locals.size();
    for (const Statement* let : lets) body_.declare_local(names_.add(let->target[0]), std::nullopt);
    compile_until();
    compile_lets(lets, first_let);
    compile_nexts();

    body_.rule().procedure = std::make_unique<const Procedure>(std::move(procedure_));
    body_.begin_part({});
    return body_.make({.op = Op::procedure,
                       .type = Type::of(std::make_shared<const Record>(std::move(result_))),
                       .span = declaration_.name.span});
  }

private:
  std::vector<const Statement*> lines(Statement::Verb verb) const {
    std::vector<const Statement*> found;
    for (const Statement& line : declaration_.statements) {
      if (line.verb != verb) continue;
      if (line.target.size() > 1) {
        refuse(Code::syntax, line.span, "A procedure sets whole states, not their fields.",
               "Copy the record with its changes: `next u = Unit(u, men = 0)`.");
      }
      found.push_back(&line);
    }
    return found;
  }

  const Node* value_of(const Statement& line, const std::optional<Type>& type, std::string_view verb) {
    body_.begin_part(fmt::format("{} {}", verb, line.target[0].key));
    return type ? body_.compile_as(*line.value, *type, fmt::format("`{}`", line.target[0].text))
                : body_.compile(*line.value);
  }

  std::optional<Type> declared_type(const Statement& line) const {
    return line.type ? std::optional(body_.symbols.resolve(*line.type)) : std::nullopt;
  }

  void compile_starts() {
    const std::vector<const Statement*> starts = lines(Statement::Verb::start);
    if (starts.empty())
      refuse(Code::syntax, declaration_.name.span, "A procedure needs at least one state.",
             "Declare one with `start`.");
    const std::vector<Local> parameters = body_.locals;
    for (const Statement* start : starts) body_.declare_local(names_.add(start->target[0]), std::nullopt);
    std::vector<Local> states(body_.locals.begin() + static_cast<std::ptrdiff_t>(parameters.size()),
                              body_.locals.end());

    result_.name = declaration_.name.text;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      // In `start men = men`, the second is a parameter or a fact.
      body_.locals = states;
      body_.locals.erase(body_.locals.begin() + static_cast<std::ptrdiff_t>(i));
      body_.locals.insert(body_.locals.end(), parameters.begin(), parameters.end());
      const std::optional<Type> declared = declared_type(*starts[i]);
      try {
        const Node* start = value_of(*starts[i], declared, "start");
        states[i].type = declared.value_or(start->type.without_limits());
        procedure_.states.push_back({states[i].name.text, states[i].slot, start});
      } catch (const LocalNotYet& later) {
        refuse(Code::cycle, later.read_at, "This state has not been given its start yet.",
               "Move its `start` above this one.");
      }
      result_.fields.push_back({states[i].name.text, *states[i].type});
    }
    body_.locals = parameters;
    body_.locals.insert(body_.locals.end(), states.begin(), states.end());
  }

  void compile_until() {
    const std::vector<const Statement*> tests = lines(Statement::Verb::until);
    if (tests.size() != 1) {
      refuse(Code::syntax, tests.empty() ? declaration_.name.span : tests[1]->span,
             "A procedure has one `until`, which says when it stops.",
             tests.empty() ? "" : "Join the conditions with `or`.");
    }
    body_.begin_part("until");
    try {
      procedure_.until = body_.compile_condition(*tests[0]->value);
    } catch (const LocalNotYet& let) {
      refuse(Code::name, let.read_at, "`until` is tested before each round, so it cannot read a `let`.",
             "Keep what it needs in a state, with `start` and `next`.");
    }
  }

  /// Lets stand in any order, so one that reads another waits for it.
  void compile_lets(const std::vector<const Statement*>& lets, std::size_t first_local) {
    const std::size_t local_count = body_.locals.size();
    for (std::size_t first = 0; first < lets.size(); ++first) {
      std::vector<std::size_t> waiting{first};
      while (!waiting.empty() && !body_.locals[first_local + first].type) {
        const Statement& let = *lets[waiting.back()];
        try {
          const std::optional<Type> declared = declared_type(let);
          const Node* value = value_of(let, declared, "let");
          Local& local = body_.locals[first_local + waiting.back()];
          local.type = declared.value_or(value->type);
          procedure_.lets.push_back({local.name.text, local.slot, value});
          waiting.pop_back();
        } catch (const LocalNotYet& needed) {
          body_.locals.resize(local_count);
          const std::size_t other = needed.slot - body_.locals[first_local].slot;
          std::vector<std::pair<std::string, Span>> ring;
          for (auto at = std::find(waiting.begin(), waiting.end(), other); at != waiting.end(); ++at) {
            ring.emplace_back(lets[*at]->target[0].text, lets[*at]->span);
          }
          if (!ring.empty())
            refuse(cycle_error(ring, "reads", "What carries over from round to round is a state."));
          waiting.push_back(other);
        }
      }
    }
  }

  void compile_nexts() {
    Distinct set("next");
    for (const Statement* next : lines(Statement::Verb::next)) {
      const syntax::Name& name = set.add(next->target[0]);
      const auto place = result_.find(name.key);
      if (!place) {
        std::vector<std::string> states;
        for (const Field& state : result_.fields) states.push_back(state.name);
        body_.symbols.refuse_unknown(name, fmt::format("`{}` is not a state: it has no `start`.", name.text),
                                     states);
      }
      const Type& type = result_.fields[*place].type;
      const std::string advice = fmt::format(
          "A state takes the type of its first value, unless it is declared: `start {}: number = …`.",
          name.text);
      if (next->type) refuse(Code::syntax, next->type->span, "A state's type belongs on its `start`.");
      if (type.is(Shape::any))
        refuse(Code::type, name.span, fmt::format("I cannot tell the type of `{}`.", name.text), advice);
      try {
        procedure_.states[*place].next = value_of(*next, type, "next");
      } catch (Refusal& refusal) {
        Diagnostic& error = refusal.diagnostics.front();
        if (error.code == Code::type && error.place.span == next->value->span)
          error.hint += (error.hint.empty() ? "" : " ") + advice;
        throw;
      }
    }
  }

  Body& body_;
  const syntax::Declaration& declaration_;
  Distinct names_;
  Procedure procedure_;
  Record result_;
};

}  // namespace

const Node* compile_procedure(Body& body, const syntax::Declaration& declaration) {
  return ProcedureCompiler(body, declaration).compile();
}

}  // namespace adjutant
