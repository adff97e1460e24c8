#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "analysis/compile/meanings.hpp"
#include "analysis/game/game.hpp"

namespace adjutant {

/// A span in its file as that was saved, with its own line ends, byte-order mark and accents.
struct Location {
  explicit Location(Span span);

  std::string path;
  /// In bytes.
  std::size_t begin = 0;
  std::size_t end = 0;
  EditorPosition from;
  EditorPosition to;
};

/// Something that has a name, and every place where that name stands. Each span is just the name.
struct IndexedSymbol {
  enum class Sort : std::uint8_t { declaration, clause, member, field, parameter, local };
  Sort sort = Sort::declaration;
  /// `melee.cover.wall`, `Formation.line`, `melee_dice.men`; a loop's item has its name alone.
  std::string id;
  /// The declaration that it is, or is part of, as amended. Null for a loop's item.
  const Entry* entry = nullptr;
  Span declared;
  /// Both in order of place within each file.
  std::vector<Span> uses;
  /// In the target of each amendment to it, or to a part of it.
  std::vector<Span> amendments;
};

/// The names of a game and their places, errors or none. Making one costs a few times what loading does.
class Index {
public:
  explicit Index(GamePtr game);

  /// The symbol whose name stands at an offset of SourceFile::text(), or ends there; else null.
  const IndexedSymbol* at(const SourceFile& file, std::size_t offset) const;
  /// Where that name stands.
  Span name_at(const SourceFile& file, std::size_t offset) const;
  /// One of the game's files or charts, by any spelling of its path; else null.
  const SourceFile* file(std::string_view path) const;
  const std::deque<IndexedSymbol>& symbols() const { return symbols_; }

private:
  class Builder;

  GamePtr game_;
  std::deque<IndexedSymbol> symbols_;
  std::map<Span, IndexedSymbol*, InPlaceOrder> places_;
};

}  // namespace adjutant
