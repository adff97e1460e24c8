#include "render/sheet/words.hpp"

#include <algorithm>

#include "base/source/text.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"
#include "render/sheet/terms.hpp"

namespace adjutant::sheet {

using syntax::Expr;
using syntax::Form;
using syntax::Operator;

const Expr& meant(const Expr& expr) {
  return expr.form == Form::previous && !expr.parts.empty() ? meant(*expr.parts[0]) : expr;
}

Words::Words(const Edition& edition, const syntax::Declaration* declaration) : edition_(edition) {
  const Rule* rule = edition.rule_of(declaration);
  if (rule == nullptr) return;
  for (const Field& parameter : rule->parameters) {
    const Type& type = parameter.type;
    const auto is_alike = [&](const Field& other) {
      return other.type.record == type.record && other.type.kind == type.kind;
    };
    // `u: Unit` reads better as "unit", unless there are two of them.
    const bool goes_by_type = character_count(parameter.name) == 1 && (type.record || type.kind) &&
                              std::count_if(rule->parameters.begin(), rule->parameters.end(), is_alike) == 1;
    locals_.push_back({folded(parameter.name),
                       goes_by_type ? folded(type_words(type.record ? type.record->name : type.kind->name))
                                    : spaced(parameter.name),
                       type.record.get()});
  }
  parameter_count_ = locals_.size();
}

std::vector<Html> Words::parameters() const {
  std::vector<Html> names;
  names.reserve(parameter_count_);
  for (std::size_t i = 0; i < parameter_count_; ++i) names.emplace_back(locals_[i].words);
  return names;
}

const Words::Local* Words::local(const syntax::Name& written) const {
  const auto found = std::find_if(locals_.rbegin(), locals_.rend(),
                                  [&](const Local& known) { return known.key == written.key; });
  return found != locals_.rend() ? &*found : nullptr;
}

Html Words::name(const syntax::Name& written) const {
  const Local* known = local(written);
  return known != nullptr ? known->words : spaced(written.text);
}

const Type* Words::type_of(const Expr& expr) const {
  if (expr.form == Form::name || expr.form == Form::call) {
    const Rule* rule = local(expr.name) == nullptr ? edition_.graph().find(expr.name.text) : nullptr;
    return rule != nullptr ? &rule->type : nullptr;
  }
  if (expr.form != Form::field) return nullptr;
  const Expr& owner = meant(*expr.parts[0]);
  const Local* known = owner.form == Form::name ? local(owner.name) : nullptr;
  const Type* owner_type = type_of(owner);
  const Record* fields = known != nullptr        ? known->record
                         : owner_type != nullptr ? owner_type->record.get()
                                                 : nullptr;
  const auto place = fields != nullptr ? fields->find(expr.name.text) : std::nullopt;
  return place ? &fields->fields[*place].type : nullptr;
}

Html Words::operand(const Expr& expr, Hold least) {
  const Phrase words = phrase(expr);
  return words.hold < least ? "(" + words.html + ")" : words.html;
}

Html Words::list(const std::vector<syntax::ExprPtr>& items, const Html& last) {
  std::vector<Html> words;
  words.reserve(items.size());
  for (const syntax::ExprPtr& item : items) words.push_back(operand(*item, Hold::sum));
  return joined(words, ", ", last);
}

Words::Phrase Words::arithmetic(const Expr& expr) {
  const Expr& left = *expr.parts[0];
  const Expr& right = *expr.parts[1];
  const auto is_digits = [](const Expr& part) {
    const Expr& digits = part.form == Form::unary ? *part.parts[0] : part;
    return digits.form == Form::number && digits.measure == Measure::none && digits.number.is_whole();
  };
  switch (expr.op) {
    case Operator::range:
      return {operand(left, Hold::sum) + " to " + operand(right, Hold::sum), Hold::lead_in};
    case Operator::add: return {operand(left, Hold::sum) + " + " + operand(right, Hold::sum), Hold::sum};
    case Operator::subtract:
      return {operand(left, Hold::sum) + " − " + operand(right, Hold::product), Hold::sum};
    case Operator::multiply:
      return {operand(left, Hold::product) + " × " + operand(right, Hold::whole), Hold::product};
    case Operator::of:
      return {operand(left, Hold::product) + " of " + operand(right, Hold::whole), Hold::product};
    case Operator::divide:
      if (is_digits(left) && is_digits(right)) return {typeset(to_text(expr))};
      return {operand(left, Hold::product) + " ÷ " + operand(right, Hold::whole), Hold::product};
    default: return {condition(expr), Hold::open};
  }
}

Words::Phrase Words::choice(const Expr& expr) {
  Html words;
  const Expr* rest = &expr;
  for (; rest->form == Form::conditional; rest = &meant(*rest->parts[2])) {
    const Phrase branch = phrase(*rest->parts[1]);
    const Html when = "if " + condition(*rest->parts[0]);
    const bool is_nested = meant(*rest->parts[1]).form == Form::conditional;
    words += words.empty() ? "" : "else ";
    words += branch.hold != Hold::open
                 ? branch.html + " " + when
                 : when + ", then " + (is_nested ? "(" + branch.html + ")" : branch.html);
    words += "; ";
  }
  return {words + "otherwise " + amount(*rest), Hold::open};
}

Words::Phrase Words::phrase(const Expr& expr) {
  switch (expr.form) {
    case Form::number: return {typeset(to_text(expr))};
    case Form::yes: return {"yes"};
    case Form::no: return {"no"};
    case Form::not_given: return {blank()};
    case Form::name: return {name(expr.name)};
    case Form::quoted: return {expr.name.text};
    case Form::die:
    case Form::handful: return {replace_all(to_text(expr), "d", "D")};
    case Form::previous: return expr.parts.empty() ? Phrase{"what it was"} : phrase(*expr.parts[0]);
    case Form::unary:
      if (expr.op == Operator::logical_not) return {condition(expr), Hold::open};
      return {(expr.op == Operator::minus ? "−" : "+") + operand(*expr.parts[0], Hold::product),
              meant(*expr.parts[0]).form == Form::binary ? Hold::product : Hold::whole};
    case Form::binary: return arithmetic(expr);
    case Form::conditional: return choice(expr);
    case Form::list:
      return {expr.parts.empty() ? "none" : list(expr.parts, ", "),
              expr.parts.size() > 1 ? Hold::open : Hold::whole};
    case Form::field:
      if (is_member(expr)) return {spaced(expr.name.text)};
      return {operand(*expr.parts[0], Hold::whole) + "’s " + spaced(expr.name.text)};
    case Form::call: return call(expr);
    case Form::setting: return {condition(*syntax::as_comparison(expr)), Hold::open};
    case Form::each: return each(expr, "");
    case Form::with: {
      std::vector<Html> settings;
      for (std::size_t i = 1; i < expr.parts.size(); i += 2)
        settings.push_back(amount(*expr.parts[i]) + " taken as " + operand(*expr.parts[i + 1], Hold::sum));
      return {operand(*expr.parts[0], Hold::lead_in) + ", with " + joined(settings, ", ", " and "),
              Hold::open};
    }
  }
  return {};
}

Html Words::modifier(const Expr& expr) {
  const Expr& bare = meant(expr);
  const Phrase words = phrase(bare);
  const bool is_signed = words.html.text().starts_with("−") || words.html.text().starts_with('+');
  const bool is_zero = bare.form == Form::number && bare.number.is_zero();
  if (is_signed || is_zero || bare.form == Form::not_given || words.hold < Hold::sum) return words.html;
  return "+" + words.html;
}

Html Words::multiplier(const Expr& expr) {
  return "×" + operand(expr, Hold::whole);
}

Html Words::written(std::string_view text) {
  try {
    const SourcePtr source = SourceFile::make("", text);
    return amount(*syntax::parse_expression(source->text(), Span::whole(*source)));
  } catch (const Refusal&) {
    // It is a member whose name is no expression, such as `D2/AE`.
    return spaced(text);
  }
}

bool Words::names_an_option(const Expr& expr) const {
  if (expr.form == Form::name) {
    const Rule* rule = local(expr.name) == nullptr ? edition_.graph().find(expr.name.text) : nullptr;
    return rule != nullptr && rule->role == Role::option;
  }
  return std::any_of(expr.parts.begin(), expr.parts.end(),
                     [&](const syntax::ExprPtr& part) { return part && names_an_option(*part); });
}

std::string Words::description_of(const Expr& condition) const {
  constexpr std::size_t longest = 90;
  const Expr& bare = meant(condition);
  if (bare.form != Form::name || local(bare.name) != nullptr) return {};
  const Rule* rule = edition_.graph().find(bare.name.text);
  if (rule == nullptr || rule->role != Role::fact) return {};
  const std::string& description = rule->written->words.description;
  return description.size() <= longest && !description.ends_with('?') ? description : std::string();
}

}  // namespace adjutant::sheet
