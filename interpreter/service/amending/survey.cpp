#include "service/amending/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "analysis/compile/cell_text.hpp"
#include "analysis/layers/chart.hpp"
#include "analysis/layers/markdown.hpp"
#include "base/source/text.hpp"
#include "grammar/parser.hpp"
#include "grammar/rows.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/draft.hpp"
#include "service/amending/naming.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {
namespace {

/// Longer cells are remarks, and not the names of things.
constexpr std::size_t longest_name = 40;

class Distinct {
public:
  explicit Distinct(std::vector<std::string>& kept) : kept_(kept) {}
  void add(std::string_view text) {
    if (!text.empty() && seen_.insert(folded(text)).second) kept_.emplace_back(text);
  }

private:
  std::vector<std::string>& kept_;
  std::set<std::string> seen_;
};

bool says_nothing(std::string_view cell) {
  return is_dash_or_blank(cell) || cell == "?" || folded(cell) == "n/a";
}

/// The type of a number, a score such as `3+`, or a throw. Nothing for any other text.
std::optional<std::string> number_reading(std::string_view cell) {
  std::string text = replace_all(folded(plain(cell)), ",", ".");
  if (text.size() > 1 && text.ends_with('+')) text.pop_back();
  if (text.starts_with('x') || text.starts_with('*')) text.erase(0, 1);
  if (const auto quantity = syntax::parse_quantity(text, {})) {
    if (quantity->measure != Measure::none) return std::string(to_text(quantity->measure));
    return quantity->number.is_whole() ? "whole" : "number";
  }
  const std::size_t die = text.find('d');
  const bool is_throw = die != std::string::npos && text.find_first_of("123456789", die) == die + 1 &&
                        text.find_first_not_of("0123456789d+- \"") == std::string::npos;
  return is_throw ? std::optional<std::string>(text.ends_with('"') ? "inches" : "whole") : std::nullopt;
}

std::string widest(const std::set<std::string>& readings) {
  for (const std::string& reading : readings) {
    if (measure_named(reading)) return reading;
  }
  return readings.contains("number") ? "number" : "whole";
}

void offer(Guess& guess, const std::vector<std::string>& readings) {
  for (const std::string& reading : readings) {
    if (std::find(guess.readings.begin(), guess.readings.end(), reading) == guess.readings.end())
      guess.readings.push_back(reading);
  }
}

bool holds_numbers(const Guess& guess) {
  const std::string& reading = guess.readings.front();
  return reading == "whole" || reading == "number" || reading == "odds" || measure_named(reading);
}

}  // namespace

Survey::Survey(const Game& game, const Files& files, const std::string& path)
    : game_(game), name_(std::filesystem::path(path).stem().string()) {
  const std::optional<FoundFile> found = files.read(path);
  if (!found) refuse(Code::file, {}, fmt::format("I cannot find `{}`.", path));
  file_ = SourceFile::make(found->path, found->bytes);
  ChartRows read = read_chart(*file_, std::nullopt, true);
  separator_ = read.separator;
  rows_ = std::move(read.rows);
  const auto is_filled = [](const syntax::Cell& cell) { return !cell.text.empty(); };
  const auto is_title = [&](const syntax::Row& row) {
    return std::count_if(row.cells.begin(), row.cells.end(), is_filled) < 2;
  };
  rows_.erase(rows_.begin(), std::find_if_not(rows_.begin(), rows_.end(), is_title));
  std::erase_if(rows_, [&](const syntax::Row& row) { return separator_ == '|' && is_markdown_rule(row); });
  if (rows_.size() < 2) refuse(Code::type, {}, "This sheet needs a row of captions, and rows under it.");
  for (syntax::Row& row : rows_) {
    row.cells.resize(rows_.front().cells.size(), {"", {row.span.file, row.span.end, row.span.end}});
    for (syntax::Cell& cell : row.cells)
      cell.text = typing::one_line(separator_ == '|' ? unemphasised(cell.text) : cell.text);
  }
}

Survey::Cells Survey::column(std::size_t place, std::size_t first_row) const {
  Cells cells;
  for (std::size_t row = first_row; row < rows_.size(); ++row) cells.push_back(&rows_[row].cells[place]);
  return cells;
}

bool Survey::is_date(const syntax::Cell& cell) const {
  static const Type whole = Type::whole();
  return cell.text.size() > 4 && CellText(game_.symbols(), cell, whole, separator_).is_date();
}

std::optional<std::string> Survey::kind_holding(const std::vector<std::string>& names) const {
  for (const Entry& entry : game_.rulebook().entries) {
    const syntax::Declaration& declared = *entry.declaration;
    if (entry.in_library || names.empty() || declared.members.size() < names.size()) continue;
    std::set<std::string> members;
    for (const syntax::Name& member : declared.members) members.insert(underscored(member.key));
    const auto is_member = [&](const std::string& name) {
      return members.contains(underscored(folded(plain(name))));
    };
    if (std::all_of(names.begin(), names.end(), is_member)) return declared.name.text;
  }
  return std::nullopt;
}

Guess Survey::guess_values(const Cells& cells) const {
  Guess guess;
  Distinct words(guess.words);
  Distinct names(guess.names);
  Distinct items(guess.items);
  std::set<std::string> numbers;
  std::size_t filled = 0;
  std::size_t numeric = 0;
  bool is_list = false;
  for (const syntax::Cell* cell : cells) {
    guess.has_blanks = guess.has_blanks || is_dash_or_blank(cell->text);
    if (says_nothing(cell->text) || is_date(*cell)) continue;
    ++filled;
    names.add(cell->text);
    const std::vector<std::string_view> parts = split_outside_quotes(cell->text, ",;");
    for (const std::string_view part : parts) items.add(trimmed(part));
    const auto reading = number_reading(cell->text);
    if (reading) numbers.insert(*reading);
    if (!reading) words.add(cell->text);
    numeric += reading ? 1 : 0;
    is_list = is_list || (!reading && parts.size() > 1);
  }
  const auto is_truth = [](const std::string& word) {
    return std::set<std::string>{"yes", "no", "true", "false"}.contains(folded(word));
  };
  const auto is_remark = [](const std::string& item) {
    return item.size() > longest_name || plain(item).find('"') != std::string::npos;
  };
  if (filled == 0) offer(guess, {"none"});
  if (filled > 0 && std::all_of(guess.names.begin(), guess.names.end(), is_truth)) offer(guess, {"yes/no"});
  if (const auto kind = numeric < filled ? kind_holding(guess.names) : std::nullopt)
    offer(guess, {"kind:" + *kind});
  if (2 * numeric > filled) offer(guess, {widest(numbers)});
  if (const auto kind = kind_holding(guess.items)) offer(guess, {"list:" + *kind});
  if (std::any_of(guess.items.begin(), guess.items.end(), is_remark)) offer(guess, {"none"});
  if (filled > 0) offer(guess, {is_list ? "list" : "names", "names", "list"});
  if (numeric > 0 || filled == 0) offer(guess, {"whole", "number", "inches", "cm", "paces", "percent"});
  offer(guess, {"none"});
  return guess;
}

Guess Survey::guess_keys(const Cells& cells) const {
  Guess guess;
  Distinct names(guess.names);
  Distinct items(guess.items);
  std::set<std::string> numbers;
  bool are_numbers = true;
  for (const syntax::Cell* cell : cells) {
    const std::string text = folded(plain(cell->text));
    if (text == "any" || text == "else" || is_date(*cell)) continue;
    names.add(cell->text);
    for (const std::string_view part : split(cell->text, ',')) items.add(trimmed(part));
    const std::size_t digit = text.find_first_of("0123456789");
    const std::string_view lead = trimmed(std::string_view(text).substr(0, digit));
    are_numbers = are_numbers && digit != std::string::npos &&
                  (lead.find_first_not_of("<>=+-") == std::string::npos || lead == "up to" ||
                   lead == "over" || lead == "under") &&
                  text.find_first_not_of("0123456789.,:/\"%+- acdeilmnoprstu", digit) == std::string::npos;
    if (text.find('"') != std::string::npos) numbers.insert("inches");
    if (text.find("cm") != std::string::npos) numbers.insert("cm");
    if (text.find(':') != std::string::npos) numbers.insert("odds");
  }
  if (are_numbers)
    offer(guess,
          {numbers.contains("odds") ? "odds" : widest(numbers), "whole", "number", "inches", "cm", "odds"});
  if (const auto kind = kind_holding(guess.items)) offer(guess, {"kind:" + *kind});
  guess.names = guess.items;
  offer(guess, {"names"});
  return guess;
}

Proposal Survey::as_roster() const {
  const std::vector<syntax::Cell>& captions = rows_.front().cells;
  std::vector<Guess> guesses;
  for (std::size_t i = 0; i < captions.size(); ++i) guesses.push_back(guess_values(column(i, 1)));
  const auto names_each = [&](const Guess& guess) {
    return guess.names.size() + 1 == rows_.size() && !holds_numbers(guess) &&
           guess.readings.front() != "none";
  };
  const auto naming =
      static_cast<std::size_t>(std::find_if(guesses.begin(), guesses.end(), names_each) - guesses.begin());
  // Only the first few columns are likely to hold names: a later one that never repeats holds remarks.
  const bool is_later = naming > 0 && naming < std::min<std::size_t>(3, captions.size());
  const std::string& named = captions[is_later ? naming : 0].text;
  Proposal proposal{"roster",
                    type_name_from(named.empty() || caption_key(named) == "name" ? name_ : named, "Unit")};
  if (is_later) proposal.by = {captions[naming].text};
  if (!is_later && naming > 0 && !holds_numbers(guesses[1]) && !guesses[0].has_blanks)
    proposal.by = {captions[0].text, captions[1].text};
  std::set<std::string> taken;
  for (std::size_t i = 0; i < captions.size(); ++i) {
    if (i == (is_later ? naming : 0) || captions[i].text.empty()) continue;
    const std::string name = unless_taken(name_from(captions[i].text, "field"),
                                          [&](const std::string& tried) { return taken.contains(tried); });
    taken.insert(name);
    proposal.parts.push_back({captions[i].text, name, std::move(guesses[i])});
  }
  return proposal;
}

Proposal Survey::as_table() const {
  const std::vector<syntax::Cell>& captions = rows_.front().cells;
  const std::vector<std::string_view> corner = split(captions[0].text, '\\');
  const bool has_captions = captions.size() > 2 || !number_reading(captions[1].text);
  const std::size_t first =
      has_captions && (captions.size() != 2 || !holds_numbers(guess_keys({&captions[0]}))) ? 1 : 0;
  Cells results;
  Cells tops;
  for (std::size_t i = 1; i < captions.size(); ++i) {
    const Cells cells = column(i, first);
    results.insert(results.end(), cells.begin(), cells.end());
    tops.push_back(&captions[i]);
  }
  Proposal proposal{"table", name_from(name_, "chart")};
  proposal.parts.push_back({"Each cell", proposal.name + " result", guess_values(results)});
  std::erase(proposal.parts[0].guess.readings, "none");
  const auto key_name = [&](std::size_t side, const char* otherwise) {
    return name_from(first > 0 && side < corner.size() ? corner[side] : "",
                     fmt::format("{}_{}", proposal.name, otherwise));
  };
  proposal.parts.push_back({"Down the side", key_name(0, "row"), guess_keys(column(0, first))});
  if (tops.size() > 1) proposal.parts.push_back({"Across the top", key_name(1, "column"), guess_keys(tops)});
  return proposal;
}

std::optional<Proposal> Survey::as_update(const Entry& roster) const {
  const syntax::Declaration& declared = *roster.declaration;
  Proposal proposal{"", declared.name.text};
  RosterEdit edit{.verb = RosterEdit::Verb::change,
                  .name_caption = roster.roster_edits.front()->name_caption};
  try {
    read_roster_rows(edit, declared, declared.fields, {.file = file_}, {});
  } catch (const Refusal&) {
    return std::nullopt;
  }
  std::set<std::string> members;
  for (const syntax::Name& member : declared.members) members.insert(underscored(member.key));
  const auto is_known = [&](const RosterEdit::Row& row) {
    return members.contains(underscored(row.member.key));
  };
  const bool has_known = std::any_of(edit.rows.begin(), edit.rows.end(), is_known);
  if (!has_known && edit.fields.size() < declared.fields.size()) return std::nullopt;
  proposal.sort = has_known ? "change" : "add";
  for (const std::string& field : edit.fields) proposal.parts.push_back({report::spaced(field), field});
  return proposal;
}

std::vector<Proposal> Survey::proposals() const {
  std::vector<Proposal> all;
  for (const Entry& entry : game_.rulebook().entries) {
    if (auto update = entry.declaration->sheet ? as_update(entry) : std::nullopt)
      all.push_back(std::move(*update));
  }
  Proposal table = as_table();
  const auto has_number_keys = [](const Proposal::Part& part) { return holds_numbers(part.guess); };
  Proposal roster = as_roster();
  const auto is_of_names = [](const std::string& caption) {
    return caption_key(caption) == "name" || caption_key(caption) == "unit";
  };
  // Numbers down the side may be only a roster's serial numbers, beside a column of names.
  const bool is_chart =
      has_number_keys(table.parts.back()) ||
      (has_number_keys(table.parts[1]) && std::none_of(roster.by.begin(), roster.by.end(), is_of_names)) ||
      rows_[0].cells[0].text.find('\\') != std::string::npos ||
      (table.parts.size() > 2 && table.parts[2].guess.readings[0].starts_with("kind:"));
  all.push_back(std::move(roster));
  if (!table.parts[0].guess.readings.empty()) all.insert(all.end() - (is_chart ? 1 : 0), std::move(table));
  return all;
}

std::string Survey::mended(std::size_t row, std::size_t column, const std::string& typed) const {
  if (row >= rows_.size() || column >= rows_[row].cells.size()) refuse_gone();
  return spliced(*file_, {cell_splice(rows_[row].cells[column].span, typing::one_line(typed), separator_)});
}

}  // namespace adjutant::amending
