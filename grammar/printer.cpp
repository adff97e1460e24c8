#include "grammar/printer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/capture.hpp"

namespace adjutant::syntax {
namespace {

/// How tightly an expression holds together, from the loosest.
enum class Grip : std::uint8_t {
  each,
  with,
  choice,
  either,
  both,
  negation,
  comparison,
  range,
  sum,
  product,
  sign,
  atom
};

Grip tighter(Grip grip) {
  return Grip(static_cast<int>(grip) + 1);
}

Grip grip_of(const Expr& expr) {
  if (expr.form == Form::each) return Grip::each;
  if (expr.form == Form::with) return Grip::with;
  if (expr.form == Form::conditional) return Grip::choice;
  if (expr.form != Form::unary && expr.form != Form::binary) return Grip::atom;
  switch (expr.op) {
    case Operator::logical_or: return Grip::either;
    case Operator::logical_and: return Grip::both;
    case Operator::logical_not: return Grip::negation;
    case Operator::range: return Grip::range;
    case Operator::add:
    case Operator::subtract: return Grip::sum;
    case Operator::multiply:
    case Operator::divide:
    case Operator::of: return Grip::product;
    case Operator::plus:
    case Operator::minus: return Grip::sign;
    default: return Grip::comparison;
  }
}

class Printer {
public:
  explicit Printer(Spelling spelling) : is_canonical_(spelling == Spelling::canonical) {}

  std::string name(const Name& name) const {
    return quoted_if_needed(is_canonical_ ? name.shown_key() : name.text);
  }

  std::string expression(const Expr& expr, Grip least = Grip::choice) const {
    const bool is_transparent = (expr.form == Form::previous && !expr.parts.empty()) ||
                                (is_canonical_ && expr.form == Form::unary && expr.op == Operator::plus);
    if (is_transparent) return expression(*expr.parts[0], least);
    const bool keeps_brackets = expr.is_bracketed && !is_canonical_ && least > Grip::choice;
    return keeps_brackets || grip_of(expr) < least ? fmt::format("({})", bare(expr)) : bare(expr);
  }

  std::string type(const TypeExpr& type) const {
    if (type.form == TypeExpr::Form::yes_no) return "yes/no";
    if (type.item) {
      return fmt::format("{} of {}{}", type.form == TypeExpr::Form::list ? "list" : "pool",
                         this->type(*type.item), type.bound ? " up to " + type.bound->to_text() : "");
    }
    std::vector<std::string> words;
    const bool is_implied = is_canonical_ && type.name.key == "whole" && type.range.low;
    if (type.name.text.empty() && type.measure != Measure::none) words.emplace_back(to_text(type.measure));
    if (!type.name.text.empty() && !is_implied) words.push_back(name(type.name));
    if (type.range.low) words.push_back(type.range.low->to_text() + ".." + type.range.high->to_text());
    if (type.range.step) words.push_back("in steps of " + type.range.step->to_text());
    return fmt::format("{}", fmt::join(words, " "));
  }

  std::string slot(const Slot& slot) const {
    return name(slot.name) + ": " + type(slot.type) + after(" = ", slot.usual) + meanings(slot.meanings) +
           in_quotes(" column ", is_canonical_ ? std::nullopt : slot.column);
  }

  std::string in_quotes(std::string_view words, const std::optional<Name>& text) const {
    return text ? fmt::format("{}\"{}\"", words, is_canonical_ ? text->key : text->text) : "";
  }

  std::string meanings(const std::vector<Meaning>& all) const {
    return joined(
        all, ",", [&](const Meaning& one) { return in_quotes(" ", one.word) + after(" means ", one.value); },
        true);
  }

  std::string key(const Key& key) const {
    constexpr std::array<std::string_view, 4> readings{"", " rounded down", " rounded up", " as odds"};
    return expression(*key.value).append(readings[static_cast<std::size_t>(key.reading)]) +
           after(" shifted by ", key.shift);
  }

  std::string after(std::string_view words, const ExprPtr& expr, Grip least = Grip::choice) const {
    return expr ? std::string(words) + expression(*expr, least) : "";
  }

  /// `is_set` if their order means nothing.
  template <class Items, class Write>
  std::string joined(const Items& items, std::string_view between, const Write& write,
                     bool is_set = false) const {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const auto& item : items) texts.push_back(write(item));
    if (is_set && is_canonical_) std::sort(texts.begin(), texts.end());
    return fmt::format("{}", fmt::join(texts, between));
  }

  std::string path(const Path& path) const {
    return joined(path, ".", [&](const Name& part) { return name(part); });
  }

  std::string paths(std::string_view word, const std::vector<Path>& all) const {
    return all.empty() ? ""
                       : std::string(word) + joined(
                                                 all, ", ", [&](const Path& one) { return path(one); }, true);
  }

private:
  std::string number(const Expr& expr) const {
    const std::string_view mark = suffix(expr.measure);
    if (is_canonical_ || expr.number.is_whole()) return expr.number.to_text().append(mark);
    if (expr.number < 0) {
      Expr positive = expr;
      positive.number = -expr.number;
      return "-" + number(positive);
    }
    // A bare `1/2` would read back as a division, so a plain fraction is a decimal where it can be.
    std::string mixed = expr.number.to_mixed_text().append(mark);
    const bool was_decimal = expr.span.text().find('.') != std::string_view::npos;
    if (!was_decimal && (!mark.empty() || expr.number > 1)) return mixed;
    for (std::size_t places = 1; places <= expr.number.denominator().bit_count(); ++places) {
      const Number scaled = (expr.number - expr.number.rounded_down()) * power(10, places);
      if (!scaled.is_whole()) continue;
      return fmt::format("{}.{:0>{}}{}", expr.number.rounded_down().to_text(), scaled.to_text(), places,
                         mark);
    }
    return expr.number < 1 ? "0 " + mixed : mixed;
  }

  std::string binary(const Expr& expr) const {
    const Grip grip = grip_of(expr);
    Operator op = expr.op;
    if (is_canonical_ && op == Operator::is) op = Operator::equal;
    if (is_canonical_ && op == Operator::is_not) op = Operator::not_equal;
    const bool is_plain_fraction =
        op == Operator::divide && std::all_of(expr.parts.begin(), expr.parts.end(), [](const ExprPtr& part) {
          const Expr& digits = part->form == Form::unary ? *part->parts[0] : *part;
          return digits.form == Form::number && digits.measure == Measure::none && digits.number.is_whole();
        });
    const std::string sign = op == Operator::range || is_plain_fraction ? std::string(to_text(op))
                                                                        : fmt::format(" {} ", to_text(op));
    const bool chains = grip != Grip::comparison && grip != Grip::range;
    std::string text = expression(*expr.parts[0], chains ? grip : tighter(grip));
    for (std::size_t i = 1; i < expr.parts.size(); ++i)
      text += sign + expression(*expr.parts[i], tighter(grip));
    return text;
  }

  std::string argument(const Expr& expr, bool is_only) const {
    std::string text = expression(expr, is_only ? Grip::each : Grip::choice);
    // Without its brackets, `f((a = b))` could set a field.
    const bool needs_brackets = expr.is_bracketed && expr.form == Form::binary && !is_canonical_ &&
                                text.find(" = ") != std::string::npos;
    return needs_brackets ? fmt::format("({})", text) : text;
  }

  std::string with(const Expr& expr) const {
    std::vector<std::size_t> targets;
    for (std::size_t i = 1; i < expr.parts.size(); i += 2) targets.push_back(i);
    const auto setting = [&](std::size_t i) {
      return expression(*expr.parts[i]) + " = " + expression(*expr.parts[i + 1], Grip::range);
    };
    return expression(*expr.parts[0]) + " with " + joined(targets, ", ", setting, true);
  }

  std::string bare(const Expr& expr) const {
    const auto part = [&](std::size_t i, Grip least = Grip::choice) {
      return expression(*expr.parts[i], least);
    };
    switch (expr.form) {
      case Form::number: return number(expr);
      case Form::yes: return is_canonical_ ? "yes" : expr.name.key;
      case Form::no: return is_canonical_ ? "no" : expr.name.key;
      case Form::not_given: return "?";
      case Form::name: return name(expr.name);
      case Form::quoted: return is_canonical_ ? name(expr.name) : fmt::format("\"{}\"", expr.name.text);
      case Form::die:
        return expr.measure == Measure::percent ? "d%" : fmt::format("d{}", expr.number.to_text());
      case Form::handful: return expr.number.to_text() + part(0);
      case Form::previous: return "previous";
      case Form::unary:
        return fmt::format("{}{}{}", to_text(expr.op), expr.op == Operator::logical_not ? " " : "",
                           part(0, grip_of(expr)));
      case Form::binary: return binary(expr);
      case Form::conditional: return fmt::format("if {} then {} else {}", part(0), part(1), part(2));
      case Form::list:
        return fmt::format("[{}]",
                           joined(expr.parts, ", ", [&](const ExprPtr& item) { return expression(*item); }));
      case Form::field: return part(0, Grip::atom) + "." + name(expr.name);
      case Form::call:
        return fmt::format("{}({})", name(expr.name), joined(expr.parts, ", ", [&](const ExprPtr& item) {
                             return argument(*item, expr.parts.size() == 1);
                           }));
      case Form::setting: return name(expr.name) + " = " + part(0);
      case Form::with: return with(expr);
      case Form::each:
        if (const ExprPtr renamed = without_capture(expr)) return bare(*renamed);
        return fmt::format("{}{} in {}{}", expr.parts[0] ? part(0, Grip::either) + " for " : "",
                           name(expr.name), part(1, Grip::range), after(" where ", expr.parts[2]));
    }
    return {};
  }

  bool is_canonical_;
};

std::string table_heading(const Table& table, const Printer& print) {
  return (table.by.empty() ? "" : " by ") +
         print.joined(table.by, ", ", [&](const Key& key) { return print.key(key); }) +
         (table.across ? " across " + print.key(*table.across) : "") +
         print.after(" dash means ", table.dash) + print.meanings(table.meanings) +
         print.in_quotes(" split by ", table.split);
}

}  // namespace

std::string_view to_text(Keyword keyword) {
  constexpr std::array<std::string_view, 17> words{
      "kind",        "roster", "record",    "fact",   "option", "value",   "roll", "action", "modifiers",
      "multipliers", "table",  "procedure", "assume", "claim",  "example", "note", "accept"};
  return words[static_cast<std::size_t>(keyword)];
}

std::optional<Keyword> keyword_named(std::string_view folded_word) {
  if (folded_word == "sequence") return Keyword::kind;
  for (int place = 0; place <= static_cast<int>(Keyword::accept); ++place) {
    if (to_text(Keyword(place)) == folded_word) return Keyword(place);
  }
  return std::nullopt;
}

std::string_view declaring_words(const Declaration& declaration) {
  return declaration.is_sequence   ? "sequence"
         : declaration.is_standing ? "standing example"
                                   : to_text(declaration.keyword);
}

std::string_view to_text(Operator op) {
  constexpr std::array<std::string_view, 21> signs{"or", "and", "not", "=",  "!=", "is",     "is not",
                                                   "<",  "<=",  ">",   ">=", "in", "not in", "..",
                                                   "+",  "-",   "*",   "/",  "of", "+",      "-"};
  return signs[static_cast<std::size_t>(op)];
}

std::string to_text(const Path& path, Spelling spelling) {
  return Printer(spelling).path(path);
}

std::string to_text(const Expr& expr, Spelling spelling) {
  return Printer(spelling).expression(expr, Grip::with);
}

std::string to_text(const TypeExpr& type, Spelling spelling) {
  return Printer(spelling).type(type);
}

std::string to_text(const Slot& slot, Spelling spelling) {
  return Printer(spelling).slot(slot);
}

std::string to_text(const Statement& statement, Spelling spelling) {
  constexpr std::array<std::string_view, 6> verbs{"start ", "until ", "let ", "next ", "given ", "expect "};
  const Printer print(spelling);
  std::string text(verbs[static_cast<std::size_t>(statement.verb)]);
  if (!statement.target.empty()) {
    text += print.path(statement.target) + (statement.type ? ": " + print.type(*statement.type) : "") + " = ";
  }
  return text + print.expression(*statement.value);
}

std::string heading(const Clause& clause, Spelling spelling) {
  const Printer print(spelling);
  const std::string name = print.name(clause.name);
  if (clause.is_group())
    return name + (clause.grouping == Clause::Grouping::lowest ? ": lowest of" : ": highest of");
  std::string text = name + print.after(": ", clause.amount) + print.paths(": waives ", clause.waives) +
                     print.after(" when ", clause.condition) + (clause.is_otherwise ? " otherwise" : "") +
                     print.paths(" overrides ", clause.overrides);
  for (const Clause::Instead& instead : clause.instead) {
    text += fmt::format("{} {} {}", print.after(", but if ", instead.guard),
                        clause.is_waiver() ? "waives" : "overrides",
                        instead.named.empty() ? "nothing" : print.paths("", instead.named));
  }
  return text;
}

std::string heading(const Declaration& declaration, Spelling spelling) {
  const Printer print(spelling);
  const Keyword keyword = declaration.keyword;
  std::string text = fmt::format("{} {}{}", declaring_words(declaration),
                                 keyword == Keyword::accept ? declaration.code.key + " in " : "",
                                 print.name(declaration.name));
  if (declaration.parameters) {
    text += fmt::format("({})", print.joined(*declaration.parameters, ", ",
                                             [&](const Slot& slot) { return print.slot(slot); }));
  }
  if (declaration.type) text += ": " + print.type(*declaration.type);
  if (declaration.table) text += table_heading(*declaration.table, print);
  if (keyword == Keyword::kind) {
    text += " = " + print.joined(declaration.members, declaration.is_ordered ? " < " : " | ",
                                 [&](const Name& member) { return print.name(member); });
  }
  const bool is_assertion = keyword == Keyword::assume || keyword == Keyword::claim;
  return text + print.after(is_assertion ? ": " : " = ", declaration.value, Grip::with) +
         print.paths(" about ", declaration.about);
}

}  // namespace adjutant::syntax
