#include <fmt/format.h>

#include "analysis/compile/declarations.hpp"
#include "analysis/compile/distinct.hpp"
#include "analysis/compile/exceptions.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

class BlockCompiler {
public:
  BlockCompiler(Body& body, const Entry& entry) : body_(body), entry_(entry), rule_(body.rule()) {
    if (rule_.role == Role::modifiers) block_.combine = Block::Combine::sum;
    if (rule_.role == Role::multipliers) block_.combine = Block::Combine::product;
  }

  const Node* compile(const std::optional<Type>& declared) {
    drafts_.reserve(entry_.declaration->clauses.size());
    flatten(entry_.declaration->clauses, std::nullopt);
    link_exceptions(body_, entry_, drafts_, runs_);
    const Type type = compile_amounts(declared);
    settle_exceptions(body_, std::move(drafts_), block_);
    if (rule_.role == Role::action && !block_.fallback) {
      block_.fallback = {.amount = body_.constant(Value::of(true), type, rule_.origin.span),
                         .origin = {rule_.origin.span, rule_.origin.layer}};
    }
    const bool is_total = block_.combine != Block::Combine::agree;
    rule_.block = std::make_unique<const Block>(std::move(block_));
    const Node* node = body_.make(
        {.op = Op::block, .type = is_total ? type.without_limits() : type, .span = rule_.origin.span});
    return body_.convert_and_fit(node, type, whose_);
  }

private:
  Origin origin_of(const syntax::Clause& clause, const std::string& id) const {
    const Revision& set = entry_.last_set(rule_.name + "." + id);
    const bool is_changed = set.amendment != nullptr && (set.amendment->to || set.amendment->guard);
    return body_.origin_of(is_changed ? set.span : clause.span, clause.words);
  }

  void flatten(const std::vector<syntax::Clause>& clauses, std::optional<std::size_t> group) {
    Distinct names(rule_.name);
    for (const syntax::Clause& written : clauses) {
      const std::string id = (group ? block_.groups[*group].id + "." : "") + names.add(written.name).text;
      const std::size_t first = drafts_.size();
      path_.push_back(&written.name);
      Clause clause{.id = id, .group = group, .origin = origin_of(written, id), .written = &written};
      if (written.is_group()) {
        if (block_.combine == Block::Combine::agree)
          refuse(Code::type, written.name.span, "Only `modifiers` and `multipliers` have groups.");
        block_.groups.push_back(
            {id, written.grouping == syntax::Clause::Grouping::lowest, group, clause.origin});
        flatten(written.members, block_.groups.size() - 1);
      } else if (written.is_otherwise && !written.condition) {
        check_fallback(written);
        block_.fallback = std::move(clause);
      } else {
        if (written.is_otherwise) check_fallback(written);
        draft(clause);
      }
      runs_.push_back({path_, first, drafts_.size(), written.is_otherwise});
      path_.pop_back();
    }
  }

  void draft(const Clause& clause) {
    const auto& instead = clause.written->instead;
    for (std::size_t own = 0; own <= instead.size(); ++own) {
      DraftClause& made = drafts_.emplace_back(
          DraftClause{clause, own == 0 ? &clause.written->named() : &instead[own - 1].named});
      if (own > 0) made.guards.emplace_back(instead[own - 1].guard, true);
      for (std::size_t later = own; later < instead.size(); ++later)
        made.guards.emplace_back(instead[later].guard, false);
    }
  }

  /// One that an `if` group has added or removed has a condition too, and is drafted with the other clauses.
  void check_fallback(const syntax::Clause& written) const {
    const Span place = written.span;
    if (block_.combine != Block::Combine::agree) {
      refuse(Code::type, place, "Only a `value` or an `action` has an `otherwise`.",
             "Here every clause that holds counts. Give this one a `when`, or let the others override it.");
    }
    if (!written.overrides.empty() || !written.instead.empty())
      refuse(Code::type, place,
             "The fallback applies only where no other clause does, so it overrides nothing.");
    if (block_.fallback) {
      refuse(Diagnostic(Code::type, fmt::format("`{}` says `otherwise` twice.", rule_.name))
                 .at(place)
                 .also(block_.fallback->origin.span, "the other is here"));
    }
  }

  Type compile_amounts(std::optional<Type> declared) {
    std::vector<Clause*> clauses;
    for (DraftClause& draft : drafts_) {
      if (!draft.is_waiver()) clauses.push_back(&draft.clause);
    }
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
      clauses[i]->amount = is_total ? body_.convert(amounts[i], type, whose_)
                                    : body_.convert_and_fit(amounts[i], type, whose_);
    }
    return type;
  }

  Body& body_;
  const Entry& entry_;
  Rule& rule_;
  const std::string whose_ = fmt::format("`{}`", rule_.name);
  Block block_;
  std::vector<DraftClause> drafts_;
  std::vector<DraftRun> runs_;
  /// The groups round the clause at hand, and that clause.
  std::vector<const syntax::Name*> path_;
};

}  // namespace

const Node* compile_block(Body& body, const Entry& entry, const std::optional<Type>& declared) {
  return BlockCompiler(body, entry).compile(declared);
}

}  // namespace adjutant
