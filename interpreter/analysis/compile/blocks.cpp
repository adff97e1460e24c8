#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/compile/declarations.hpp"
#include "analysis/compile/distinct.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

class BlockCompiler {
public:
  BlockCompiler(Body& body, const Entry& entry) : body_(body), entry_(entry), rule_(body.rule()) {
    if (rule_.role == Role::modifiers) block_.combine = Block::Combine::sum;
    if (rule_.role == Role::multipliers) block_.combine = Block::Combine::product;
  }

  const Node* compile(const std::optional<Type>& declared) {
    flatten(entry_.declaration->clauses, std::nullopt);
    link_overrides();
    const Type type = compile_amounts(declared);
    for (Clause& clause : block_.clauses) {
      body_.begin_part(folded(clause.id) + " when");
      if (clause.written->condition) clause.condition = body_.compile_condition(*clause.written->condition);
    }
    if (rule_.role == Role::action && !block_.fallback) {
      block_.fallback = {.amount = body_.constant(Value::of(true), type, rule_.origin.span),
                         .origin = {rule_.origin.span, rule_.origin.layer}};
    }
    const bool is_total = block_.combine != Block::Combine::agree;
    rule_.block = std::make_unique<const Block>(std::move(block_));
    const Node* node = body_.make(
        {.op = Op::block, .type = is_total ? type.without_limits() : type, .span = rule_.origin.span});
    return body_.convert_and_fit(node, type, whose());
  }

private:
  /// The clauses that an id names: one, or all of a group.
  struct Run {
    std::size_t first;
    std::size_t end;
    Span declared_at;
  };

  std::string whose() const { return fmt::format("`{}`", rule_.name); }

  Origin origin_of(const syntax::Clause& clause, const std::string& id) const {
    const Revision& set = entry_.last_set(rule_.name + "." + id);
    const bool is_changed = set.amendment != nullptr && set.amendment->to;
    return body_.origin_of(is_changed ? set.span : clause.span, clause.words);
  }

  void flatten(const std::vector<syntax::Clause>& clauses, std::optional<std::size_t> group) {
    Distinct names(rule_.name);
    for (const syntax::Clause& written : clauses) {
      const std::string id = (group ? block_.groups[*group].id + "." : "") + names.add(written.name).text;
      const std::size_t first = block_.clauses.size();
      Clause clause{.id = id, .group = group, .origin = origin_of(written, id), .written = &written};
      if (written.is_group()) {
        if (block_.combine == Block::Combine::agree)
          refuse(Code::type, written.name.span, "Only `modifiers` and `multipliers` have groups.");
        block_.groups.push_back(
            {id, written.grouping == syntax::Clause::Grouping::lowest, group, clause.origin});
        flatten(written.members, block_.groups.size() - 1);
      } else if (written.is_otherwise) {
        set_fallback(std::move(clause));
      } else {
        block_.clauses.push_back(std::move(clause));
      }
      runs_[folded(id)] = {first, block_.clauses.size(), written.name.span};
    }
  }

  void set_fallback(Clause clause) {
    const Span place = clause.written->span;
    if (block_.combine != Block::Combine::agree) {
      refuse(Code::type, place, "Only a `value` or an `action` has an `otherwise`.",
             "Here every clause that holds counts. Give this one a `when`, or let the others override it.");
    }
    if (!clause.written->overrides.empty())
      refuse(Code::type, place,
             "The fallback applies only where no other clause does, so it overrides nothing.");
    if (block_.fallback) {
      refuse(Diagnostic(Code::type, fmt::format("`{}` says `otherwise` twice.", rule_.name))
                 .at(place)
                 .also(block_.fallback->origin.span, "the other is here"));
    }
    block_.fallback = std::move(clause);
  }

  /// The nearest clause of that id, from the inside out; else the only one in any group.
  const Run& find(const syntax::Path& path, const Clause& from) const {
    const std::string id = to_text(path, syntax::Spelling::canonical);
    const auto visible = [&](const Run& run) {
      return body_.symbols.stack().sees(path.back().span, run.declared_at);
    };
    for (auto group = from.group;; group = block_.groups[*group].parent) {
      const auto found = runs_.find(group ? folded(block_.groups[*group].id) + "." + id : id);
      if (found != runs_.end() && visible(found->second)) return found->second;
      if (!group) break;
    }
    std::vector<std::string> all;
    std::vector<std::string> fitting;
    for (const auto& run : runs_) {
      all.push_back(run.first.substr(run.first.rfind('.') + 1));
      if (("." + folded(rule_.name) + "." + run.first).ends_with("." + id) && visible(run.second))
        fitting.push_back(run.first);
    }
    if (fitting.size() == 1) return runs_.at(fitting[0]);
    if (fitting.size() > 1)
      refuse(Code::name, path.back().span, fmt::format("This could mean {}.", listed(fitting, "or")),
             "Write its full id.");
    body_.symbols.refuse_unknown(
        path.back(), fmt::format("`{}` has no clause `{}` to override.", rule_.name, to_text(path)), all);
  }

  void link_overrides() {
    std::size_t links = 0;
    for (std::size_t i = 0; i < block_.clauses.size(); ++i) {
      for (const syntax::Path& path : block_.clauses[i].written->overrides) {
        const Run& run = find(path, block_.clauses[i]);
        links += run.end - run.first;
        if (links > limits::terms)
          refuse(Code::limit, path.back().span,
                 fmt::format("A block may hold at most {} overrides.", limits::terms));
        for (std::size_t other = run.first; other < run.end; ++other) {
          auto& by = block_.clauses[other].overridden_by;
          if (by.empty() || by.back() != i) by.push_back(i);
        }
      }
    }
    refuse_rings();
  }

  void refuse_rings() const {
    enum class Mark : std::uint8_t { fresh, on_path, done };
    std::vector<Mark> marks(block_.clauses.size());
    for (std::size_t start = 0; start < marks.size(); ++start) {
      // Each clause of the path, with how many of those that override it have been followed.
      std::vector<std::pair<std::size_t, std::size_t>> path{{start, 0}};
      while (!path.empty() && marks[start] != Mark::done) {
        const std::size_t at = path.back().first;
        const auto& by = block_.clauses[at].overridden_by;
        marks[at] = path.back().second < by.size() ? Mark::on_path : Mark::done;
        if (marks[at] == Mark::done) {
          path.pop_back();
          continue;
        }
        const std::size_t next = by[path.back().second++];
        if (marks[next] == Mark::fresh) path.emplace_back(next, 0);
        if (marks[next] != Mark::on_path) continue;
        std::vector<std::pair<std::string, Span>> ring;
        for (bool is_closed = false; !is_closed; path.pop_back()) {
          const Clause& clause = block_.clauses[path.back().first];
          ring.emplace_back(clause.id, clause.written->span);
          is_closed = path.back().first == next;
        }
        refuse(cycle_error(ring, "overrides", "One of them must give way."));
      }
    }
  }

  Type compile_amounts(std::optional<Type> declared) {
    std::vector<Clause*> clauses;
    for (Clause& clause : block_.clauses) clauses.push_back(&clause);
    if (block_.fallback) clauses.push_back(&*block_.fallback);
    std::vector<syntax::ExprPtr> written;
    written.reserve(clauses.size());
    for (const Clause* clause : clauses) written.push_back(clause->written->amount);

    Nodes amounts = body_.compile_together(written, declared ? &*declared : nullptr,
                                           [&](std::size_t i) { body_.begin_part(folded(clauses[i]->id)); });
    const bool is_total = block_.combine != Block::Combine::agree;
    for (const Node*& amount : amounts) {
      if (is_total) amount = as_number(body_, amount, "An amount");
      if (block_.combine == Block::Combine::product)
        amount =
            body_.convert(amount, amount->type.is_whole ? Type::whole() : Type::number(), "A multiplier");
    }
    Type type = declared ? *declared : body_.unify(amounts);
    if (is_total && type.is(Shape::any)) type = Type::whole();
    if (is_total && (!type.is(Shape::number) ||
                     (block_.combine == Block::Combine::product && type.measure != Measure::none))) {
      refuse(Code::type, entry_.declaration->type->span,
             fmt::format("`{}` cannot come to {}.", to_text(rule_.role), in_words(type)));
    }
    for (std::size_t i = 0; i < clauses.size(); ++i) {
      clauses[i]->amount = is_total ? body_.convert(amounts[i], type, whose())
                                    : body_.convert_and_fit(amounts[i], type, whose());
    }
    return type;
  }

  Body& body_;
  const Entry& entry_;
  Rule& rule_;
  Block block_;
  std::map<std::string, Run> runs_;
};

}  // namespace

const Node* compile_block(Body& body, const Entry& entry, const std::optional<Type>& declared) {
  return BlockCompiler(body, entry).compile(declared);
}

}  // namespace adjutant
