#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engines/odds/distributions/atoms.hpp"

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
    const std::uint32_t found = size_ > 0 ? slots()[slot_of(row)] : 0;
    return found != 0 ? std::optional<std::size_t>(found - 1) : std::nullopt;
  }

  /// Adds the row if it is new, in which case its place is the last.
  std::size_t place_of(const Atom* row) {
    const std::size_t slot = slot_of(row);
    const std::uint32_t found = slots()[slot];
    return found != 0 ? found - 1 : add(row, slot);
  }

private:
  /// Most indexes are tiny, so their first slots take no allocation.
  static constexpr unsigned first_slot_bits = 4;

  const std::uint32_t* slots() const {
    return more_slots_.empty() ? first_slots_.data() : more_slots_.data();
  }
  std::uint32_t* slots() { return more_slots_.empty() ? first_slots_.data() : more_slots_.data(); }

  bool is_at(std::size_t place, const Atom* wanted) const {
    if (width_ == 1) return cells_[place] == *wanted;
    const Atom* held = row(place);
    Atom difference = 0;
    for (std::size_t i = 0; i < width_; ++i) difference |= held[i] ^ wanted[i];
    return difference == 0;
  }

  /// Where the row is, or else would go. Fibonacci hashing spreads runs of small numbers evenly.
  std::size_t slot_of(const Atom* row) const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < width_; ++i)
      hash = (hash + static_cast<std::uint32_t>(row[i])) * 0x9E3779B97F4A7C15U;
    const std::uint32_t* all = slots();
    const std::size_t mask = (std::size_t{1} << slot_bits_) - 1;
    auto slot = static_cast<std::size_t>(hash >> (64U - slot_bits_));
    while (all[slot] != 0 && !is_at(all[slot] - 1, row)) slot = (slot + 1) & mask;
    return slot;
  }

  std::size_t add(const Atom* row, std::size_t slot);

  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<Atom> cells_;
  unsigned slot_bits_ = first_slot_bits;
  /// Each is a place counted from 1, or 0 if it is free.
  std::array<std::uint32_t, std::size_t{1} << first_slot_bits> first_slots_{};
  std::vector<std::uint32_t> more_slots_;
};

}  // namespace adjutant::odds
