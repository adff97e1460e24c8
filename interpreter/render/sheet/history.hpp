#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/sheet/card.hpp"

namespace adjutant::sheet {

/// Marks what each errata file and variant of a game did to its cards.
class History {
public:
  explicit History(const Game& game);

  /// The layers that amend another, lowest first.
  const std::map<std::size_t, std::string>& letters() const { return letters_; }
  /// Empty for the book.
  std::string letter_of(std::size_t layer) const;

  Card marked_card(const Entry& entry);
  /// For a declaration that was removed: just its name, struck out.
  Card removed_card(const Entry& entry) const;

private:
  /// Null where those layers run only with a later one, which settles a conflict between them.
  const Edition* as_of(const std::vector<std::size_t>& layers);
  std::optional<Card> as_found_by(std::size_t layer, const Entry& entry);
  void credit(Card& card, const Revision& revision) const;

  struct Version {
    explicit Version(GamePtr compiled) : game(std::move(compiled)), edition(*game) {}
    GamePtr game;
    Edition edition;
  };

  const Game& game_;
  Edition edition_;
  std::map<std::size_t, std::string> letters_;
  std::map<std::vector<std::size_t>, std::optional<Version>> versions_;
};

}  // namespace adjutant::sheet
