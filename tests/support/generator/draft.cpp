#include "support/generator/draft.hpp"

#include <fmt/format.h>

#include <cctype>

#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "support/generator/patterns.hpp"
#include "support/generator/spelling.hpp"

namespace adjutant::test::generator {
namespace {

constexpr std::size_t most_situations = 160;

/// The names that the text reads. A loop round `previous` takes one of them for its item.
std::vector<std::string> names_in(const std::string& text) {
  std::vector<std::string> names{"k"};
  std::string word;
  for (const char letter : text + " ") {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      word += letter;
      continue;
    }
    if (is_name(word) && letter != '(') names.push_back(word);
    word.clear();
  }
  return names;
}

}  // namespace

Draft::Draft(std::uint64_t seed) : text(seed), has_option(text.one_in(3)), has_part_(text.one_in(6)) {
  const std::size_t shape = text.below(4);
  if (shape >= 2) layers_.push_back(Home::left);
  if (shape == 3) layers_.push_back(Home::right);
  layers_.push_back(Home::top);
  texts_[0] = text.fill("`;ruleset \"Book\"~\n;## The book.\nRuleset “Book”\n`");
  if (has_part_) texts_[0] += "use \"part.rules\"\n";
  texts_[1] = text.fill("errata \"Left\" amends \"base.rules\"`; dated 2016-05-21`~\n");
  texts_[2] = "variant \"Right\" amends \"base.rules\"\n";
  const std::array<std::string_view, 3> beneath{R"("base.rules")", R"("left.rules")",
                                                R"("left.rules", "right.rules")"};
  texts_[3] = fmt::format("variant \"Layer\" amends {}\n", beneath[layers_.size() - 1]);
  if (has_option && afford(3))
    write(fmt::format("option {0}: yes/no = no\nvalue optional_rule = {0}", generated_option));
}

void Draft::write(std::string_view pattern, int depth) {
  const bool is_in_part = has_part_ && text.home == Home::base && text.one_in(3);
  std::string& file = is_in_part ? part_ : texts_[static_cast<std::size_t>(text.home)];
  const bool is_always_there = !spelt(pattern, Spelling::longhand_without_option).empty();
  if (is_always_there && text.one_in(12))
    file += text.one_of("## So it is written.\n;# A remark.\n;\u200B\n;\t");
  file += text.fill(pattern, depth) + "\n";
}

void Draft::write_described(std::string_view pattern) {
  write(fmt::format("## As the author\n## puts it.\n{}", pattern));
}

void Draft::write_amendment(std::string_view pattern, bool may_be_optional) {
  if (!has_option || text.one_in(2) || !may_be_optional) return write(pattern);
  is_conditional_ = true;
  const std::string amendment = text.fill(pattern, 1);
  const std::string condition = text.one_of(fmt::format("{0};{0};not (not {0})", generated_option));
  write(spellings(fmt::format("if {} {{\n  {}\n}}", condition, amendment), amendment, ""));
}

std::string Draft::was(const std::string& old) const {
  return old.empty() || is_conditional_ || old.find("previous") != std::string::npos ? "" : " was " + old;
}

void Draft::add_file(std::string path, std::string bytes) {
  others_.emplace_back(std::move(path), std::move(bytes));
}

Generated Draft::finish() {
  if (has_part_) add_file("part.rules", part_);
  if (layers_.size() > 1) add_file("left.rules", "\uFEFF" + replace_all(texts_[1], "\n", "\r\n"));
  if (layers_.size() > 2) add_file("right.rules", texts_[2]);
  return {texts_[0], texts_[3], others_};
}

void Draft::in_layer(Home home, FunctionRef<void()> writer) {
  const Scoped there(text.home, home);
  writer();
}

void Draft::declare(FunctionRef<Term()> writer) {
  const std::size_t scope = text.terms.size();
  const Scoped there(text.home, text.one_in(7) ? some_layer() : Home::base);
  text.used_dice = is_conditional_ = false;
  Term term = writer();
  text.terms.resize(scope);
  term.is_random = text.used_dice;
  term.home = text.home;
  term.is_settable = is_name(term.pattern);
  if (term.pattern.empty()) return;
  text.terms.insert(text.terms.end(), 2, term);

  const std::string name = term.pattern.substr(0, term.pattern.find('('));
  const Home renamer = some_layer();
  if (!text.one_in(12) || !is_name(name) || renamer == term.home || !sees(renamer, term.home)) return;
  in_layer(renamer, [&] { write(twins(fmt::format("rename {0} to {0}{1}", name, renamed_ending), "")); });
  term.pattern.insert(name.size(), twins(renamed_ending, ""));
  term.home = renamer;
  term.is_settable = false;
  text.terms.insert(text.terms.end(), 2, term);
}

void Draft::amend(FunctionRef<void()> writer, Siblings siblings) {
  if (!text.one_in(rarity)) return;
  const Home sure = some_layer();
  bool left_has = false;
  for (const Home layer : layers_) {
    const bool is_free = layer != Home::right || !left_has || siblings == Siblings::both;
    if (layer == text.home || !sees(layer, text.home) || !is_free || (layer != sure && text.one_in(2)))
      continue;
    left_has = layer == Home::left;
    in_layer(layer, writer);
  }
}

std::string Draft::amended(char type, const std::string& old) {
  // A `for` would sum a pool.
  switch (old.empty() ? 0 : text.below(type == 'P' ? 4 : 6)) {
    case 0:
    case 1: return text.amount(type);
    case 2: return text.fill("if $B then previous else `$" + std::string{type} + ";previous`", 0);
    case 3: return text.fill(text.one_of(sort_of(type).amendments), 0);
    default: break;
  }
  const std::string item = text.among(names_in(spelt(old, Spelling::as_is)));
  return fmt::format(fmt::runtime(type == 'W'   ? "sum(previous + {0} for {0} in 1..2)"
                                  : type == 'B' ? "any(previous and {0} > 1 for {0} in 1..2)"
                                                : "item((previous for {0} in 1..2 where {0} > 1), 1)"),
                     item);
}

bool Draft::afford(std::size_t values) {
  if (situations_ * values > most_situations) return false;
  situations_ *= values;
  return true;
}

std::string without_dice(Draft& draft, FunctionRef<std::string()> writer) {
  const Scoped no_names(draft.text.may_read_dice, false);
  const Scoped no_throws(draft.text.dice_left, 0);
  return writer();
}

Head new_head(Draft& draft) {
  RandomText& text = draft.text;
  const std::string name = draft.new_name("r");
  draft.subjects.push_back({'-', name, false, text.home});
  if (!text.one_in(4)) return {name, name, name};
  if (text.one_in(8)) return {name, name + "()", name + "()"};
  const char type = text.type_among("WWWMBUIL");
  const std::string given = text.local_name(type, "given");
  Head head{name, fmt::format("{}({}: {}", name, given, sort_of(type).small_type),
            fmt::format("{}(${}", name, type)};
  if (text.one_in(3)) {
    head.declared += ", spare: 0..1 = " + without_dice(draft, [&] { return text.fill("`1;min($W, 1)`", 0); });
    head.call += "`;;, $W`";
    text.terms.insert(text.terms.end(), 2, {'W', "spare"});
  }
  text.terms.insert(text.terms.end(), 3, {type, given});
  return {name, head.declared + ")", head.call + ")"};
}

}  // namespace adjutant::test::generator
