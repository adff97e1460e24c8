#include "base/values/key_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/values/writing.hpp"

namespace adjutant {
namespace {

bool is_empty(const Interval& run) {
  if (!run.low || !run.high) return false;
  return *run.low > *run.high || (*run.low == *run.high && !(run.includes_low && run.includes_high));
}

bool starts_before(const Interval& a, const Interval& b) {
  if (!a.low || !b.low) return !a.low && b.low;
  return *a.low < *b.low || (*a.low == *b.low && a.includes_low && !b.includes_low);
}

bool ends_before(const Interval& a, const Interval& b) {
  if (!a.high || !b.high) return a.high && !b.high;
  return *a.high < *b.high || (*a.high == *b.high && !a.includes_high && b.includes_high);
}

/// `b` starts no earlier than `a`.
bool touches(const Interval& a, const Interval& b) {
  if (!a.high || !b.low) return true;
  return *b.low < *a.high || (*b.low == *a.high && (a.includes_high || b.includes_low));
}

std::string interval_text(const Interval& run, const Type& type) {
  const auto write = [&](const Number& number) { return to_text(number, type); };
  if (!run.low && !run.high) return "any";
  if (!run.high) return run.includes_low ? write(*run.low) + " or more" : "over " + write(*run.low);
  if (!run.low) return run.includes_high ? write(*run.high) + " or less" : "under " + write(*run.high);
  std::string low = write(*run.low);
  const std::string high = write(*run.high);
  if (*run.low == *run.high) return low;
  if (run.includes_low) return low + (run.includes_high ? ".." : " to under ") + high;
  return fmt::format("over {} {} {}", low, run.includes_high ? "to" : "and under", high);
}

}  // namespace

bool Interval::contains(const Number& number) const {
  if (low && (includes_low ? number < *low : number <= *low)) return false;
  return !high || (includes_high ? number <= *high : number < *high);
}

KeySet::KeySet(std::vector<Interval> intervals) {
  std::erase_if(intervals, is_empty);
  std::sort(intervals.begin(), intervals.end(), starts_before);
  for (Interval& run : intervals) {
    run.includes_low = run.includes_low || !run.low;
    run.includes_high = run.includes_high || !run.high;
    if (intervals_.empty() || !touches(intervals_.back(), run)) {
      intervals_.push_back(std::move(run));
    } else if (ends_before(intervals_.back(), run)) {
      intervals_.back().high = std::move(run.high);
      intervals_.back().includes_high = run.includes_high;
    }
  }
}

KeySet KeySet::of(const Type& type) {
  if (type.is(Shape::yes_no)) return between(0, 1);
  if (type.is(Shape::kind)) return between(0, Number(type.kind->members.size()) - 1);
  return type.range ? KeySet({Interval{type.range->low, type.range->high}}) : all();
}

bool KeySet::contains(const Number& number) const {
  return std::any_of(intervals_.begin(), intervals_.end(),
                     [&](const Interval& run) { return run.contains(number); });
}

KeySet KeySet::tidied_for(const Type& type) const {
  if (!type.is_discrete()) return *this;
  KeySet tidy;
  for (Interval run : (type.is_whole ? *this : *this & of(type)).intervals_) {
    if (run.low) run.low = run.includes_low ? run.low->rounded_up() : run.low->rounded_down() + 1;
    if (run.high) run.high = run.includes_high ? run.high->rounded_down() : run.high->rounded_up() - 1;
    run.includes_low = run.includes_high = true;
    if (is_empty(run)) continue;
    if (!tidy.empty() && *tidy.intervals_.back().high + 1 == *run.low) {
      tidy.intervals_.back().high = std::move(run.high);
    } else {
      tidy.intervals_.push_back(std::move(run));
    }
  }
  return tidy;
}

KeySet KeySet::complement() const {
  std::vector<Interval> gaps;
  Interval gap;
  for (const Interval& run : intervals_) {
    if (run.low) gaps.push_back({gap.low, run.low, gap.includes_low, !run.includes_low});
    if (!run.high) return KeySet(std::move(gaps));
    gap = {run.high, std::nullopt, !run.includes_high, true};
  }
  gaps.push_back(std::move(gap));
  return KeySet(std::move(gaps));
}

KeySet operator|(const KeySet& a, const KeySet& b) {
  std::vector<Interval> both = a.intervals_;
  both.insert(both.end(), b.intervals_.begin(), b.intervals_.end());
  return KeySet(std::move(both));
}

KeySet operator&(const KeySet& a, const KeySet& b) {
  KeySet shared;
  auto left = a.intervals_.begin();
  auto right = b.intervals_.begin();
  while (left != a.intervals_.end() && right != b.intervals_.end()) {
    const Interval& later = starts_before(*left, *right) ? *right : *left;
    auto& sooner = ends_before(*left, *right) ? left : right;
    Interval run{later.low, sooner->high, later.includes_low, sooner->includes_high};
    if (!is_empty(run)) shared.intervals_.push_back(std::move(run));
    ++sooner;
  }
  return shared;
}

KeySet operator-(const KeySet& a, const KeySet& b) {
  return a & b.complement();
}

std::string to_text(const KeySet& keys, const Type& type) {
  if (keys.is_all()) return "any";
  std::vector<std::string> parts;
  const KeySet tidy = keys.tidied_for(type);
  for (const Interval& run : tidy.intervals()) {
    if (type.is(Shape::number)) {
      parts.push_back(interval_text(run, type));
      continue;
    }
    for (Number member = *run.low; member <= *run.high; member = member + 1)
      parts.push_back(to_text(member, type));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace adjutant
