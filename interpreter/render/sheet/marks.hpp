#pragma once

#include <optional>
#include <string>

#include "render/report/provenance.hpp"
#include "render/sheet/card.hpp"

namespace adjutant::sheet {

/// The card of the same declaration in another version, if that has one.
std::optional<Card> counterpart(const Edition& edition, const Entry& entry);

/// Marks on `shown` all that differs between `before` and `after`. Those are two versions of it, and it is
/// `after` or a later one. What `before` alone has is put back, struck out.
void mark_changes(Card& shown, const Card& before, const Card& after, const std::string& letter);

/// The letter that stands for a layer.
Html badge(const std::string& letter);
/// Adds to a card's sources what they do not say already.
void add_source(Card& card, const Source& source);
void add_credit(Card& card, const report::Credit& credit, const std::string& letter);

}  // namespace adjutant::sheet
