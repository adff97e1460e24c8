#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "odds/atoms.hpp"

namespace adjutant::odds {

/// Numbers rows of atoms, all of one width, in the order met.
class RowIndex {
public:
  explicit RowIndex(std::size_t width = 0) : width_(width) {}

  std::size_t width() const { return width_; }
  std::size_t size() const { return size_; }
  const Atom* row(std::size_t place) const { return cells_.data() + place * width_; }
  std::vector<Atom> take_cells() { return std::move(cells_); }

  std::optional<std::size_t> find(const Atom* row) const {
    if (slots_.empty()) return search(row);
    const std::uint32_t found = slots_[slot_of(row)];
    return found != 0 ? std::optional<std::size_t>(found - 1) : std::nullopt;
  }

  /// Adds the row if it is new, in which case its place is the last.
  std::size_t place_of(const Atom* row) {
    if (const auto place = find(row)) return *place;
    if (cells_.empty()) cells_.reserve(width_ * most_searched);
    cells_.insert(cells_.end(), row, row + width_);
    if (++size_ > most_searched) index_last();
    return size_ - 1;
  }

private:
  static constexpr std::size_t most_searched = 6;

  bool is_at(std::size_t place, const Atom* wanted) const {
    const Atom* held = row(place);
    for (std::size_t i = 0; i < width_; ++i) {
      if (held[i] != wanted[i]) return false;
    }
    return true;
  }

  std::optional<std::size_t> search(const Atom* row) const {
    for (std::size_t place = 0; place < size_; ++place) {
      if (is_at(place, row)) return place;
    }
    return std::nullopt;
  }

  /// Where the row is, or else would go.
  std::size_t slot_of(const Atom* row) const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < width_; ++i) {
      hash = ((hash ^ (hash >> 29U)) + static_cast<std::uint32_t>(row[i])) * 0x9E3779B97F4A7C15U;
    }
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = static_cast<std::size_t>(hash >> 32U) & mask;
    while (slots_[slot] != 0 && !is_at(slots_[slot] - 1, row)) slot = (slot + 1) & mask;
    return slot;
  }

  void index_last() {
    const bool is_crowded = size_ * 2 > slots_.size();
    if (is_crowded) slots_.assign(slots_.empty() ? 64 : slots_.size() * 4, 0);
    for (std::size_t place = is_crowded ? 0 : size_ - 1; place < size_; ++place) {
      slots_[slot_of(row(place))] = static_cast<std::uint32_t>(place + 1);
    }
  }

  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<Atom> cells_;
  /// Each is a place counted from 1, or 0 if it is free.
  std::vector<std::uint32_t> slots_;
};

}  // namespace adjutant::odds
