#include <algorithm>

#include "analysis/graph/built_ins.hpp"
#include "base/source/text.hpp"
#include "render/sheet/terms.hpp"
#include "render/sheet/words.hpp"

namespace adjutant::sheet {

using syntax::Expr;
using syntax::Form;

namespace {

Html filled(std::string_view pattern, const std::vector<Html>& arguments) {
  Html words;
  for (std::size_t mark = 0; (mark = pattern.find('#')) != std::string_view::npos;
       pattern.remove_prefix(mark + 2))
    words += pattern.substr(0, mark) + arguments[static_cast<std::size_t>(pattern[mark + 1] - '1')];
  return words + pattern;
}

}  // namespace

bool Words::is_declared(const syntax::Name& callee) const {
  const Rule* rule = edition_.graph().find(callee.text);
  return rule != nullptr && rule->is_function;
}

std::string Words::item_words(const Expr& each, const Type* source) const {
  const Expr& items = meant(*each.parts[1]);
  if (character_count(each.name.text) > 1) return spaced(each.name.text);
  const bool is_dice = (source != nullptr && source->is(Shape::pool)) || items.form == Form::handful ||
                       (items.form == Form::call && items.name.key == "dice");
  std::string words = is_dice ? "die" : each.name.text;
  if (source != nullptr && source->item && source->item->record)
    words = folded(type_words(source->item->record->name));
  const bool is_taken =
      std::any_of(locals_.begin(), locals_.end(), [&](const Local& other) { return other.words == words; });
  return is_taken ? each.name.text : words;
}

Words::Phrase Words::each(const Expr& expr, std::string_view lead) {
  const Type* source = type_of(meant(*expr.parts[1]));
  const std::string item = item_words(expr, source);
  const Html items = Html(item) + " in " + operand(*expr.parts[1], Hold::whole);
  locals_.push_back(
      {expr.name.key, item, source != nullptr && source->item ? source->item->record.get() : nullptr});
  const bool is_test = lead.ends_with("any") || lead.ends_with("all");
  const Html filter = expr.parts[2] ? " where " + condition(*expr.parts[2]) : Html();
  const Html result = !expr.parts[0] ? Html()
                      : is_test      ? condition(*expr.parts[0])
                                     : operand(*expr.parts[0], Hold::sum);
  locals_.pop_back();

  if (lead == "count") return {"1 for each " + items + filter, Hold::open};
  if (is_test && result.empty() && lead.ends_with("any"))
    return {(lead == "any" ? "there is some " : "there is no ") + items + filter, Hold::open};
  if (is_test) {
    const std::string_view many = lead == "any"       ? "some"
                                  : lead == "not any" ? "no"
                                  : lead == "all"     ? "every"
                                                      : "not every";
    return {"for " + Html(many) + " " + items + filter + ", " + (result.empty() ? Html(item) : result),
            Hold::open};
  }
  const Html all = result.empty() ? "each " + items + filter : result + " for each " + items + filter;
  return {lead.empty() ? all : filled(find_built_in(lead)->words, {all}), Hold::open};
}

Words::Phrase Words::built_in(const Expr& expr) {
  const std::string& function = expr.name.key;
  const std::string_view pattern = find_built_in(function)->words_for(expr.parts.size());
  if (pattern.empty())
    return {(function == "min" ? "the lowest of " : "the highest of ") + list(expr.parts, " and "),
            Hold::lead_in};
  const Expr& first = meant(*expr.parts[0]);
  if (first.form == Form::each && expr.parts.size() == 1) return each(first, function);
  if (function == "chance") return {filled(pattern, {condition(first)}), Hold::open};
  if (function == "dice" && first.form == Form::number && meant(*expr.parts[1]).form == Form::die)
    return {amount(first) + amount(*expr.parts[1])};
  // Words that follow their first argument take in all of it, so it needs no brackets.
  const bool follows = pattern.starts_with("#1,");
  std::vector<Html> arguments;
  for (const syntax::ExprPtr& part : expr.parts) {
    const bool is_last_list = meant(*part).form == Form::list && &part == &expr.parts.back();
    arguments.push_back(is_last_list ? amount(*part) : operand(*part, follows ? Hold::lead_in : Hold::sum));
  }
  const bool is_open = follows || meant(*expr.parts.back()).form == Form::list;
  return {filled(pattern, arguments), is_open ? Hold::open : Hold::lead_in};
}

Words::Phrase Words::record(const Expr& expr) {
  const bool is_copy = !expr.parts.empty() && expr.parts[0]->form != Form::setting;
  std::vector<Html> fields;
  for (const syntax::ExprPtr& part : expr.parts) {
    if (part->form != Form::setting) continue;
    fields.push_back(Html(spaced(part->name.text)) + (is_copy ? " set to " : ": ") +
                     operand(*part->parts[0], Hold::lead_in));
  }
  if (fields.empty()) return is_copy ? phrase(*expr.parts[0]) : Phrase{type_words(expr.name.text)};
  if (!is_copy) return {joined(fields, ", "), Hold::open};
  return {operand(*expr.parts[0], Hold::whole) + ", with " + joined(fields, ", ", " and "), Hold::open};
}

Words::Phrase Words::call(const Expr& expr) {
  const std::string& function = expr.name.key;
  if (!is_declared(expr.name)) {
    const syntax::Declaration* type = edition_.find_type(function);
    if (type != nullptr && type->keyword == syntax::Keyword::record) return record(expr);
    if (const BuiltIn* known = find_built_in(function); known != nullptr && known->takes(expr.parts.size()))
      return built_in(expr);
  }
  const Html callee = spaced(expr.name.text);
  return {expr.parts.empty() ? callee : callee + " (for " + list(expr.parts, " and ") + ")"};
}

}  // namespace adjutant::sheet
