#include "engines/umpire/examples.hpp"

#include <fmt/format.h>

#include <map>

#include "analysis/compile/compile.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/settings.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Operator;

/// What the sides of a failed comparison came to.
std::string what_came_out(const Game& game, const Expr& expected, const Situation& situation,
                          const Job& job) {
  const bool compares = expected.form == syntax::Form::binary && expected.op >= Operator::equal &&
                        expected.op <= Operator::not_in;
  std::vector<std::string> sides;
  for (const syntax::ExprPtr& side : compares ? expected.parts : std::vector<syntax::ExprPtr>()) {
    try {
      const auto query = compile_query(game.symbols(), *side);
      if (query->body->op == Op::constant) continue;
      const Ruling ruling = rule_on(game, *query, situation, {.explain = false, .job = job});
      sides.push_back(
          fmt::format("`{}` is {}", to_text(*side), to_text(ruling.value, ruling.type, Style::for_people)));
    } catch (const Refusal&) {
      // A member that means something only beside the other side.
    }
  }
  return sides.empty() ? "this comes to no" : listed(sides);
}

Diagnostic failure(const Game& game, const syntax::Declaration& example, const Expr& expected,
                   const Value& value, const Situation& situation, const Job& job) {
  const std::string& name = example.name.text;
  Diagnostic finding = Diagnostic(Code::example, "").at(expected.span).about(name);
  if (value.is_fault()) {
    const Diagnostic& fault = value.fault().finding;
    finding.message = fmt::format("The example `{}` runs into a fault. {}", name, fault.message);
    finding.other_places.push_back(fault.place);
  } else if (value.is_unknown()) {
    const Missing missing = value.missing();
    finding.message =
        missing.needs.empty()
            ? fmt::format("The example `{}` hangs on a `?` in {}.", name, listed(missing.not_given))
            : fmt::format("The example `{}` does not give {}.", name, listed(missing.needs));
    finding.hint = "If it should be unknown, write `expect unknown(…)`.";
  } else {
    finding.place.text = what_came_out(game, expected, situation, job);
    finding.message =
        fmt::format("The example `{}` expects `{}`, but {}.", name, to_text(expected), finding.place.text);
  }
  return finding;
}

}  // namespace

std::optional<Diagnostic> run_example(const Game& game, const syntax::Declaration& example, const Job& job) {
  const Type truth = Type::yes_no();
  std::vector<std::pair<const Expr*, std::unique_ptr<const Rule>>> expectations;
  for (const syntax::Statement& line : example.statements) {
    if (line.type)
      refuse(Code::syntax, line.type->span, "A `given` has no type: write `given name = value`.");
    if (line.verb == syntax::Statement::Verb::expect)
      expectations.emplace_back(line.value.get(), compile_query(game.symbols(), *line.value, &truth));
  }
  if (expectations.empty())
    refuse(Code::syntax, example.name.span, "This example expects nothing.",
           "Add a line such as `expect hits = 2`.");

  Situation situation;
  try {
    situation = read_situation(game, example);
  } catch (const Refusal& refusal) {
    // Rules that compile but turn the situation away have failed the example.
    const Diagnostic& why = refusal.diagnostics.front();
    if (why.code != Code::situation) throw;
    Diagnostic finding = why;
    finding.code = Code::example;
    finding.message =
        fmt::format("The situation of the example `{}` is refused. {}", example.name.text, why.message);
    const Span place = why.place.span;
    if (place.file != example.span.file || place.begin < example.span.begin || place.end > example.span.end) {
      finding.other_places.push_back(std::exchange(finding.place, Label(example.name.span, "")));
    }
    return std::move(finding).about(example.name.text);
  }
  for (const auto& expectation : expectations) {
    const Ruling ruling = rule_on(game, *expectation.second, situation, {.explain = false, .job = job});
    if (!ruling.value.is_yes())
      return failure(game, example, *expectation.first, ruling.value, situation, job);
  }
  return std::nullopt;
}

std::vector<const syntax::Declaration*> own_examples(const Game& game) {
  std::vector<const syntax::Declaration*> examples;
  for (const Entry& entry : game.rulebook().entries) {
    if (entry.declaration->keyword == syntax::Keyword::example && !entry.in_library)
      examples.push_back(entry.declaration.get());
  }
  return examples;
}

ExamplesByLayers examples_by_layer(const Game& game) {
  ExamplesByLayers by_layer;
  for (const syntax::Declaration* example : own_examples(game))
    by_layer[example->is_standing ? game.rulebook().tops : std::vector{game.stack().layer_of(example->span)}]
        .push_back(example);
  return by_layer;
}

ExampleResults run_examples(const Game& game, const Job& job) {
  ExampleResults results;
  Diagnostics errors;
  const auto by_layer = examples_by_layer(game);
  Progress progress;
  for (const auto& layer : by_layer) progress.total += layer.second.size();
  const Job unheard{.should_stop = job.should_stop};
  for (const auto& layer : by_layer) {
    const GamePtr then = game.as_of(layer.first);
    for (const syntax::Declaration* example : layer.second) {
      job.report({example->name.text, progress.done++, progress.total});
      try {
        auto finding = run_example(*then, *example, unheard);
        ++(finding ? results.failed : results.passed);
        if (finding) results.findings.push_back(std::move(*finding));
      } catch (const Refusal& refusal) {
        collect(errors, refusal, example->name.text);
      }
    }
  }
  refuse_if_any(std::move(errors));
  return results;
}

}  // namespace adjutant
