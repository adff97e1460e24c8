#include "grammar/capture.hpp"

#include <algorithm>
#include <string>

namespace adjutant::syntax {
namespace {

constexpr std::size_t source_part = 1;

bool mentions(const Expr& expr, const std::string& key) {
  return expr.name.key == key || std::any_of(expr.parts.begin(), expr.parts.end(), [&](const ExprPtr& part) {
           return part && mentions(*part, key);
         });
}

/// Whether a `previous` in it reads the name, which no `for` inside that `previous` binds.
bool old_words_read(const ExprPtr& expr, const std::string& key, bool is_old = false) {
  if (!expr) return false;
  if (is_old && (expr->form == Form::name || expr->form == Form::setting) && expr->name.key == key)
    return true;
  const bool binds = expr->form == Form::each && expr->name.key == key;
  for (std::size_t i = 0; i < expr->parts.size(); ++i) {
    const bool is_free = expr->form == Form::previous || (is_old && (!binds || i == source_part));
    if (old_words_read(expr->parts[i], key, is_free)) return true;
  }
  return false;
}

ExprPtr with_item_as(const ExprPtr& expr, const Name& item, const Name& fresh) {
  if (!expr || expr->form == Form::previous) return expr;
  // In `Mood.bold for mood in …` the first is a kind.
  const bool names_a_kind = expr->form == Form::field && expr->parts[0]->form == Form::name &&
                            expr->parts[0]->name.text != item.text;
  if (names_a_kind) return expr;
  Expr copy = *expr;
  if (copy.form == Form::name && copy.name.key == item.key) copy.name = fresh;
  const bool binds = copy.form == Form::each && copy.name.key == item.key;
  for (std::size_t i = 0; i < copy.parts.size(); ++i) {
    // What a `with` sets is never an item.
    const bool is_target = copy.form == Form::with && i % 2 == 1;
    if (!is_target && (!binds || i == source_part)) copy.parts[i] = with_item_as(copy.parts[i], item, fresh);
  }
  return std::make_shared<const Expr>(std::move(copy));
}

}  // namespace

ExprPtr without_capture(const Expr& each) {
  const Name& item = each.name;
  if (!old_words_read(each.parts[0], item.key) && !old_words_read(each.parts[2], item.key)) return nullptr;
  Expr copy = each;
  for (int number = 2; mentions(each, copy.name.key); ++number) {
    const std::string ending = "_" + std::to_string(number);
    copy.name = {item.text + ending, item.key + ending, item.span};
  }
  for (std::size_t i = 0; i < copy.parts.size(); ++i) {
    if (i != source_part) copy.parts[i] = with_item_as(copy.parts[i], item, copy.name);
  }
  return std::make_shared<const Expr>(std::move(copy));
}

}  // namespace adjutant::syntax
