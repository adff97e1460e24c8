#include "support/generator/random_text.hpp"

#include <algorithm>
#include <cctype>

#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "support/generator.hpp"
#include "support/generator/patterns.hpp"
#include "support/generator/spelling.hpp"

namespace adjutant::test::generator {

std::string RandomText::one_of(std::string_view choices) {
  return std::string(among(split(choices, ';')));
}

std::string RandomText::literal(char type) {
  return one_of(sort_of(static_cast<char>(std::toupper(type))).literals);
}

std::string RandomText::local_name(char type, const std::string& fresh) {
  std::vector<std::string> names;
  for (const Term& term : terms) {
    // In longhand, a renamed rule is read under its old name, which would be hidden.
    const auto is_its_new_name = [&](const Term& other) {
      return other.pattern == term.pattern + twins(renamed_ending, "");
    };
    if (term.type == type && is_name(term.pattern) &&
        std::none_of(terms.begin(), terms.end(), is_its_new_name))
      names.push_back(term.pattern);
  }
  return !names.empty() && one_in(3) ? among(names) : fresh;
}

std::string RandomText::fill(std::string_view pattern, int depth) {
  const bool has_item = pattern.find('@') != std::string_view::npos;
  const std::string item = has_item ? local_name('W', "x" + std::to_string(++items_)) : "";
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char sign = pattern[at];
    if (sign == '@') {
      text += item;
    } else if (sign == '$') {
      text += expression(pattern[++at], depth);
    } else if (sign == '&') {
      terms.insert(terms.end(), 3, {'W', item});
      text += expression(pattern[++at], depth);
      terms.resize(terms.size() - 3);
    } else if (sign == '\'' || sign == '\\') {
      const Scoped reads(may_read_dice, sign != '\'');
      const Scoped throws(dice_left, sign != '\'' ? 1 : 0);
      const Scoped unseen(used_dice, false);
      text += expression(pattern[++at], depth);
    } else if (sign == '^') {
      text += settings();
    } else if (sign == '`') {
      const std::size_t end = pattern.find('`', at + 1);
      text += fill(one_of(pattern.substr(at + 1, end - at - 1)), depth);
      at = end;
    } else if (sign == '~') {
      if (one_in(6)) text += " cite \"" + std::to_string(1 + below(9)) + ".1\"";
    } else {
      text += sign;
    }
  }
  return text;
}

std::vector<Term> RandomText::settable() const {
  std::vector<Term> found;
  for (const Term& term : terms) {
    const auto hides_it = [&](const Term& other) {
      return !other.is_settable && other.pattern == term.pattern;
    };
    if (term.is_settable && sees(home, term.home) && std::none_of(terms.begin(), terms.end(), hides_it))
      found.push_back(term);
  }
  return found;
}

std::string RandomText::settings() {
  const auto setting = [&](const Term& target) {
    if (target.type != 'U' || target.pattern != "unit" || one_in(2))
      return target.pattern + " = " + expression(target.type, 0);
    return fill("unit.size = $W", 0);
  };
  const Term first = among(settable());
  const Term second = among(settable());
  const std::string text = setting(first);
  return second.pattern != first.pattern && one_in(2) ? text + ", " + setting(second) : text;
}

bool RandomText::may_write(std::string_view pattern) const {
  if (pattern.find('^') != std::string_view::npos && settable().empty()) return false;
  return std::none_of(barred.begin(), barred.end(), [&](char type) {
    return pattern.find(std::string{'$', type}) != std::string_view::npos;
  });
}

std::string RandomText::compound(char type, int depth) {
  std::string_view pattern;
  while (pattern.empty() || !may_write(pattern)) pattern = among(sort_of(type).patterns);
  return "(" + fill(pattern, depth - 1) + ")";
}

std::string RandomText::expression(char type, int depth) {
  if (std::islower(type) != 0) return literal(type);
  const Sort& sort = sort_of(type);
  if (may_be_unknown && !sort.blank.empty() && one_in(25)) return fill(sort.blank);
  if (dice_left > 0 && !sort.throws.empty() && one_in(5)) {
    --dice_left;
    used_dice = true;
    const std::string pattern = one_of(sort.throws);
    if (may_write(pattern)) return fill(pattern, 0);
  }
  if (depth > 0 && !one_in(3)) return compound(type, depth);

  std::vector<Term> fitting;
  for (const Term& term : terms) {
    const bool is_too_deep = depth < 0 && term.pattern.find('$') != std::string::npos;
    if (term.type == type && !is_too_deep && sees(home, term.home) && may_write(term.pattern) &&
        (may_read_dice || !term.is_random))
      fitting.push_back(term);
  }
  if (!fitting.empty() && !one_in(8)) {
    const Term term = among(fitting);
    used_dice = used_dice || term.is_random;
    return fill(term.pattern, depth - 1);
  }
  return depth >= 0 && fitting.empty() && !one_in(3) ? compound(type, depth) : literal(type);
}

}  // namespace adjutant::test::generator
