#include "engines/proof/diffing/blame.hpp"

#include <algorithm>
#include <map>
#include <range/v3/algorithm/contains.hpp>

#include "base/source/text.hpp"
#include "engines/compare/patchwork.hpp"
#include "engines/compare/reach.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant::proof {
namespace {

constexpr std::uint64_t work_to_compile = 60;
/// To read a situation into another game, as a multiple of one ruling.
constexpr std::uint64_t work_to_stage = 4;
/// No one change may take more of the work than this.
constexpr double share_for_a_change = 0.25;
/// Of the usual limits on a question. A change that is idle is mostly seen to be at once.
constexpr double effort_for_a_change = 0.01;

using Way = Patchwork::Way;

/// What is known of one change and one ruling. It is cleared only if both ways clear it.
struct Evidence {
  std::size_t inquiry = 0;
  bool matters_there = false;
  /// It moves the ruling somewhere, or could not be proved not to.
  bool may_move = false;
  int ways_idle_there = 0;
  int ways_idle = 0;
};

/// What another game says in the situation that is shown. Nothing if that is not enough for it to say.
std::optional<RulingSide> side_in(const Game& game, const Difference& shown, Meter& meter) {
  for (const Scene* model : {&shown.after, &shown.before}) {
    try {
      const Scene scene{
          .game = &game,
          .rule = game.graph().find(model->rule->name),
          .question = model->question,
          .query = game.query(model->question),
          .situation = situation_of(game, overlaid(shown.before.settings(), shown.after.settings())),
          .size = model->size};
      meter.charge(work_to_stage * scene.size);
      RulingSide side = side_of(scene, shown.is_by_odds, meter);
      return side.missing.needs.empty() ? std::optional(std::move(side)) : std::nullopt;
    } catch (const Refusal&) {
      if (shown.before.question == shown.after.question) break;
    }
  }
  return std::nullopt;
}

class Inquest {
public:
  Inquest(const Game& before, const Game& after, const std::vector<ClauseChange>& changes,
          const Premises& premises, const std::vector<Inquiry>& inquiries, Worker& worker)
      : before_(before),
        after_(after),
        changes_(changes),
        premises_(premises),
        inquiries_(inquiries),
        worker_(worker) {
    for (std::size_t i = 0; i < inquiries.size(); ++i) {
      for (const std::size_t change : inquiries[i].reaching) {
        const bool is_alone_there = inquiries[i].in_play == std::vector{change};
        evidence_[change].push_back({i, is_alone_there, is_alone_there});
      }
    }
  }

  void hold(double work) {
    Meter& meter = worker_.meter;
    const double end = meter.spent() + work;
    for (const std::size_t change : in_order_of_worth()) {
      if (meter.spent() >= end || meter.left_of_run() <= 0) break;
      const Meter::Ration ration(meter, std::min(end - meter.spent(), work * share_for_a_change),
                                 effort_for_a_change);
      try_change(change);
    }
  }

  void report() const {
    std::vector<std::vector<std::string>> likely(inquiries_.size());
    for (const auto& [change, all] : evidence_) {
      const std::string& id = changes_[change].id;
      for (const Evidence& evidence : all) {
        const Inquiry& inquiry = inquiries_[evidence.inquiry];
        const bool is_likely = ranges::contains(inquiry.likely, change) && evidence.ways_idle < 2;
        if (is_likely) likely[evidence.inquiry].push_back(id);
        if (evidence.matters_there || (is_likely && evidence.ways_idle_there < 2))
          inquiry.ruling->causes.push_back(id);
        if (evidence.ways_idle < 2) inquiry.ruling->all_causes.push_back(id);
      }
    }
    // It may take two changes together, of which more than two would do.
    for (std::size_t i = 0; i < inquiries_.size(); ++i) {
      if (inquiries_[i].ruling->causes.empty()) inquiries_[i].ruling->causes = std::move(likely[i]);
    }
  }

private:
  /// First what people would otherwise read after "because", and last the cells of rosters, which are many.
  std::vector<std::size_t> in_order_of_worth() const {
    std::multimap<int, std::size_t> ranked;
    for (const auto& entry : evidence_) {
      const bool is_named = std::any_of(entry.second.begin(), entry.second.end(), [&](const Evidence& one) {
        return !one.may_move && ranges::contains(inquiries_[one.inquiry].likely, entry.first);
      });
      ranked.emplace(is_named ? 0 : cell_of(changes_[entry.first]) ? 2 : 1, entry.first);
    }
    std::vector<std::size_t> order;
    order.reserve(ranked.size());
    for (const auto& entry : ranked) order.push_back(entry.second);
    return order;
  }

  std::vector<std::string> names_of(const std::vector<Evidence*>& open) const {
    std::vector<std::string> names;
    names.reserve(open.size());
    for (const Evidence* evidence : open) names.push_back(folded(inquiries_[evidence->inquiry].ruling->name));
    return names;
  }

  /// Two games that differ by one change.
  struct Pair {
    GamePtr without;
    GamePtr with;
  };

  std::optional<Pair> pair_for(std::size_t change, Way way, const std::vector<Evidence*>& open) {
    Meter& meter = worker_.meter;
    if (!patchwork_) patchwork_.emplace(before_, after_, changes_, meter.job());
    const std::uint64_t compiled = patchwork_->compiled();
    patchwork_->want_only(names_of(open));
    const Patchwork::Mix mix = patchwork_->around(change, way);
    // What had to go with it answers for itself.
    GamePtr start = mix.needs.empty() ? nullptr : patchwork_->exactly(mix.needs, way);
    meter.charge(work_to_compile * (patchwork_->compiled() - compiled));
    if (!mix.game) return std::nullopt;
    if (!start) start = (way == Way::put_in ? before_ : after_).shared_from_this();
    return way == Way::put_in ? Pair{start, mix.game} : Pair{mix.game, start};
  }

  // The situations that are shown come first: they are quick to try, and settle most.
  void try_change(std::size_t change) {
    const auto is_in_play = [&](const Evidence* evidence) {
      return ranges::contains(inquiries_[evidence->inquiry].in_play, change);
    };
    std::vector<Evidence*> open;
    for (Evidence& evidence : evidence_[change]) {
      if (!evidence.may_move) open.push_back(&evidence);
    }
    const auto goes_on = [&] {
      std::erase_if(open, [](const Evidence* evidence) { return evidence->may_move; });
      return !open.empty() && worker_.meter.left() > 0;
    };
    std::map<Way, std::optional<Pair>> pairs;
    for (const Way way : {Way::put_in, Way::left_out}) {
      if (!goes_on() || std::none_of(open.begin(), open.end(), is_in_play)) break;
      const std::optional<Pair>& pair = pairs[way] = pair_for(change, way, open);
      for (Evidence* evidence : open) {
        if (pair && is_in_play(evidence) && worker_.meter.left() > 0)
          try_there(*evidence, *pair->without, *pair->with);
      }
    }
    for (const Way way : {Way::put_in, Way::left_out}) {
      if (!goes_on()) break;
      const std::optional<Pair> pair = pairs.contains(way) ? pairs[way] : pair_for(change, way, open);
      if (!pair) continue;
      recheck(*pair->without, *pair->with, premises_, {.keeps_options = true, .wants_only_proof = true},
              names_of(open), worker_, [&](std::size_t place, Answer answer, Comparer&) {
                open[place]->may_move = answer != Answer::none;
                open[place]->ways_idle += answer == Answer::none ? 1 : 0;
              });
    }
  }

  void try_there(Evidence& evidence, const Game& start, const Game& changed) {
    const Difference& shown = inquiries_[evidence.inquiry].difference;
    const auto side = [&](const Game& game) {
      if (&game != &before_ && &game != &after_) return side_in(game, shown, worker_.meter);
      const auto known = sides_.find({evidence.inquiry, &game == &after_});
      if (known != sides_.end()) return known->second;
      auto found = side_in(game, shown, worker_.meter);
      if (found) sides_[{evidence.inquiry, &game == &after_}] = found;
      return found;
    };
    const auto was = side(start);
    const auto now = was ? side(changed) : std::nullopt;
    if (!was || !now) return;
    evidence.matters_there = !are_alike(*was, *now);
    evidence.may_move = evidence.matters_there;
    evidence.ways_idle_there += evidence.matters_there ? 0 : 1;
  }

  const Game& before_;
  const Game& after_;
  const std::vector<ClauseChange>& changes_;
  const Premises& premises_;
  const std::vector<Inquiry>& inquiries_;
  Worker& worker_;
  std::optional<Patchwork> patchwork_;
  /// What the versions themselves say, by inquiry and then by whether it is the new one.
  std::map<std::pair<std::size_t, bool>, std::optional<RulingSide>> sides_;
  /// By change.
  std::map<std::size_t, std::vector<Evidence>> evidence_;
};

}  // namespace

void lay_blame(const Game& before, const Game& after, const std::vector<ClauseChange>& changes,
               const Premises& premises, const std::vector<Inquiry>& inquiries, Worker& worker, double work) {
  Inquest inquest(before, after, changes, premises, inquiries, worker);
  inquest.hold(work);
  inquest.report();
}

}  // namespace adjutant::proof
