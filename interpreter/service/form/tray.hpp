#pragma once

// The dice that lie on the table. Each is kept with its face and the place that it was thrown for, so it
// stays as it fell when the situation is corrected, and no die counts that nobody threw.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/source/function_ref.hpp"
#include "engines/eval/thrower.hpp"
#include "render/report/json.hpp"
#include "service/form/entries.hpp"

namespace adjutant::web {

/// Starts the key of a handful. Its entry is such as `6@1f09c2aa01,5@77ab30e4d2,2`: the last has no place
/// yet.
inline constexpr char thrown_sign = '!';

class Tray final : public Thrower {
public:
  /// It borrows the entries. With a seed, it throws the dice that they lack.
  Tray(const Entries& entries, std::optional<std::uint64_t> seed) : entries_(entries), seed_(seed) {}

  /// Finds the dice whose places are gone, which may then serve in new places. `rule` gives one ruling with
  /// this thrower.
  void rehearse(FunctionRef<void()> rule);
  std::optional<std::size_t> pick(const Throw& die) override;

  /// The names for which some die was used.
  std::set<const Rule*> owners() const;
  /// Each handful that was called for, under the key that the form has for it.
  report::Json json(FunctionRef<std::string(const std::string&)> key_now) const;

private:
  struct Die {
    std::string face;
    std::string place;
    bool is_spare = true;
    bool is_taken = false;
  };
  /// What one place in the rules throws for one name.
  struct Handful {
    std::string key;
    const Rule* owner = nullptr;
    const Rule* rule = nullptr;
    std::string label;
    std::vector<std::string> faces;
    std::vector<Die> lying;
    std::map<std::string, std::size_t> by_place;
    /// All before it in `lying` are taken, or not spare.
    std::size_t next_spare = 0;
    std::vector<Die> used;
    /// The face at each place that was called for, if there is one.
    std::map<std::string, std::optional<std::size_t>> met;
    std::string error;
  };

  Handful& handful_for(const Throw& die);
  static Die* take(Handful& handful, const std::string& place);
  std::optional<std::size_t> settle(Handful& handful, const Throw& die, const std::string& place);

  const Entries& entries_;
  std::optional<std::uint64_t> seed_;
  std::vector<Handful> handfuls_;
  std::map<std::pair<const Rule*, const Node*>, std::size_t> by_site_;
};

}  // namespace adjutant::web
