#include <algorithm>
#include <array>

#include "analysis/graph/built_ins.hpp"
#include "base/source/text.hpp"
#include "grammar/capture.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"

namespace adjutant::report {

using syntax::Expr;
using syntax::Form;

namespace {

/// `#1` stands for the first argument.
Text filled_in(std::string_view pattern, const std::vector<Text>& arguments) {
  Text words;
  for (std::size_t mark = 0; (mark = pattern.find('#')) != std::string_view::npos;
       pattern.remove_prefix(mark + 2))
    words += pattern.substr(0, mark) + arguments[static_cast<std::size_t>(pattern[mark + 1] - '1')];
  return words + pattern;
}

bool is_dice(const Expr& items, const Scope& scope) {
  const Type* type = scope.type_of(items);
  return (type != nullptr && type->is(Shape::pool)) || items.form == Form::handful ||
         (items.form == Form::call && items.name.key == "dice");
}

/// After `in`, the name of a kind is the list of its members.
const Type* kind_listed_by(const Expr& items, const Scope& scope) {
  const Type* type = scope.type_of(items);
  if (items.form != Form::name || (type != nullptr && type->has_items())) return nullptr;
  return scope.vocabulary().kind_named(items.name.shown_key());
}

/// `for k in 1..n`, where nothing reads `k`, only says how many times. This is that `n`, or null.
const Expr* times_of(const Expr& each) {
  const Expr& items = meant(*each.parts[1]);
  const auto reads_item = [&](const syntax::ExprPtr& part) { return part && mentions(*part, each.name.key); };
  const bool counts_from_one = items.form == Form::binary && items.op == syntax::Operator::range &&
                               items.parts[0]->form == Form::number && items.parts[0]->number == 1;
  return counts_from_one && !reads_item(each.parts[0]) && !reads_item(each.parts[2]) ? items.parts[1].get()
                                                                                     : nullptr;
}

/// A name of one letter says nothing, so the item then goes by what it is.
Scope::Local item_of(const Expr& each, const Scope& scope) {
  const Expr& items = meant(*each.parts[1]);
  const Type* source = scope.type_of(items);
  Scope::Local item{each.name.key, spaced(each.name.text), source != nullptr ? source->item.get() : nullptr};
  if (const Type* kind = kind_listed_by(items, scope)) item.type = kind;
  std::string words = is_dice(items, scope) ? "die" : item.words;
  if (item.type != nullptr && (item.type->record || (item.type->kind && words != "die")))
    words = folded(type_words(item.type->record ? item.type->record->name : item.type->kind->name));
  const auto is_taken = [&](const Scope::Local& other) { return other.words == words; };
  if (character_count(each.name.text) == 1 &&
      std::none_of(scope.locals().begin(), scope.locals().end(), is_taken))
    item.words = words;
  item.has_namesake = scope.vocabulary().find(folded(replace_all(item.words, " ", "_")), false) != nullptr;
  return item;
}

/// "D6" for `die(1..6)`.
std::optional<Text> common_die(const Expr& call) {
  if (call.form != Form::call || call.name.key != "die" || call.parts.size() != 1) return std::nullopt;
  const Expr& faces = meant(*call.parts[0]);
  const bool counts_from_one = faces.form == Form::binary && faces.op == syntax::Operator::range &&
                               faces.parts[0]->form == Form::number && faces.parts[0]->number == 1 &&
                               faces.parts[1]->form == Form::number;
  return counts_from_one ? std::optional<Text>("D" + faces.parts[1]->number.to_text()) : std::nullopt;
}

Phrase built_in_words(const Expr& call, const BuiltIn& function, const Scope& scope) {
  const std::string_view name = function.name();
  const std::string_view pattern = function.words_for(call.parts.size());
  if (pattern.empty())
    return {filled_in(function.words, {list_words(call.parts, " and ", scope)}), Hold::lead_in};
  const Expr& first = meant(*call.parts[0]);
  const Expr& last = meant(*call.parts.back());
  if (first.form == Form::each && call.parts.size() == 1) return each_words(first, name, scope);
  if (name == "fresh" && first.form == Form::with) return with_words(first, true, scope);
  if (name == "chance") return {filled_in(pattern, {condition_words(first, scope)}), Hold::open};
  if (const auto die = common_die(call)) return {*die};
  if ((name == "min" || name == "max") && call.parts.size() == 2 &&
      (first.form == Form::number) != (last.form == Form::number)) {
    const bool is_limit_last = last.form == Form::number;
    return {amount_words(is_limit_last ? first : last, scope).held(Hold::lead_in) +
                (name == "max" ? ", but not below " : ", but not above ") +
                amount_words(is_limit_last ? last : first, scope).text,
            Hold::open};
  }
  if (name == "dice" && first.form == Form::number && (last.form == Form::die || common_die(last)))
    return {amount_words(first, scope).text + amount_words(last, scope).text};
  // Words that follow their first argument take in all of it, so it needs no brackets.
  const bool follows = pattern.starts_with("#1,");
  std::vector<Text> arguments;
  for (const syntax::ExprPtr& part : call.parts) {
    const bool is_last_list = last.form == Form::list && &part == &call.parts.back();
    arguments.push_back(amount_words(*part, scope)
                            .held(is_last_list ? Hold::open
                                  : follows    ? Hold::lead_in
                                               : Hold::sum));
  }
  return {filled_in(pattern, arguments), follows || last.form == Form::list ? Hold::open : Hold::lead_in};
}

/// Of several arguments, each says which it is, unless its own words do.
Text arguments_words(const Expr& call, const Rule& rule, const Scope& scope) {
  const Scope inside(scope.vocabulary(), rule.written);
  std::vector<Text> arguments;
  bool has_names = false;
  for (std::size_t i = 0; i < call.parts.size(); ++i) {
    const Text words = amount_words(*call.parts[i], scope).held(Hold::sum);
    const std::string name = i < inside.locals().size() ? inside.locals()[i].words : "";
    const bool is_plain = call.parts.size() == 1 || words.to_string() == name;
    has_names = has_names || !is_plain;
    arguments.push_back(is_plain ? words : Text(name).then(words, ": "));
  }
  return has_names ? joined(arguments, "; ") : "for " + joined(arguments, ", ", " and ");
}

/// A name that leads into its one argument, as `has` and `units_with` do.
bool takes_an_object(const std::string& key) {
  constexpr std::array<std::string_view, 9> words{"has",  "is",      "with", "for", "of",
                                                  "from", "against", "than", "by"};
  return std::find(words.begin(), words.end(), std::string_view(key).substr(key.rfind('_') + 1)) !=
         words.end();
}

/// `arm(unit)` reads as a field of the unit would, unless it has such a field.
bool is_an_attribute(const Expr& call, const Rule& rule, const Scope& scope) {
  const Expr& owner = meant(*call.parts[0]);
  const Type& type = rule.parameters.front().type;
  return !rule.type.is(Shape::yes_no) && !rule.type.record && type.record && !type.record->find(rule.name) &&
         owner.form == Form::name && scope.type_of(owner) != nullptr;
}

Phrase rule_call_words(const Expr& call, const Rule& rule, const Scope& scope) {
  const Text name = scope.word_for(call);
  if (call.parts.empty()) return {name};
  const Phrase first = amount_words(*call.parts[0], scope);
  if (call.parts.size() == 1 && rule.parameters.size() == 1 && first.hold == Hold::whole) {
    if (takes_an_object(call.name.shown_key())) return {name + " " + first.text};
    if (is_an_attribute(call, rule, scope)) return {first.text + "’s " + name};
  }
  return {name + " (" + arguments_words(call, rule, scope) + ")"};
}

}  // namespace

Phrase each_words(const Expr& each, std::string_view lead, const Scope& scope) {
  if (const syntax::ExprPtr renamed = syntax::without_capture(each)) return each_words(*renamed, lead, scope);
  if (const Expr* times = times_of(each)) {
    const Text all = "for each of " + amount_words(*times, scope).held(Hold::whole) +
                     (each.parts[2] ? " where " + condition_words(*each.parts[2], scope) : Text());
    if (lead == "count") return {"1 " + all, Hold::open};
    if (lead == "sum" && each.parts[0])
      return {"add up, " + all + ": " + amount_words(*each.parts[0], scope).text, Hold::open};
  }
  const Scope::Local item = item_of(each, scope);
  const Scope inside = scope.with(item);
  const Phrase source = amount_words(*each.parts[1], scope);
  if (lead == "count" && each.parts[2] && is_dice(meant(*each.parts[1]), scope)) {
    if (const auto test = test_of_item(*each.parts[2], each.name, inside))
      return {"1 for each die that " + *test + ", out of " + source.held(Hold::lead_in), Hold::open};
  }
  const Type* kind = kind_listed_by(meant(*each.parts[1]), scope);
  const Text whence = kind == nullptr ? " in " + source.held(Hold::lead_in)
                      : folded(type_words(kind->kind->name)) == item.words
                          ? Text()
                          : " among every " + Text(type_words(kind->kind->name));
  const Text items =
      item.words + whence + (each.parts[2] ? " where " + condition_words(*each.parts[2], inside) : Text());
  if (lead == "count") return {"1 for each " + items, Hold::open};
  if (lead.ends_with("any") && !each.parts[0])
    return {(lead == "any" ? "there is some " : "there is no ") + items, Hold::open};
  if (lead.ends_with("any") || lead.ends_with("all")) {
    const Text many = lead == "any"       ? "some"
                      : lead == "not any" ? "no"
                      : lead == "all"     ? "every"
                                          : "not every";
    return {"for " + many + " " + items + ", " +
                (each.parts[0] ? condition_words(*each.parts[0], inside) : item.words),
            Hold::open};
  }
  const Phrase result = each.parts[0] ? amount_words(*each.parts[0], inside) : Phrase();
  if (lead == "sum" && result.hold < Hold::whole)
    return {"add up, for each " + items + ": " + result.text, Hold::open};
  const Text all = (each.parts[0] ? result.held(Hold::sum) + " for each " : "each ") + items;
  return {lead.empty() ? all : filled_in(find_built_in(lead)->words, {all}), Hold::open};
}

Phrase call_words(const Expr& call, const Scope& scope) {
  if (const syntax::ExprPtr formula = spelt_out(call, scope)) return amount_words(*formula, scope);
  const Text name = scope.word_for(call);
  if (const Rule* rule = scope.rule(call)) return rule_call_words(call, *rule, scope);
  const Entry* type = scope.vocabulary().find_type(call.name.shown_key());
  if (type != nullptr && type->declaration->keyword == syntax::Keyword::record)
    return record_words(call, scope);
  const BuiltIn* function = find_built_in(call.name.key);
  if (function != nullptr && function->takes(call.parts.size()))
    return built_in_words(call, *function, scope);
  return {name + " (for " + list_words(call.parts, " and ", scope) + ")"};
}

}  // namespace adjutant::report
