#pragma once

// Each `?` of a game, under a name that says where it stands and that outlasts a new printing of the rules.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/source/function_ref.hpp"
#include "service/core/workspace.hpp"

namespace adjutant::web {

/// Starts the key of a blank: `?melee_base[elite, green]`, `?modifiers.fence`, `?reach when calibre = 12`.
/// The fields and items of a blank follow a `|`.
inline constexpr char agreed_sign = '?';

/// A piece of a rule's working: its body, a clause's amount or condition, a key or a cell.
struct Piece {
  const Node* node = nullptr;
  /// `melee_base[elite, green]`
  std::string id;
  /// Its value is that of the rule, or is added into it.
  bool is_result = false;
  const Clause* clause = nullptr;
  /// For a cell.
  const Line* row = nullptr;
  const Line* column = nullptr;
};

Piece cell_piece(const Rule& rule, std::size_t row, std::size_t column);
Piece amount_piece(const Rule& rule, const Clause& clause);
/// All but its cells and the amounts of its clauses.
std::vector<Piece> other_pieces(const Rule& rule);
/// Each `?` in the piece, with its id, as the rules wrote them.
void for_each_blank(const Game& game, const Rule& rule, const Piece& piece,
                    FunctionRef<void(const Node&, const std::string&)> visit);
/// The agreement that a node stands for, if it does.
const Rulebook::Agreement* agreement_at(const Game& game, const Node& node);

struct Blank {
  Span span;
  const Rule* rule = nullptr;
  Type type;
  std::string description;
  /// One `?` fills other cells too, as that of `dash means` does.
  bool is_shared = false;
};

class Blanks {
public:
  explicit Blanks(const Game& game);

  struct Found {
    const Blank* blank = nullptr;
    std::string id;
    /// Empty if it holds always.
    std::string condition;
    /// Without any field or item.
    std::string key;
  };
  Found find(const std::string& key) const;

  std::map<std::string, Blank> by_id;
};

std::shared_ptr<const Blanks> blanks_of(service::Workspace& workspace, const GamePtr& game);

}  // namespace adjutant::web
