#include <algorithm>

#include "engines/proof/encoding/decisions.hpp"
#include "engines/proof/encoding/items.hpp"

namespace adjutant::proof {
namespace {

/// Up to this many offers are compared pair by pair, which shows at once where two exclude each other.
constexpr std::size_t most_paired = 16;
/// Conditions that may be unknown are tried each way until the block is written out to this many clauses.
constexpr std::size_t most_clauses_tried = 600;
constexpr std::size_t most_conditions_tried = 6;

Term any_differ(Terms& terms, const std::vector<Offer>& known, const Symbolic& first, const Type& type) {
  TermList clashes;
  const auto add = [&](Term guard, const Symbolic& a, const Symbolic& b) {
    if (guard != no) clashes.push_back(terms.unless(guard, are_equal(terms, a, b, type)));
  };
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (known.size() > most_paired) add(known[i].guard, known[i].symbol, first);
    for (std::size_t j = 0; j < i && known.size() <= most_paired; ++j)
      add(terms.both(known[i].guard, known[j].guard), known[i].symbol, known[j].symbol);
  }
  return terms.any(std::move(clashes));
}

class BlockEncoder {
public:
  BlockEncoder(Terms& terms, const Rule& rule, EncodePart encode, BlockTerms& told)
      : terms_(terms), rule_(rule), block_(*rule.block), told_(told) {
    for (const Clause& clause : block_.clauses) {
      told_.holds.push_back(clause.condition != nullptr ? encode(*clause.condition) : scalar(yes));
      told_.amounts.push_back(encode(*clause.amount));
    }
    if (block_.fallback) fallback_ = encode(*block_.fallback->amount);
    told_.stands = standing(told_.holds);
  }

  Symbolic decide() {
    Symbolic first_pass = combine(told_.holds, told_.stands);
    const std::vector<std::size_t> open = conditions_to_try();
    if (open.empty()) return first_pass;
    std::optional<Symbolic> answer;
    TermList agreements{is_unknown(terms_, first_pass.status)};
    for (std::size_t way = 0; way < std::size_t{1} << open.size(); ++way) {
      std::vector<Symbolic> holds = told_.holds;
      for (std::size_t bit = 0; bit < open.size(); ++bit) {
        Symbolic& condition = holds[open[bit]];
        condition.value =
            terms_.choice(condition.status.unknown, ((way >> bit) & 1U) != 0 ? yes : no, condition.value);
        condition.status.unknown = no;
      }
      const Symbolic value = combine(holds, standing(holds));
      if (!answer) answer = Symbolic{{}, value.value, value.held};
      agreements.push_back(is_known(terms_, settled(terms_, value)));
      agreements.push_back(are_equal(terms_, value, *answer, rule_.type));
    }
    return choose(terms_, terms_.all(std::move(agreements)), *answer, first_pass);
  }

private:
  /// The member that counts for a group, if `stands`.
  struct Leader {
    Term stands = no;
    Term amount = zero;
  };

  std::size_t size() const { return block_.clauses.size(); }

  /// Open clauses can cancel out only through an override, a group or a factor of 0.
  std::vector<std::size_t> conditions_to_try() const {
    std::vector<bool> overrides(size());
    bool can_cancel = block_.combine == Block::Combine::product || !block_.groups.empty();
    for (const Clause& clause : block_.clauses) {
      for (const std::size_t other : clause.overridden_by) overrides[other] = can_cancel = true;
    }
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < size() && can_cancel; ++i) {
      if (told_.holds[i].status.unknown != no) open.push_back(i);
    }
    std::stable_partition(open.begin(), open.end(), [&](std::size_t i) { return overrides[i]; });
    open.resize(std::min(open.size(), most_conditions_tried));
    while (!open.empty() && size() << open.size() > most_clauses_tried) open.pop_back();
    return open;
  }

  std::vector<Symbolic> standing(const std::vector<Symbolic>& holds) {
    std::vector<Symbolic> stands;
    for (std::size_t i = 0; i < size(); ++i) {
      std::vector<Symbolic> conditions{holds[i]};
      for (const std::size_t other : block_.clauses[i].overridden_by)
        conditions.push_back(negated(terms_, holds[other]));
      stands.push_back(conditions.size() == 1 ? holds[i] : connected(terms_, conditions, false));
    }
    return stands;
  }

  Symbolic combine(const std::vector<Symbolic>& holds, const std::vector<Symbolic>& stands) {
    std::vector<Status> faults;
    std::vector<Offer> sure;
    std::vector<Offer> open;
    for (std::size_t i = 0; i < size(); ++i) {
      // Any fault among the conditions is the result, so what follows need not allow for one.
      const Status& status = stands[i].status;
      faults.push_back({no, status.fault, status.cause});
      sure.push_back({terms_.unless(stands[i].value, status.unknown), told_.amounts[i]});
      open.push_back({status.unknown, told_.amounts[i]});
    }
    const bool agrees = block_.combine == Block::Combine::agree;
    return then(terms_, obstacle(terms_, faults), agrees ? agreed(holds, sure, open) : totalled(sure, open));
  }

  Term any_counts(const std::vector<Offer>& offers) {
    TermList guards;
    guards.reserve(offers.size());
    for (const Offer& offer : offers) guards.push_back(offer.guard);
    return terms_.any(std::move(guards));
  }

  /// Whether an offer that counts is other than `known`, or is not known itself.
  Term any_departs(const std::vector<Offer>& offers, const Symbolic& known, Term has_known) {
    TermList departures;
    for (const auto& [guard, amount] : offers) {
      if (guard == no) continue;
      const Term is_same = terms_.all({has_known, is_known(terms_, settled(terms_, amount)),
                                       are_equal(terms_, amount, known, rule_.type)});
      departures.push_back(terms_.unless(guard, is_same));
    }
    return terms_.any(std::move(departures));
  }

  Symbolic agreed(const std::vector<Symbolic>& holds, const std::vector<Offer>& sure,
                  const std::vector<Offer>& open) {
    const Agreement agreement = agreement_of(terms_, sure, rule_.type);
    const Term is_disputed = any_departs(open, agreement.first_known, agreement.has_known);
    const Status doubts = obstacle(terms_, {agreement.status, {is_disputed}});
    const Status status = then(terms_, fault_in(terms_, rule_, Code::conflict, agreement.clashes),
                               only_if(terms_, terms_.either(agreement.are_several, is_disputed), doubts));
    return choose(terms_, any_counts(sure), then(terms_, status, agreement.first),
                  agreed_among_open(holds, open));
  }

  Symbolic agreed_among_open(const std::vector<Symbolic>& holds, std::vector<Offer> possible) {
    Symbolic without_any = fallback_.value_or(lacking(fault_in(terms_, rule_, Code::gap, yes)));
    const Term is_open = any_counts(possible);
    if (is_open == no) return without_any;
    TermList holding;
    holding.reserve(holds.size());
    for (const Symbolic& condition : holds) holding.push_back(is_yes(terms_, condition));
    Symbolic front = first_of(terms_, possible);
    possible.push_back({terms_.negation(terms_.any(std::move(holding))), without_any});
    front.status = {any_departs(possible, front, yes)};
    return choose(terms_, is_open, front, without_any);
  }

  std::vector<Leader> group_leaders(const std::vector<Offer>& sure) {
    std::vector<Leader> leaders(block_.groups.size());
    const auto offer = [&](std::optional<std::size_t> group, Leader rival) {
      if (!group || rival.stands == no) return;
      Leader& leader = leaders[*group];
      const Term better = block_.groups[*group].takes_lowest ? terms_.least(leader.amount, rival.amount)
                                                             : terms_.greatest(leader.amount, rival.amount);
      leader.amount = leader.stands == no
                          ? rival.amount
                          : terms_.choice(rival.stands, terms_.choice(leader.stands, better, rival.amount),
                                          leader.amount);
      leader.stands = terms_.either(leader.stands, rival.stands);
    };
    for (std::size_t i = 0; i < size(); ++i) {
      const Symbolic& amount = sure[i].symbol;
      if (block_.clauses[i].group)
        offer(block_.clauses[i].group,
              {terms_.both(sure[i].guard, is_known(terms_, amount.status)), amount.value});
    }
    for (std::size_t group = leaders.size(); group-- > 0;) offer(block_.groups[group].parent, leaders[group]);
    return leaders;
  }

  Term beats_leader(Term amount, std::optional<std::size_t> group, const std::vector<Leader>& leaders) {
    if (!group)
      return terms_.negation(terms_.equal(amount, block_.combine == Block::Combine::sum ? zero : one));
    const Leader& leader = leaders[*group];
    const Term beats = block_.groups[*group].takes_lowest ? terms_.less(amount, leader.amount)
                                                          : terms_.less(leader.amount, amount);
    return terms_.choice(leader.stands, beats, beats_leader(amount, block_.groups[*group].parent, leaders));
  }

  Symbolic totalled(const std::vector<Offer>& sure, const std::vector<Offer>& open) {
    const std::vector<Leader> leaders = group_leaders(sure);
    std::vector<Status> statuses;
    std::vector<Leader> counted;
    for (std::size_t i = 0; i < size(); ++i) {
      const Symbolic& amount = told_.amounts[i];
      statuses.push_back(only_if(terms_, sure[i].guard, amount.status));
      if (!block_.clauses[i].group) counted.push_back({sure[i].guard, amount.value});
      if (open[i].guard == no) continue;
      const Term matters = beats_leader(amount.value, block_.clauses[i].group, leaders);
      statuses.push_back(
          {terms_.both(open[i].guard, terms_.choice(is_known(terms_, amount.status), matters, yes))});
    }
    for (std::size_t group = 0; group < leaders.size(); ++group) {
      if (!block_.groups[group].parent) counted.push_back(leaders[group]);
    }
    return {obstacle(terms_, statuses), total_of(std::move(counted))};
  }

  Term total_of(std::vector<Leader> counted) {
    if (block_.combine == Block::Combine::sum) {
      TermList amounts;
      amounts.reserve(counted.size());
      for (const Leader& item : counted) amounts.push_back(terms_.product(item.stands, item.amount));
      return terms_.total(amounts);
    }
    // In an order that does not depend on the order of the lines.
    std::sort(counted.begin(), counted.end(), [](const Leader& a, const Leader& b) {
      return std::pair(a.stands, a.amount) < std::pair(b.stands, b.amount);
    });
    Term total = one;
    for (const Leader& item : counted)
      total = terms_.choice(item.stands, terms_.product(total, item.amount), total);
    return total;
  }

  Terms& terms_;
  const Rule& rule_;
  const Block& block_;
  BlockTerms& told_;
  std::optional<Symbolic> fallback_;
};

}  // namespace

Agreement agreement_of(Terms& terms, const std::vector<Offer>& offers, const Type& type) {
  Agreement agreement{.first = first_of(terms, offers)};
  std::vector<Offer> known;
  std::vector<Status> statuses;
  TermList known_guards;
  for (const auto& [guard, symbol] : offers) {
    if (guard == no) continue;
    const Status status = settled(terms, symbol);
    statuses.push_back(only_if(terms, guard, status));
    known_guards.push_back(terms.both(guard, is_known(terms, status)));
    known.push_back({known_guards.back(), symbol});
  }
  agreement.first_known = first_of(terms, known);
  agreement.has_known = terms.any(std::move(known_guards));
  agreement.status = obstacle(terms, statuses);
  agreement.clashes =
      terms.unless(any_differ(terms, known, agreement.first_known, type), agreement.status.fault);
  // A scalar that is alone has the same status settled or not.
  agreement.are_several = type.is_scalar() ? yes : no;
  Term has_earlier = no;
  for (std::size_t i = 0; i < offers.size() && agreement.are_several != yes; ++i) {
    agreement.are_several = terms.either(agreement.are_several, terms.both(has_earlier, offers[i].guard));
    has_earlier = terms.either(has_earlier, offers[i].guard);
  }
  return agreement;
}

Symbolic encode_block(Terms& terms, const Rule& rule, EncodePart encode, BlockTerms& told) {
  return BlockEncoder(terms, rule, encode, told).decide();
}

}  // namespace adjutant::proof
