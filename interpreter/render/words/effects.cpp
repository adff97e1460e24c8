// A rule that gives a copy of a unit is an effect on that unit, and players want only what changes.

#include "grammar/printer.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"

namespace adjutant::report {

using syntax::Expr;
using syntax::Form;
using syntax::Operator;

namespace {

class FieldChange {
public:
  FieldChange(const Expr& owner, const syntax::Name& field, const Scope& scope)
      : owner_(owner), field_(field), name_(spaced(field.text)), scope_(scope) {}

  Text to(const Expr& written) const {
    const Expr& value = meant(written);
    if (value.form == Form::yes) return "now " + name_;
    if (value.form == Form::no) return "no longer " + name_;
    if (value.form == Form::conditional && is_as_it_was(*value.parts[2]) && is_plain(*value.parts[1]))
      return to(*value.parts[1]) + " if " + condition_words(*value.parts[0], scope_);
    if (value.form == Form::conditional && is_as_it_was(*value.parts[1]) && is_plain(*value.parts[2]))
      return to(*value.parts[2]) + " if " + condition_words(*value.parts[0], scope_, true);
    if (const std::optional<Text> words = from_what_it_was(value)) return *words;
    if (const std::optional<Text> words = within_a_limit(value)) return *words;
    return name_ + " now " + amount_words(value, scope_).held(Hold::lead_in);
  }

private:
  static bool is_plain(const Expr& value) { return meant(value).form != Form::conditional; }

  bool is_as_it_was(const Expr& written) const {
    const Expr& value = meant(written);
    return value.form == Form::field && value.name.shown_key() == field_.shown_key() &&
           to_text(*value.parts[0], syntax::Spelling::canonical) ==
               to_text(owner_, syntax::Spelling::canonical);
  }

  std::optional<Text> from_what_it_was(const Expr& value) const {
    if (value.form != Form::binary || !is_as_it_was(*value.parts[0])) return std::nullopt;
    Expr rest = value;
    rest.parts.erase(rest.parts.begin());
    const Expr& other = rest.parts.size() == 1 ? *rest.parts[0] : rest;
    switch (value.op) {
      case Operator::add: return name_ + " up by " + amount_words(other, scope_).held(Hold::lead_in);
      case Operator::subtract: return name_ + " down by " + amount_words(other, scope_).held(Hold::lead_in);
      case Operator::logical_or: return "now " + name_ + " if " + condition_words(other, scope_);
      case Operator::logical_and: return "no longer " + name_ + " if " + condition_words(other, scope_, true);
      default: return std::nullopt;
    }
  }

  std::optional<Text> within_a_limit(const Expr& value) const {
    const bool is_limit = value.form == Form::call && value.parts.size() == 2 &&
                          scope_.rule(value) == nullptr &&
                          (value.name.key == "min" || value.name.key == "max");
    for (std::size_t i = 0; is_limit && i < 2; ++i) {
      if (const std::optional<Text> words = from_what_it_was(meant(*value.parts[i]))) {
        return *words + (value.name.key == "max" ? ", but not below " : ", but not above ") +
               amount_words(*value.parts[1 - i], scope_).held(Hold::lead_in);
      }
    }
    return std::nullopt;
  }

  const Expr& owner_;
  const syntax::Name& field_;
  Text name_;
  const Scope& scope_;
};

}  // namespace

Phrase record_words(const Expr& call, const Scope& scope) {
  const Expr* owner =
      !call.parts.empty() && call.parts[0]->form != Form::setting ? call.parts[0].get() : nullptr;
  std::vector<Text> fields;
  for (const syntax::ExprPtr& part : call.parts) {
    if (part->form != Form::setting) continue;
    fields.push_back(owner != nullptr ? FieldChange(*owner, part->name, scope).to(*part->parts[0])
                                      : spaced(part->name.text) + ": " +
                                            amount_words(*part->parts[0], scope).held(Hold::lead_in));
  }
  if (fields.empty())
    return owner != nullptr ? amount_words(*owner, scope) : Phrase{type_words(call.name.text)};
  if (owner == nullptr) return {joined(fields), Hold::open};
  return {amount_words(*owner, scope).held(Hold::whole) + ": " + joined(fields, "; "), Hold::open};
}

}  // namespace adjutant::report
