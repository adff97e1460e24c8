#include "render/words/reasons.hpp"

#include "grammar/parser.hpp"
#include "render/report/phrases.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"

namespace adjutant::report {
namespace {

/// What a `with` or a `fresh` asks for.
const syntax::Expr& asked_by(const syntax::Expr& expr, const Scope& scope) {
  const bool is_fresh =
      expr.form == syntax::Form::call && expr.name.key == "fresh" && scope.rule(expr) == nullptr;
  const syntax::Expr& inner = is_fresh ? *expr.parts[0] : expr;
  return inner.form == syntax::Form::with ? *inner.parts[0] : inner;
}

/// The graph keeps only the place of an expression, so that is read again.
std::string node_words(const Node& node, const Scope& scope) {
  try {
    const SourcePtr source =
        SourceFile::make("", '(' + scope.vocabulary().game().rulebook().respelling.of(node.span) + "\n)");
    const syntax::ExprPtr expr = syntax::parse_expression(source->text(), Span::whole(*source));
    const bool is_afresh = node.op == Op::call && node.rule->asking == Asking::fresh;
    return (amount_words(asked_by(*expr, scope), scope).text + (is_afresh ? ", thrown afresh" : ""))
        .to_string();
  } catch (const Refusal&) {
    // It is a cell, with the quotes of its spreadsheet.
    return {};
  }
}

/// "as if weapon were Shock Lance"
std::string settings_words(const Step& asking) {
  const std::vector<Field>& parameters = asking.rule->declared().parameters;
  std::vector<Text> settings;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Field& setting = parameters[i];
    if (setting.name.empty()) continue;
    settings.emplace_back(path_words(setting.name) + " were " +
                          clipped(fields_text(asking.arguments[i], setting.type), 60));
  }
  return settings.empty() ? "" : ("as if " + joined(settings, ", ", " and ")).to_string();
}

Json reason_in_words(const Reason& reason, const Vocabulary& vocabulary) {
  Json json = Json::object();
  if (reason.step == nullptr || reason.sort == Reason::Sort::set_aside) return json;
  const Rule& rule = reason.step->rule->declared();
  // What asks for another rule bears the name of the one that it stands in.
  const Rule* host = rule.asking != Asking::none ? vocabulary.game().graph().find(rule.name) : &rule;
  const Scope scope(vocabulary, host != nullptr ? host->written : nullptr);
  if (reason.node != nullptr) {
    json.set_if_any("name", node_words(*reason.node, scope));
    return reason.sort == Reason::Sort::items ? json
                                              : json.set_if_any("detail", settings_words(*reason.step));
  }
  const auto say = [&](const syntax::Expr& expr) {
    const bool is_condition = reason.clause != nullptr && &expr == reason.clause->written->condition.get();
    return is_condition ? condition_words(expr, scope) : amount_words(expr, scope).text;
  };
  if (reason.detail.empty()) return json;
  return json.set("detail", reason.clause != nullptr ? clause_text(*reason.clause, say)
                                                     : say(*rule.written->value).to_string());
}

}  // namespace

Json reasons_in_words(const Game& game, const Explanation& explanation) {
  const Vocabulary vocabulary(game);
  return Json::array(explanation.reasons,
                     [&](const Reason& reason) { return reason_in_words(reason, vocabulary); });
}

}  // namespace adjutant::report
