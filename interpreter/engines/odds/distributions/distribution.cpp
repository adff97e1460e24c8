#include "engines/odds/distributions/distribution.hpp"

#include <algorithm>

namespace adjutant::odds {
namespace {

void make_real(Distribution& odds) {
  double sum = 0;
  for (const Weight& weight : odds.weights) sum += weight.real();
  for (Weight& weight : odds.weights) {
    const double chance = weight.real() / sum;
    weight = Weight::of_real(chance < limits::least_chance ? 0 : chance);
  }
  odds.total = 1;
}

void drop_impossible(Distribution& odds) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < odds.size(); ++i) {
    if (odds.weights[i].is_zero()) continue;
    if (kept != i) {
      std::copy_n(odds.row(i), odds.width, odds.cells.data() + kept * odds.width);
      odds.weights[kept] = std::move(odds.weights[i]);
    }
    ++kept;
  }
  odds.weights.resize(kept);
  odds.cells.resize(kept * odds.width);
}

}  // namespace

std::size_t RowIndex::add(const Atom* row, std::size_t slot) {
  if (size_ == 0) cells_.reserve(width_ * 4);
  cells_.insert(cells_.end(), row, row + width_);
  slots()[slot] = static_cast<std::uint32_t>(++size_);
  if (size_ * 2 > std::size_t{1} << slot_bits_) {
    slot_bits_ += 2;
    more_slots_.assign(std::size_t{1} << slot_bits_, 0);
    for (std::size_t place = 0; place < size_; ++place)
      more_slots_[slot_of(this->row(place))] = static_cast<std::uint32_t>(place + 1);
  }
  return size_ - 1;
}

std::size_t bytes_of_row(std::size_t width, std::size_t total_bits) {
  return 2 * (sizeof(Weight) + sizeof(Atom) * (width + 2)) + (total_bits < 64 ? 0 : 48 + total_bits / 8);
}

void reduce(std::vector<Weight>& weights, Integer& total) {
  Integer common = total;
  for (const Weight& weight : weights) {
    common = gcd(common, weight.whole());
    if (common == 1) return;
  }
  for (Weight& weight : weights) divide_exactly(weight.whole(), common);
  divide_exactly(total, common);
}

DistributionPtr finished(Engine& engine, std::shared_ptr<Distribution> odds) {
  if (engine.is_approximate()) make_real(*odds);
  drop_impossible(*odds);
  if (odds->size() == 1) {
    odds->weights[0] = Weight::one();
    odds->total = 1;
  } else if (odds->total.is_word() && !engine.is_approximate()) {
    reduce(odds->weights, odds->total);
  }
  engine.spend(20);
  odds->lease.add(2 * sizeof(Distribution) +
                  odds->size() * bytes_of_row(odds->width, odds->total.bit_count()));
  return odds;
}

DistributionPtr certainly(Engine& engine, Atom value) {
  auto odds = std::make_shared<Distribution>(engine, 1);
  odds->cells = {value};
  odds->weights = {Weight::one()};
  return finished(engine, std::move(odds));
}

DistributionPtr any_one_of(Engine& engine, const std::vector<Atom>& faces) {
  engine.spend(faces.size(), 4);
  Tally tally(engine, 1, faces.size());
  for (const Atom& face : faces) tally[&face] += Weight::one();
  return tally.finish();
}

void Tally::add_row() {
  constexpr std::size_t between_checks = 256;
  if (weights_.empty()) weights_.reserve(6);
  weights_.emplace_back();
  if (size() % between_checks != 0) return;
  // Large tables miss the cache.
  engine_.spend(between_checks, size() > 50'000 ? 30 : 4);
  engine_.check_room(std::uint64_t{size()} *
                     bytes_of_row(rows_.width(), total_.bit_count() + common_.bit_count()));
}

const Weight& Tally::scale_for(const Integer& parts) {
  if (parts == last_parts_) return last_scale_;
  engine_.spend(8, cost_of_product(parts.bit_count(), common_.bit_count()));
  Weight lacking = parts;
  divide_exactly(lacking.whole(), gcd(parts, common_));
  if (lacking.whole() != 1) {
    engine_.spend(size(),
                  cost_of_product(total_.bit_count() + common_.bit_count(), lacking.whole().bit_count()));
    for (Weight& weight : weights_) weight *= lacking;
    common_ *= lacking.whole();
  }
  last_parts_ = parts;
  last_scale_ = common_;
  divide_exactly(last_scale_.whole(), parts);
  return last_scale_;
}

DistributionPtr Tally::finish() {
  auto odds = std::make_shared<Distribution>(engine_, rows_.width());
  odds->cells = rows_.take_cells();
  odds->weights = std::move(weights_);
  odds->total = std::move(total_ *= common_);
  return finished(engine_, std::move(odds));
}

Atom Picker::pick(FunctionRef<DistributionPtr()> odds) {
  if (made_ == choices_.size()) choices_.push_back({odds()});
  const Choice& choice = choices_[made_++];
  return choice.odds->cells[choice.row];
}

bool Picker::advance() {
  made_ = 0;
  while (!choices_.empty() && ++choices_.back().row == choices_.back().odds->size()) choices_.pop_back();
  return !choices_.empty();
}

DistributionPtr every_way(Engine& engine, std::size_t width, FunctionRef<void(Picker&, Atom*)> run) {
  Tally tally(engine, width, 1);
  std::vector<Atom> row(width);
  Picker picker;
  do {
    run(picker, row.data());
    Weight weight = Weight::one();
    Integer total = 1;
    for (const Picker::Choice& choice : picker.choices_) {
      engine.spend(2, cost_of_product(total.bit_count(), choice.odds->total.bit_count()));
      weight *= choice.odds->weights[choice.row];
      total *= choice.odds->total;
    }
    const Weight& scale = tally.scale_for(total);
    engine.spend(10 + cost_of_product(total.bit_count(), scale.whole().bit_count()));
    tally[row.data()].add_product(weight, scale);
  } while (picker.advance());
  return tally.finish();
}

}  // namespace adjutant::odds
