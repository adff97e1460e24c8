#pragma once

#include <queue>
#include <utility>
#include <vector>

#include "engines/proof/solving/terms.hpp"

namespace adjutant::proof {

/// Values of some variables.
using Model = std::vector<std::pair<Term, Number>>;

/// The exact values of some terms in one situation. Changing a variable works out again only what that
/// alters, so trying a neighbouring situation costs little however large the rules are.
class Circuit {
public:
  explicit Circuit(const Terms& terms) : terms_(terms) {}

  /// Takes in the term and all beneath it. A variable that is new starts at its resting value.
  void add(Term term);
  /// Lets go of every term.
  void clear();
  void rest_at(const Model& model);

  /// Of a term that was added.
  const Number& operator[](Term term) const { return slots_[term].value; }
  bool is_true(Term truth) const { return !slots_[truth].value.is_zero(); }
  bool has(Term term) const { return term < slots_.size() && slots_[term].round == round_; }
  /// In the order added.
  const TermList& variables() const { return variables_; }
  std::size_t size() const { return size_; }
  const Number& resting(Term variable) const;

  void set(Term variable, const Number& value);
  void set(const Model& model);
  Model model_of(const TermList& variables) const;

private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Slot {
    Number value;
    std::uint32_t round = 0;
    std::uint32_t first_use = none;
    bool is_waiting = false;
  };
  struct Use {
    Term by;
    std::uint32_t next;
  };

  void take_in(Term term);
  Number compute(const TermData& data);
  void store(Term term, Number value);
  void propagate();

  const Terms& terms_;
  std::vector<Slot> slots_;
  std::vector<Use> uses_;
  TermList variables_;
  std::unordered_map<Term, Number> resting_;
  std::priority_queue<Term, TermList, std::greater<>> waiting_;
  std::uint32_t round_ = 1;
  std::size_t size_ = 0;
};

}  // namespace adjutant::proof
