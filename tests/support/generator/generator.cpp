// The order in which a stack is written. A new sort of declaration is a file beside this one, and a line
// here.

#include "support/generator.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "support/generator/draft.hpp"
#include "support/generator/spelling.hpp"

namespace adjutant::test {

Texts Generated::files() const {
  Texts all = others;
  all.emplace_back("base.rules", base);
  all.emplace_back("layer.rules", layer);
  return all;
}

std::string Generated::listing() const {
  std::string text;
  for (const auto& file : files()) text += fmt::format("=== {}\n{}", file.first, file.second);
  return text;
}

GamePtr Generated::base_game() const {
  Texts all = files();
  all.pop_back();
  return stack_of(all);
}

std::string before_renaming(std::string_view text) {
  return replace_all(text, renamed_ending, "");
}

Generated generate(std::uint64_t seed, Spelling spelling) {
  using namespace generator;
  Draft draft(seed);
  RandomText& text = draft.text;
  std::vector<std::string_view> facts;

  draft.rarity = 6;
  write_kinds(draft);
  if (text.one_in(6)) write_library(draft);
  if (text.one_in(6)) write_hiding(draft);
  text.barred = "US";
  const bool has_roster = text.one_in(4);
  if (has_roster) {
    draft.rarity = 1;
    write_roster(draft);
    draft.rarity = 6;
  }
  write_fact(draft, facts);
  write_records(draft);
  text.barred.clear();
  for (int i = 0; i < 2; ++i) write_fact(draft, facts);
  if (text.one_in(2)) write_roll(draft);

  text.may_be_unknown = text.one_in(4);
  text.dice_left = text.one_in(4) ? 2 : 0;
  constexpr std::array writers{write_one_line, write_one_line, write_one_line, write_block, write_block,
                               write_block,    write_block,    write_block,    write_table, write_table,
                               write_table,    write_table,    write_procedure};
  const std::size_t count = 2 + text.below(4);
  const std::size_t surely_amended = text.below(count);
  for (std::size_t i = 0; i < count; ++i) {
    draft.rarity = i == surely_amended ? 1 : 4;
    draft.declare([&] { return text.among(writers)(draft); });
    draft.rarity = 4;
    if (text.one_in(3)) write_fact(draft, facts);
  }
  write_assertions(draft);
  if (text.one_in(6)) write_renamed_parts(draft, has_roster);

  Generated files = draft.finish();
  files.seed = seed;
  files.base = spelt(files.base, spelling);
  files.layer = spelt(files.layer, spelling);
  for (auto& file : files.others) file.second = spelt(file.second, spelling);
  return files;
}

}  // namespace adjutant::test
