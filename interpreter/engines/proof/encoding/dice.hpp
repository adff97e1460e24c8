#pragma once

#include "engines/proof/encoding/body.hpp"

namespace adjutant::proof {

/// Stands in for the dice, to take one expression through each of its throws in turn.
class ThrowScript {
public:
  /// The face, from 0, that the next die shows in this throw.
  Term pick(Terms& terms, Term sides);
  /// Moves to the next throw, and says whether there is one.
  bool advance();

  /// It met dice that it cannot list.
  bool has_failed = false;
  /// Equal for scripts whose throws are equally likely, one by one.
  std::uint64_t shape = 0;

private:
  struct Die {
    std::size_t face;
    std::size_t sides;
  };
  std::vector<Die> dice_;
  std::size_t next_ = 0;
};

Symbolic encode_die(BodyEncoder& body, const Node& node, SymbolicFrame& frame);
Symbolic encode_dice(BodyEncoder& body, const Node& node, SymbolicFrame& frame);
Symbolic encode_draw(BodyEncoder& body, const Node& node, SymbolicFrame& frame);
/// Unless it `minds_order`, the items of a list may come in any, so that their dice can be counted by faces.
Symbolic encode_each(BodyEncoder& body, const Node& node, SymbolicFrame& frame, bool minds_order);

}  // namespace adjutant::proof
