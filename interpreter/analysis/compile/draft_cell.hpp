#pragma once

// A cell of a table or a roster, from its text to its last amendment. All here throws a Refusal.

#include <memory>
#include <optional>
#include <span>

#include "analysis/compile/body.hpp"

namespace adjutant {

/// A cell whose text is read, but not yet compiled, so that an amendment can build on it.
struct DraftCell {
  enum class State : std::uint8_t { value, not_applicable, removed, missing };
  State state = State::missing;
  /// A roster's cell that takes its field's default.
  bool is_default = false;
  bool builds_on_previous = false;
  /// The one field of a record that `set_by` changed.
  std::optional<std::uint32_t> field_set;
  syntax::ExprPtr expr;
  std::string text;
  std::vector<std::string> field_texts;
  /// Where it was printed, or changed.
  Span span;
  /// Its keys as first printed, which name it for the identity of its throws.
  std::string id;
  const syntax::Amendment* set_by = nullptr;
  std::shared_ptr<const DraftCell> before;
};

/// Reads result cells as they are printed: `3+`, `x2`, `2D6"`, a dash, or a word that has been given a
/// meaning.
struct CellReader {
  DraftCell read(const syntax::Cell& cell, const Type& type, char separator) const;
  const syntax::Meaning* meaning_of(const syntax::Cell& cell) const;
  /// Whether a parameter or a declaration has this text for its name.
  bool is_declared(const syntax::Cell& cell) const;

  const Body& body;
  const syntax::Expr* dash = nullptr;
  std::span<const syntax::Meaning> meanings;
};

/// Whether two cells say the same.
bool agree(const DraftCell& a, const DraftCell& b);

/// The cell as the amendment's own layer knows it, passing over what set other fields than `field`.
const DraftCell& known_to(const Stack& stack, const syntax::Amendment& edit, const DraftCell& cell,
                          std::optional<std::uint32_t> field = std::nullopt);

/// One amendment to one cell.
struct CellEdit {
  const syntax::Amendment& written;
  const Type& type;
  DraftCell to;
  const DraftCell* was = nullptr;
  /// What is amended, as messages name it.
  FunctionRef<std::string()> name;
};

/// What the edit makes of `old`, once its `was` is checked, its `previous` filled in, and any `if` heeded.
DraftCell amended(const Symbols& symbols, CellEdit edit, const DraftCell& old);
/// Puts `to` in the cell's place, and keeps what stood there as its history.
void set_cell(DraftCell& cell, DraftCell to, const syntax::Amendment& edit);

/// As the graph keeps it, with its history but without its value.
Cell described(const Body& body, const DraftCell& draft);

}  // namespace adjutant
