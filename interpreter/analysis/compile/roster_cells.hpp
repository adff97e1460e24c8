#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/compile/draft_cell.hpp"

namespace adjutant {

/// Reads the cells of one field of a roster. Cells of one file that say the same plain thing share their
/// expression, so that a long column costs little more than its different values.
class ColumnReader {
public:
  ColumnReader(const Body& body, const syntax::Slot& field, const Type& type)
      : reader_{body, nullptr, field.meanings}, type_(type) {}

  /// A blank or a dash comes to `usual`, and is missing without one. Throws a Refusal.
  DraftCell read(const syntax::Cell& cell, char separator, const syntax::ExprPtr& usual);
  bool has_meaning(const syntax::Cell& cell) const { return reader_.meaning_of(cell) != nullptr; }
  /// Throws one Refusal for all the words that were read as members, and are none.
  void refuse_strangers() const;

private:
  DraftCell read_afresh(const syntax::Cell& cell, char separator);
  syntax::ExprPtr read_list(const syntax::Cell& cell, char separator);
  syntax::ExprPtr read_member(const syntax::Cell& cell, const Type& kind);
  std::optional<std::size_t> find_member(const syntax::Cell& cell, const Type& kind) const;
  bool is_expression(const syntax::Cell& cell) const;

  CellReader reader_;
  const Type& type_;
  const SourceFile* file_ = nullptr;
  std::unordered_map<std::string, syntax::ExprPtr> shared_;
  std::vector<syntax::Cell> strangers_;
  std::unordered_set<std::string> stranger_keys_;
};

}  // namespace adjutant
