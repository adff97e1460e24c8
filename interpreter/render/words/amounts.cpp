#include <utility>

#include "base/source/text.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"

namespace adjutant::report {

using syntax::Expr;
using syntax::Form;
using syntax::Operator;

namespace {

Phrase arithmetic(const Expr& expr, const Scope& scope) {
  const auto between = [&](Hold left, std::string_view sign, Hold right, Hold hold) {
    return Phrase{amount_words(*expr.parts[0], scope).held(left) + sign +
                      amount_words(*expr.parts[1], scope).held(right),
                  hold};
  };
  const auto is_digits = [](const Expr& part) {
    const Expr& digits = part.form == Form::unary ? *part.parts[0] : part;
    return digits.form == Form::number && digits.measure == Measure::none && digits.number.is_whole();
  };
  switch (expr.op) {
    case Operator::range: return between(Hold::sum, " to ", Hold::sum, Hold::lead_in);
    case Operator::add: return between(Hold::sum, " + ", Hold::sum, Hold::sum);
    case Operator::subtract: return between(Hold::sum, " − ", Hold::product, Hold::sum);
    case Operator::multiply: return between(Hold::product, " × ", Hold::whole, Hold::product);
    case Operator::of: return between(Hold::product, " of ", Hold::whole, Hold::product);
    case Operator::divide:
      if (is_digits(*expr.parts[0]) && is_digits(*expr.parts[1])) return {typeset(to_text(expr))};
      return between(Hold::product, " ÷ ", Hold::whole, Hold::product);
    default: return {condition_words(expr, scope), Hold::open};
  }
}

Phrase choice(const Expr& expr, const Scope& scope) {
  Text words;
  const Expr* rest = &expr;
  for (; rest->form == Form::conditional; rest = &meant(*rest->parts[2])) {
    const Phrase branch = amount_words(*rest->parts[1], scope);
    const Text when = "if " + condition_words(*rest->parts[0], scope);
    const bool is_nested = branch.text.to_string().find(';') != std::string::npos;
    words += words.empty() ? "" : "else ";
    words += branch.hold != Hold::open ? branch.text + " " + when
                                       : when + ", then " + branch.held(is_nested ? Hold::whole : Hold::open);
    words += "; ";
  }
  return {words + "otherwise " + amount_words(*rest, scope).text, Hold::open};
}

}  // namespace

Phrase with_words(const Expr& with, bool is_fresh, const Scope& scope) {
  // What is set is never a parameter, though one may have its name.
  const Scope outside(scope.vocabulary(), nullptr);
  std::vector<Text> settings;
  bool has_supposed = false;
  const auto suppose = [&](const Text& words) {
    settings.push_back((std::exchange(has_supposed, true) ? "" : "as if ") + words);
  };
  for (std::size_t i = 1; i < with.parts.size(); i += 2) {
    const Expr& value = meant(*with.parts[i + 1]);
    const Text target = amount_words(*with.parts[i], outside).text;
    const Text words = amount_words(value, scope).held(Hold::sum);
    if (value.form == Form::yes || value.form == Form::no) {
      suppose(condition_words(*with.parts[i], outside, value.form == Form::no));
    } else if (words.to_string() == "that " + target.to_string()) {
      settings.insert(settings.begin(), "for " + words);
    } else if (words.to_string() == target.to_string()) {
      settings.insert(settings.begin(), "with the same " + words);
    } else {
      suppose(target + " were " + words);
    }
  }
  return {amount_words(*with.parts[0], scope).held(Hold::lead_in) + (is_fresh ? ", thrown afresh " : ", ") +
              joined(settings, ", ", " and "),
          Hold::open};
}

Phrase amount_words(const Expr& expr, const Scope& scope) {
  switch (expr.form) {
    case Form::number: return {typeset(to_text(expr))};
    case Form::yes: return {"yes"};
    case Form::no: return {"no"};
    case Form::not_given: return {blank()};
    case Form::name: return {scope.word_for(expr)};
    case Form::quoted: return {spaced(expr.name.text)};
    case Form::die:
    case Form::handful: return {replace_all(to_text(expr), "d", "D")};
    case Form::previous:
      if (expr.is_guard) return {condition_words(expr, scope), Hold::open};
      return expr.parts.empty() ? Phrase{"what it was"} : amount_words(*expr.parts[0], scope);
    case Form::unary:
      if (expr.op == Operator::logical_not) return {condition_words(expr, scope), Hold::open};
      return {
          (expr.op == Operator::minus ? "−" : "+") + amount_words(*expr.parts[0], scope).held(Hold::product),
          meant(*expr.parts[0]).form == Form::binary ? Hold::product : Hold::whole};
    case Form::binary: return arithmetic(expr, scope);
    case Form::conditional: return choice(expr, scope);
    case Form::list:
      return {expr.parts.empty() ? "none" : list_words(expr.parts, ", ", scope),
              expr.parts.size() > 1 ? Hold::open : Hold::whole};
    case Form::field:
      if (scope.is_member(expr)) return {spaced(expr.name.text)};
      return {amount_words(*expr.parts[0], scope).held(Hold::whole) + "’s " + scope.word_for(expr)};
    case Form::call: return call_words(expr, scope);
    case Form::setting: return {condition_words(expr, scope), Hold::open};
    case Form::each: return each_words(expr, "", scope);
    case Form::with: return with_words(expr, false, scope);
  }
  return {};
}

Text modifier_words(const Expr& expr, const Scope& scope) {
  const Expr& bare = meant(expr);
  const Expr* first = &bare;
  while (first->form == Form::binary) first = &meant(*first->parts[0]);
  const Phrase words = amount_words(bare, scope);
  const bool is_signed = first->form == Form::unary || first->number.sign() < 0;
  const bool is_zero = bare.form == Form::number && bare.number.is_zero();
  return is_signed || is_zero || bare.form == Form::not_given || words.hold < Hold::sum ? words.text
                                                                                        : "+" + words.text;
}

Text list_words(const std::vector<syntax::ExprPtr>& items, std::string_view last, const Scope& scope) {
  std::vector<Text> words;
  words.reserve(items.size());
  for (const syntax::ExprPtr& item : items) words.push_back(amount_words(*item, scope).held(Hold::sum));
  return joined(words, ", ", last);
}

Text cell_words(std::string_view cell, const Scope& scope) {
  try {
    const SourcePtr source = SourceFile::make("", cell);
    return amount_words(*syntax::parse_expression(source->text(), Span::whole(*source)), scope).text;
  } catch (const Refusal&) {
    // Only a cell can hold it: `D2/AE`, `3+`.
    return spaced(cell);
  }
}

}  // namespace adjutant::report
