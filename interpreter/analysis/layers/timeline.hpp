#pragma once

#include <memory>
#include <vector>

#include "analysis/layers/folding.hpp"

namespace adjutant {

/// The events of one name in the order of their layers, and the conflicts between them.
class Timeline {
public:
  explicit Timeline(const Stack& stack) : stack_(stack), folding_(stack) {}

  /// As the layers beneath `layer` leave it, with any names that `layer` has given it.
  const Folded& beneath(std::size_t layer);
  Folded at_the_top();
  /// The event that declared it in this very layer, if one did.
  const Event* declared_in(std::size_t layer) const;
  /// Whether layers beneath the event's are in conflict over its target.
  bool is_contested(const Event& event) const;

  /// Throws a Refusal if its layer has amended the same thing already.
  void add(Event event);
  void report_conflicts(Diagnostics& found) const;

private:
  struct Conflict {
    const Event* first;
    const Event* second;
  };
  bool sees(const Event& event, const Conflict& conflict) const;

  const Stack& stack_;
  std::vector<std::unique_ptr<const Event>> events_;
  std::vector<Conflict> conflicts_;
  Folding folding_;
  std::optional<std::pair<std::size_t, const Folded*>> beneath_;
};

/// The error for two amendments or declarations in layers side by side. `clash` finishes "A and B both …".
Diagnostic layer_conflict(const Stack& stack, Span first, Span second, const std::string& clash);

/// The error for a layer that amends one thing twice.
Diagnostic amended_twice(Span first, Span second, const std::string& id);

}  // namespace adjutant
