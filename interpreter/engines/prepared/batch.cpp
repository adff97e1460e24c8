#include "engines/prepared/batch.hpp"

#include <algorithm>

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "engines/umpire/ruling.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

constexpr std::size_t longest_known_text = 64;
constexpr std::size_t most_prepared = 256;
/// The first set of columns is likely to be that of most rows, and so is worth more preparation.
constexpr std::uint64_t runs_of_first = 50'000;
constexpr std::uint64_t runs_of_others = 500;

/// A power of two, with enough to spare that few of a roster's names fall on one place.
std::size_t room_for_texts(const Type& type) {
  const std::size_t wanted = std::min<std::size_t>(type.kind ? 16 * type.kind->members.size() : 0, 100'000);
  std::size_t room = 1024;
  while (room < wanted) room *= 2;
  return room;
}

/// A numeral that could be read in only one way, such as `-3` or `12.25`. Measured distances seldom repeat,
/// so remembering them would not help.
std::optional<fast::Word> plain_numeral(std::string_view text, const Type& type, char separator) {
  constexpr std::size_t most_digits = 9;
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  if (type.measure == Measure::inches && text.ends_with('"')) text.remove_suffix(1);
  if (text.empty() || text.size() > most_digits) return std::nullopt;
  fast::Word word;
  bool is_past_point = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] >= '0' && text[i] <= '9') {
      if (i == 1 && text[0] == '0') return std::nullopt;
      word = {word.numerator * 10 + (text[i] - '0'), word.denominator * (is_past_point ? 10 : 1)};
    } else if (text[i] == (separator == ';' ? ',' : '.') && !is_past_point && i > 0 && i + 1 < text.size()) {
      is_past_point = true;
    } else {
      return std::nullopt;
    }
  }
  if (is_past_point && (type.is_whole || (separator == ';' && word.denominator == 1000))) return std::nullopt;
  return fast::Word{is_negative ? -word.numerator : word.numerator, word.denominator};
}

}  // namespace

Batch::Batch(GamePtr game, std::string_view query, std::vector<Setting> fixed, char separator)
    : game_(std::move(game)), query_(game_->query(query)), fixed_(std::move(fixed)), separator_(separator) {
  for (const Setting& setting : fixed_) read_alone(*game_, setting);
}

std::size_t Batch::column(const std::string& name) {
  const std::string key = folded(name);
  if (const auto known = columns_by_name_.find(key); known != columns_by_name_.end()) return known->second;
  read_alone(*game_, {name, "?"});
  Column column{.name = name, .input = WordInput::named(game_->graph(), name)};
  if (column.input && column.input->slot.source == fast::Slot::Source::input) {
    const Input& input = game_->graph().inputs[column.input->slot.index];
    const bool is_fixed = std::any_of(fixed_.begin(), fixed_.end(), [&](const Setting& setting) {
      return lies_within(key, folded(setting.name));
    });
    if (!is_fixed && input.usual() != nullptr && input.usual()->op == Op::constant)
      column.usual = fast::Word::of(input.usual()->constant.number());
  }
  columns_.push_back(std::move(column));
  return columns_by_name_[key] = columns_.size() - 1;
}

Shape Batch::shape_of(std::size_t column) const {
  return columns_[column].input ? columns_[column].input->type().shape : Shape::any;
}

std::optional<fast::Word> Batch::word_of(Column& column, std::string_view cell) {
  if (!column.input) return std::nullopt;
  const Type& type = column.input->type();
  if (type.is(Shape::number)) {
    if (const auto word = plain_numeral(cell, type, separator_)) return word;
  }
  if (column.known.empty()) column.known.resize(room_for_texts(type));
  auto& known = column.known[hash_text(cell) & (column.known.size() - 1)];
  if (known.first == cell) return known.second;
  const Value value = read_alone(*game_, {column.name, std::string(cell)}, separator_);
  const auto word = value.is_scalar() || value.is_total() ? fast::Word::of(value.number()) : std::nullopt;
  if (word && cell.size() <= longest_known_text) known = {std::string(cell), *word};
  return word;
}

const PreparedQuestions* Batch::prepared_for_row() {
  auto found = prepared_.find(filled_);
  if (found == prepared_.end()) {
    if (prepared_.size() == most_prepared) return nullptr;
    std::vector<std::string> names;
    std::vector<Setting> overriding;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (filled_[i] == 0) continue;
      names.push_back(columns_[i].name);
      overriding.push_back({columns_[i].name});
    }
    std::vector<Setting> fixed = overlaid(fixed_, overriding);
    fixed.resize(fixed.size() - overriding.size());
    const std::uint64_t runs = prepared_.empty() ? runs_of_first : runs_of_others;
    found = prepared_.emplace(filled_, std::nullopt).first;
    try {
      found->second.emplace(game_, std::vector{query_}, names, std::move(fixed), runs);
    } catch (const Refusal&) {
      // With its own values a row may yet pass. If not, it is refused in its turn.
      return nullptr;
    }
  }
  return found->second ? &*found->second : nullptr;
}

Value Batch::answer(std::span<const std::string_view> cells, std::optional<std::uint64_t> seed) {
  filled_.assign(columns_.size(), 0);
  words_.clear();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const auto word = cells[i].empty() ? columns_[i].usual : word_of(columns_[i], cells[i]);
    if (!word && !cells[i].empty()) return answer_from_text(cells, seed);
    if (!word) continue;
    filled_[i] = 1;
    words_.push_back(*word);
  }
  const PreparedQuestions* prepared = prepared_for_row();
  if (prepared == nullptr) return answer_from_text(cells, seed);
  fast::Word answer;
  if (prepared->program() == nullptr || !prepared->program()->run(words_.data(), &answer))
    return prepared->rule_plainly(words_, seed).front();
  return answer.denominator == 1 ? Number(answer.numerator) : answer.number();
}

Situation Batch::situation_in(std::span<const std::string_view> cells) {
  std::vector<Setting> settings;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (cells[i].empty()) continue;
    Column& column = columns_[i];
    // A decimal comma means what it does only in its own file.
    const auto word = separator_ == ';' ? word_of(column, cells[i]) : std::nullopt;
    settings.push_back(
        {column.name, word ? word_text(*word, column.input->type(), column.name) : std::string(cells[i])});
  }
  return read_situation(*game_, overlaid(fixed_, settings));
}

Value Batch::answer_from_text(std::span<const std::string_view> cells, std::optional<std::uint64_t> seed) {
  return rule_on(*game_, *query_.rule, situation_in(cells), {.seed = seed, .explain = false}).value;
}

}  // namespace adjutant
