#include "base/values/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/source/hash.hpp"
#include "base/source/limits.hpp"

namespace adjutant {

struct Value::Items {
  std::vector<Value> items;
  std::size_t weight = 1;
};

/// Causes form a graph, so that joining two costs the same however many names they hold.
struct Value::Cause {
  using Ptr = std::shared_ptr<const Cause>;

  Cause(std::string cause, bool is_not_given) : name(std::move(cause)), not_given(is_not_given) {}
  Cause(Ptr a, Ptr b) : first(std::move(a)), second(std::move(b)) {}
  Cause(const Cause&) = delete;
  Cause& operator=(const Cause&) = delete;

  // A long chain of causes must not unwind on the stack.
  ~Cause() {
    std::vector<Ptr> orphans;
    const auto adopt = [&](const Cause& cause) {
      for (Ptr* part : {&cause.first, &cause.second}) {
        if (*part) orphans.push_back(std::move(*part));
      }
    };
    adopt(*this);
    while (!orphans.empty()) {
      const Ptr orphan = std::move(orphans.back());
      orphans.pop_back();
      if (orphan.use_count() == 1) adopt(*orphan);
    }
  }

  std::string name;
  bool not_given = false;
  mutable Ptr first;
  mutable Ptr second;
};

Value Value::of(std::vector<Value> items) {
  std::size_t weight = 1;
  for (const Value& item : items) weight += item.weight();
  if (weight > limits::items + 1) {
    refuse(Diagnostic(Code::limit, fmt::format("A list or pool may hold at most {} items.", limits::items)));
  }
  return {Tag::items, std::make_shared<const Items>(Items{std::move(items), weight})};
}

Value Value::pool(std::vector<Value> items) {
  // What is not known goes last, in the order met.
  std::stable_sort(items.begin(), items.end(),
                   [](const Value& a, const Value& b) { return a.is_known() && (!b.is_known() || a < b); });
  return of(std::move(items));
}

Value Value::total_of(Number total, std::string roll) {
  Value value = needing(std::move(roll));
  value.tag_ = Tag::total;
  value.number_ = std::move(total);
  return value;
}

Value Value::needing(std::string input) {
  return {Tag::unknown, std::make_shared<const Cause>(std::move(input), false)};
}

Value Value::not_given(std::string declaration) {
  return {Tag::unknown, std::make_shared<const Cause>(std::move(declaration), true)};
}

Value Value::unknown_for(const Value& a, const Value& b) {
  if (a.detail_ == b.detail_) return a;
  return {Tag::unknown, std::make_shared<const Cause>(std::static_pointer_cast<const Cause>(a.detail_),
                                                      std::static_pointer_cast<const Cause>(b.detail_))};
}

Value Value::fault(Diagnostic finding, bool blames_caller) {
  return {Tag::fault, std::make_shared<const Fault>(Fault{std::move(finding), blames_caller})};
}

const std::vector<Value>& Value::items() const {
  return static_cast<const Items*>(detail_.get())->items;
}

std::size_t Value::weight() const {
  if (has_items()) return static_cast<const Items*>(detail_.get())->weight;
  // A very long number takes the room of many short ones.
  return number_.as_word() ? 1 : 1 + number_.bit_count() / 512;
}

const Fault& Value::fault() const {
  return *static_cast<const Fault*>(detail_.get());
}

Missing Value::missing() const {
  Missing missing;
  std::unordered_set<const Cause*> visited;
  std::unordered_set<std::string> named;
  std::vector<const Cause*> waiting{static_cast<const Cause*>(detail_.get())};
  while (!waiting.empty()) {
    const Cause* cause = waiting.back();
    waiting.pop_back();
    if (!visited.insert(cause).second) continue;
    if (cause->first) {
      waiting.push_back(cause->second.get());
      waiting.push_back(cause->first.get());
    } else if (named.insert(cause->not_given ? cause->name + '?' : cause->name).second) {
      (cause->not_given ? missing.not_given : missing.needs).push_back(cause->name);
    }
  }
  return missing;
}

Value Value::as_dice() const {
  return is_total() ? Value(Tag::unknown, detail_) : *this;
}

std::strong_ordering operator<=>(const Value& a, const Value& b) {
  if (a.tag_ != b.tag_) return a.tag_ <=> b.tag_;
  if (a.detail_ == b.detail_) return a.number_ <=> b.number_;
  if (!a.has_items()) return std::compare_three_way()(a.detail_.get(), b.detail_.get());
  const auto [left, right] =
      std::mismatch(a.items().begin(), a.items().end(), b.items().begin(), b.items().end());
  if (left != a.items().end() && right != b.items().end()) return *left <=> *right;
  return a.items().size() <=> b.items().size();
}

std::uint64_t Value::hash() const {
  if (is_scalar()) return number_.hash();
  if (!has_items()) return reinterpret_cast<std::uintptr_t>(detail_.get());
  std::uint64_t hash = items().size();
  for (const Value& item : items()) hash = mix(hash, item.hash());
  return hash;
}

bool Obstacle::stop_at(const Value& value) {
  if (value_.is_fault()) return false;
  value_ = value.is_unknown() && value_.is_unknown() ? Value::unknown_for(value_, value) : value;
  return false;
}

bool Obstacle::pass_inside(const Value& value) {
  if (!value.has_items()) return pass(value.as_dice());
  bool known = true;
  for (const Value& item : value.items()) known = pass_all_of(item) && known;
  return known;
}

Value settled(const Value& value) {
  Obstacle obstacle;
  return obstacle.pass_all_of(value) ? value : obstacle.value();
}

void Connective::keep_open(const Value& operand) {
  if (value_.is_unknown()) {
    if (operand.is_unknown()) value_ = Value::unknown_for(value_, operand);
  } else if (value_.is_known() || operand.is_unknown()) {
    value_ = operand;
  }
}

}  // namespace adjutant
