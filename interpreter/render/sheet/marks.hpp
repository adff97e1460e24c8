#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/compare/clause_diff.hpp"
#include "render/report/provenance.hpp"
#include "render/sheet/card.hpp"

namespace adjutant::report {

/// How marks are worded.
struct Marking {
  /// Of the layer that made the change.
  std::string letter;
  /// Given where neither version came of the other, so that "was" and "new" would be untrue.
  std::string old_title;
  std::string new_title;
  /// The changes stand in `if` groups, so what stood there still stands, and the card says when.
  bool is_optional = false;

  Mark added() const;
  Mark removed() const;
  Mark changed(const Text& was) const;
  Mark renamed(const std::string& old_id) const;
};

/// Those of one declaration.
using Changes = std::vector<const ClauseChange*>;

/// The folded id of the clause, field or member that a change is to. Empty for the declaration itself.
std::string part_of(const ClauseChange& change);
/// The card of the declaration that changed, if that version has one.
std::optional<Card> card_in(const Vocabulary& version, const ClauseChange& change);

/// Marks the changes on `shown`, which is `after` or a later version of it. What `before` alone has is put
/// back, struck out.
void mark_changes(Card& shown, const Card& before, const Card& after, const Changes& changes,
                  Marking marking);
/// Whether it marked anything.
bool mark_chart(Chart& shown, const Chart& before, const Chart& after, const Marking& marking);
/// Puts an amendment's reason and cite beside what it amends.
void add_reason(Card& card, const std::string& part, const Credit& credit, const std::string& letter);

/// Puts each of `gone` back among `shown`, after the last of its neighbours in `before` that is still there.
template <class Item>
void put_back(std::vector<Item>& shown, const std::vector<Item>& before, const std::vector<bool>& gone,
              const Mark& mark) {
  auto place = shown.begin();
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (gone[i]) {
      place = shown.insert(place, before[i]);
      (place++)->marks = {mark};
      continue;
    }
    for (auto later = place; later != shown.end(); ++later) {
      if (later->id != before[i].id) continue;
      place = later + 1;
      break;
    }
  }
}

}  // namespace adjutant::report
