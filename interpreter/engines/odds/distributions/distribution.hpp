#pragma once

#include <memory>
#include <vector>

#include "base/source/function_ref.hpp"
#include "engines/odds/distributions/rows.hpp"
#include "engines/odds/distributions/weight.hpp"
#include "engines/odds/engine.hpp"

namespace adjutant::odds {

struct Distribution;
using DistributionPtr = std::shared_ptr<const Distribution>;

/// The joint odds of `width` values: distinct rows, whose weights add up to `total`.
/// In floating point the total is always 1.
struct Distribution {
  Distribution(Engine& engine, std::size_t row_width)
      : width(row_width), serial(engine.next_serial()), lease(engine) {}

  std::size_t size() const { return weights.size(); }
  const Atom* row(std::size_t place) const { return cells.data() + place * width; }

  std::size_t width;
  std::vector<Atom> cells;
  std::vector<Weight> weights;
  Integer total = 1;
  /// Where it is known to be the sum of `throws` throws of `summand`.
  DistributionPtr summand;
  std::size_t throws = 0;
  /// Stands for it in what is remembered.
  Atom serial;
  Engine::Lease lease;
};

/// Drops rows without weight, and divides out what is cheap to.
DistributionPtr finished(Engine& engine, std::shared_ptr<Distribution> odds);
DistributionPtr certainly(Engine& engine, Atom value);
/// Each equally likely. They may repeat.
DistributionPtr any_one_of(Engine& engine, const std::vector<Atom>& faces);
/// Divides the weights and the total by all that they have in common.
void reduce(std::vector<Weight>& weights, Integer& total);
std::size_t bytes_of_row(std::size_t width, std::size_t total_bits);

/// Adds up a distribution.
class Tally {
public:
  Tally(Engine& engine, std::size_t width, Integer total)
      : engine_(engine), rows_(width), total_(std::move(total)) {}

  Weight& operator[](const Atom* row) {
    const std::size_t place = rows_.place_of(row);
    if (place == weights_.size()) add_row();
    return weights_[place];
  }
  std::size_t size() const { return weights_.size(); }
  void set_total(Integer total) { total_ = std::move(total); }
  const Atom* row(std::size_t place) const { return rows_.row(place); }
  Weight& weight(std::size_t place) { return weights_[place]; }

  /// For a share that is split further, into weights out of `parts`: what to multiply those by. Once this
  /// is used, every weight must be multiplied so.
  const Weight& scale_for(const Integer& parts);
  DistributionPtr finish();

private:
  void add_row();

  Engine& engine_;
  RowIndex rows_;
  std::vector<Weight> weights_;
  Integer total_;
  /// A multiple of all the `parts` so far.
  Integer common_ = 1;
  Integer last_parts_ = 1;
  Weight last_scale_ = Weight::one();
};

/// Chooses how dice fall, for one run of every_way().
class Picker {
public:
  /// One value of the distribution, which is asked for only when this choice is first met.
  Atom pick(FunctionRef<DistributionPtr()> odds);

private:
  friend DistributionPtr every_way(Engine&, std::size_t, FunctionRef<void(Picker&, Atom*)>);
  struct Choice {
    DistributionPtr odds;
    std::size_t row = 0;
  };
  bool advance();

  std::vector<Choice> choices_;
  std::size_t made_ = 0;
};

/// The odds of the row that `run` fills in, by running it once for each way that its picks can fall.
DistributionPtr every_way(Engine& engine, std::size_t width, FunctionRef<void(Picker&, Atom*)> run);

/// Results by the atoms that they depend on, for as long as there is room.
template <class Result>
class Memo {
public:
  explicit Memo(std::size_t width = 0) : keys_(width), key_(width) {}

  /// To be filled in before each get().
  std::vector<Atom>& key() { return key_; }

  template <class Work>
  Result get(Engine& engine, const Work& work) {
    if (const auto place = keys_.find(key_.data())) return results_[*place];
    Result result = work();
    if (engine.has_room_to_remember()) {
      engine.keep(2 * (sizeof(Result) + sizeof(Atom) * key_.size()) + 16);
      keys_.place_of(key_.data());
      results_.push_back(result);
    }
    return result;
  }

private:
  RowIndex keys_;
  std::vector<Atom> key_;
  std::vector<Result> results_;
};

}  // namespace adjutant::odds
