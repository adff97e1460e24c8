#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engines/prepared/prepared_questions.hpp"

namespace adjutant {

/// Answers one query for row after row of text, in bounded memory. It prepares the query for each set of
/// columns that rows fill, and remembers what the texts of each column stand for.
class Batch {
public:
  /// A row's cell overrides what is `fixed`. `separator` is that of the rows' file. Throws a Refusal.
  Batch(GamePtr game, std::string_view query, std::vector<Setting> fixed, char separator);

  /// The place of a name's column, which is added if it is new. Throws a Refusal if it cannot be given.
  std::size_t column(const std::string& name);
  std::size_t column_count() const { return columns_.size(); }
  /// That of a roll is its dice's. It is `any` for what is not one scalar.
  Shape shape_of(std::size_t column) const;
  const Type& type() const { return query_.rule->type; }

  /// The settled value, given a cell for each column. An empty cell is not given.
  /// Throws a Refusal for a row that `adjutant eval` would refuse.
  Value answer(std::span<const std::string_view> cells, std::optional<std::uint64_t> seed);
  /// Likewise, the situation itself.
  Situation situation_in(std::span<const std::string_view> cells);

private:
  struct Column {
    std::string name;
    std::optional<WordInput> input;
    /// What an empty cell stands for, where that is a plain default.
    std::optional<fast::Word> usual;
    /// Texts that were read lately, each at the place of its hash.
    std::vector<std::pair<std::string, fast::Word>> known;
  };

  std::optional<fast::Word> word_of(Column& column, std::string_view cell);
  const PreparedQuestions* prepared_for_row();
  Value answer_from_text(std::span<const std::string_view> cells, std::optional<std::uint64_t> seed);

  GamePtr game_;
  Query query_;
  std::vector<Setting> fixed_;
  char separator_;
  std::vector<Column> columns_;
  std::map<std::string, std::size_t> columns_by_name_;
  /// By which columns have a value. Empty where that could not be prepared.
  std::map<std::string, std::optional<PreparedQuestions>> prepared_;

  // Of the row at hand.
  std::string filled_;
  std::vector<fast::Word> words_;
};

}  // namespace adjutant
