#include "analysis/compile/exceptions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/compile/declarations.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

bool exclude_each_other(const DraftClause& a, const DraftClause& b) {
  return std::any_of(a.guards.begin(), a.guards.end(), [&](const auto& own) {
    return std::any_of(b.guards.begin(), b.guards.end(), [&](const auto& other) {
      return own.first->span == other.first->span && own.second != other.second;
    });
  });
}

/// Each draft after all that name it. Throws a Refusal for a ring.
std::vector<std::size_t> namers_first(const std::vector<DraftClause>& drafts) {
  enum class Mark : std::uint8_t { fresh, on_path, done };
  std::vector<Mark> marks(drafts.size());
  std::vector<std::size_t> order;
  for (std::size_t start = 0; start < marks.size(); ++start) {
    // Each draft of the path, with how many of those that name it have been followed.
    std::vector<std::pair<std::size_t, std::size_t>> path{{start, 0}};
    while (!path.empty() && marks[start] != Mark::done) {
      const std::size_t at = path.back().first;
      const auto& by = drafts[at].named_by;
      marks[at] = path.back().second < by.size() ? Mark::on_path : Mark::done;
      if (marks[at] == Mark::done) {
        order.push_back(at);
        path.pop_back();
        continue;
      }
      const std::size_t next = by[path.back().second++];
      if (marks[next] == Mark::fresh) path.emplace_back(next, 0);
      if (marks[next] != Mark::on_path) continue;
      std::vector<std::pair<std::string, Span>> ring;
      bool has_waiver = false;
      for (bool is_closed = false; !is_closed; path.pop_back()) {
        const DraftClause& draft = drafts[path.back().first];
        ring.emplace_back(draft.clause.id, draft.clause.written->span);
        has_waiver = has_waiver || draft.is_waiver();
        is_closed = path.back().first == next;
      }
      refuse(cycle_error(ring, has_waiver ? "sets aside" : "overrides", "One of them must give way."));
    }
  }
  return order;
}

class Linker {
public:
  Linker(const Body& body, const Entry& entry, std::vector<DraftClause>& drafts,
         const std::vector<DraftRun>& runs)
      : symbols_(body.symbols), entry_(entry), drafts_(drafts), runs_(runs), is_sweeping_(drafts.size()) {
    for (const DraftRun& run : runs) {
      std::set<std::string_view> keys;
      for (const syntax::Name& name : run.path.back()->all()) {
        if (keys.insert(name.key).second) by_last_name_.emplace(name.key, &run);
      }
    }
  }

  void run() {
    for (const DraftRun& run : runs_) {
      if (run.first == run.end || &drafts_[run.first].clause.written->name != run.path.back()) continue;
      for (std::size_t i = run.first; i < run.end; ++i) link_named(i, run);
    }
    sweep();
    for (DraftClause& draft : drafts_) {
      std::sort(draft.named_by.begin(), draft.named_by.end());
      draft.named_by.erase(std::unique(draft.named_by.begin(), draft.named_by.end()), draft.named_by.end());
    }
  }

private:
  const syntax::Name& block_name() const { return entry_.declaration->name; }

  void spend(std::size_t from, std::size_t links = 1) {
    links_ += links;
    if (links_ <= limits::terms) return;
    refuse(Code::limit, drafts_[from].clause.written->span,
           fmt::format("A block may hold at most {} overrides.", limits::terms));
  }

  void link(std::size_t from, std::size_t to) {
    spend(from);
    if (!exclude_each_other(drafts_[from], drafts_[to])) drafts_[to].named_by.push_back(from);
  }

  void link_named(std::size_t from, const DraftRun& own) {
    const DraftClause& draft = drafts_[from];
    // An `otherwise` that holds only in part gives way to every other clause.
    for (std::size_t other = 0; draft.clause.written->is_otherwise && other < drafts_.size(); ++other) {
      if (!drafts_[other].is_waiver() && !drafts_[other].clause.written->is_otherwise) link(other, from);
    }
    for (const syntax::Path& path : *draft.named) {
      if (!draft.is_waiver() && means_every_other(path)) {
        is_sweeping_[from] = true;
        continue;
      }
      const DraftRun& run = find(path, own, draft.is_waiver() ? "waive" : "override");
      if (run.is_fallback && draft.is_waiver()) {
        refuse(Code::type, path.back().span, "The `otherwise` clause cannot be waived.",
               "Add a clause that says what applies instead.");
      }
      for (std::size_t other = run.first; other < run.end; ++other) link(from, other);
    }
  }

  /// It does unless its own layer knows of a clause called `all`, even one that a later layer has removed.
  bool means_every_other(const syntax::Path& path) const {
    if (path.size() != 1 || path[0].key != "all" || !fitting(path).empty()) return false;
    return std::none_of(entry_.history.begin(), entry_.history.end(), [&](const Revision& revision) {
      return revision.amendment != nullptr && revision.amendment->verb == syntax::Amendment::Verb::remove &&
             revision.amendment->target.back().key == "all" &&
             !symbols_.stack().sees(path[0].span, revision.span) && was_known(path[0].span, revision);
    });
  }

  bool was_known(Span from, const Revision& removal) const {
    const auto added = std::find_if(
        entry_.history.begin(), entry_.history.end(),
        [&](const Revision& revision) { return revision.id == removal.id && revision.before.empty(); });
    return added == entry_.history.end() || symbols_.stack().sees(from, added->span);
  }

  /// `overrides all` leaves out whatever leads back to it, so that it never makes a ring.
  void sweep() {
    std::vector<std::size_t> sweepers;
    for (std::size_t i = 0; i < drafts_.size(); ++i) {
      if (is_sweeping_[i]) sweepers.push_back(i);
    }
    const auto is_swept = [&](std::size_t i) { return !is_sweeping_[i] && !drafts_[i].is_waiver(); };
    std::vector<std::pair<std::size_t, std::size_t>> links;
    for (const std::size_t sweeper : sweepers) {
      spend(sweeper, drafts_.size());
      std::vector<bool> leads_back(drafts_.size());
      bool has_met_sweepers = false;
      for (std::vector<std::size_t> waiting{sweeper}; !waiting.empty();) {
        const std::size_t at = waiting.back();
        waiting.pop_back();
        if (leads_back[at]) continue;
        leads_back[at] = true;
        spend(sweeper, drafts_[at].named_by.size());
        waiting.insert(waiting.end(), drafts_[at].named_by.begin(), drafts_[at].named_by.end());
        if (is_swept(at) && !std::exchange(has_met_sweepers, true))
          waiting.insert(waiting.end(), sweepers.begin(), sweepers.end());
      }
      for (std::size_t other = 0; other < drafts_.size(); ++other) {
        if (is_swept(other) && !leads_back[other]) links.emplace_back(sweeper, other);
      }
    }
    for (const auto& pair : links) link(pair.first, pair.second);
  }

  bool is_named(const syntax::Name& declared, const syntax::Name& written) const {
    return declared.answers_to(written.key) && symbols_.stack().knows(written, declared);
  }

  /// The runs whose full id ends with the path.
  std::vector<const DraftRun*> fitting(const syntax::Path& path) const {
    std::vector<const DraftRun*> found;
    const auto candidates = by_last_name_.equal_range(path.back().key);
    for (auto candidate = candidates.first; candidate != candidates.second; ++candidate) {
      std::vector<const syntax::Name*> id{&block_name()};
      id.insert(id.end(), candidate->second->path.begin(), candidate->second->path.end());
      const auto fits = [&](const syntax::Name& written, const syntax::Name* declared) {
        return declared == &block_name() ? declared->answers_to(written.key) : is_named(*declared, written);
      };
      if (path.size() <= id.size() && std::equal(path.rbegin(), path.rend(), id.rbegin(), fits))
        found.push_back(candidate->second);
    }
    return found;
  }

  static std::string id_of(const DraftRun& run) {
    std::string id;
    for (const syntax::Name* name : run.path) id += (id.empty() ? "" : ".") + name->text;
    return id;
  }

  /// The nearest clause of that id, from the inside out; else the only one in any group.
  const DraftRun& find(const syntax::Path& path, const DraftRun& from, std::string_view verb) const {
    const std::vector<const DraftRun*> found = fitting(path);
    const DraftRun* best = nullptr;
    for (const DraftRun* run : found) {
      const auto depth =
          static_cast<std::ptrdiff_t>(run->path.size()) - static_cast<std::ptrdiff_t>(path.size());
      const bool is_around = depth >= 0 && depth < static_cast<std::ptrdiff_t>(from.path.size()) &&
                             std::equal(run->path.begin(), run->path.begin() + depth, from.path.begin());
      if (is_around && (best == nullptr || run->path.size() > best->path.size())) best = run;
    }
    if (best == nullptr && found.size() == 1) best = found.front();
    std::vector<std::string> names;
    if (best == nullptr && !found.empty()) {
      for (const DraftRun* run : found) names.push_back(id_of(*run));
      refuse(Code::name, path.back().span, fmt::format("This could mean {}.", listed(names, "or")),
             "Write its full id.");
    }
    if (best == nullptr) {
      for (const DraftRun& run : runs_) names.push_back(run.path.back()->text);
      symbols_.refuse_unknown(path.back(),
                              fmt::format("`{}` has no clause `{}` to {}. It has {}.", block_name().text,
                                          to_text(path), verb, listed(names)),
                              names);
    }
    auto declared = best->path.rbegin();
    for (auto written = path.rbegin(); written != path.rend(); ++written)
      symbols_.note(*written, declared != best->path.rend() ? **declared++ : block_name());
    return *best;
  }

  const Symbols& symbols_;
  const Entry& entry_;
  std::vector<DraftClause>& drafts_;
  const std::vector<DraftRun>& runs_;
  std::multimap<std::string, const DraftRun*> by_last_name_;
  std::vector<bool> is_sweeping_;
  std::size_t links_ = 0;
};

/// A waived clause holds where its own condition does and none of its waivers stands, so no engine needs to
/// know of waivers.
class ConditionWriter {
public:
  ConditionWriter(Body& body, std::vector<DraftClause>& drafts)
      : body_(body), drafts_(drafts), sizes_(drafts.size(), 1) {}

  void run() {
    const std::vector<std::size_t> order = namers_first(drafts_);
    for (DraftClause& draft : drafts_) compile_own(draft);
    for (const std::size_t at : order) {
      DraftClause& draft = drafts_[at];
      const Span span = draft.clause.written->span;
      Nodes parts{always_if_null(draft.clause.condition, span)};
      for (const std::size_t other : draft.named_by) {
        // What stays in a waiver's place is whether it stands.
        if (!draft.is_waiver() && !drafts_[other].is_waiver()) continue;
        parts.push_back(denied(borrow(other, at), span));
      }
      if (parts.size() > 1) draft.clause.condition = both(std::move(parts), span);
    }
  }

private:
  const Node* always_if_null(const Node* condition, Span span) {
    return condition != nullptr ? condition : body_.constant(Value::of(true), Type::yes_no(), span);
  }
  const Node* denied(const Node* node, Span span) {
    return body_.apply(Function::logical_not, {node}, Type::yes_no(), span);
  }
  const Node* both(Nodes parts, Span span) {
    return body_.make(
        {.op = Op::conjunction, .operands = std::move(parts), .type = Type::yes_no(), .span = span});
  }

  void compile_own(DraftClause& draft) {
    const syntax::Clause& written = *draft.clause.written;
    body_.begin_part(folded(draft.clause.id) + " when");
    Nodes parts;
    for (const auto& guard : draft.guards) {
      const Node* node = body_.compile_condition(*guard.first);
      parts.push_back(guard.second ? node : denied(node, node->span));
    }
    if (written.condition) parts.push_back(body_.compile_condition(*written.condition));
    if (!parts.empty())
      draft.clause.condition = parts.size() == 1 ? parts.front() : both(std::move(parts), written.span);
  }

  /// The condition of one draft, to be written into another's.
  const Node* borrow(std::size_t from, std::size_t into) {
    const Clause& lender = drafts_[from].clause;
    const Node* condition = always_if_null(lender.condition, lender.written->span);
    if (condition->throws) {
      refuse(Code::type, condition->span,
             fmt::format("`{}` decides a waiver, so it cannot throw dice of its own.", lender.id),
             "Give the throw a name, as in `roll luck = d6`, and read that here. A rule with parameters can "
             "take it as one.");
    }
    sizes_[into] += sizes_[from];
    if (sizes_[into] > limits::waiver_chain) {
      refuse(Code::limit, lender.written->span,
             fmt::format("A clause may hang on at most {} waivers and exceptions to them.",
                         limits::waiver_chain));
    }
    return condition;
  }

  Body& body_;
  std::vector<DraftClause>& drafts_;
  /// How many conditions each draft's is made of, counting each as often as it stands there.
  std::vector<std::size_t> sizes_;
};

}  // namespace

void link_exceptions(const Body& body, const Entry& entry, std::vector<DraftClause>& drafts,
                     const std::vector<DraftRun>& runs) {
  Linker(body, entry, drafts, runs).run();
}

void settle_exceptions(Body& body, std::vector<DraftClause> drafts, Block& block) {
  ConditionWriter(body, drafts).run();
  std::vector<std::size_t> places;
  places.reserve(drafts.size());
  block.clauses.reserve(drafts.size());
  for (const DraftClause& draft : drafts) {
    places.push_back(draft.is_waiver() ? block.waivers.size() : block.clauses.size());
    if (draft.is_waiver())
      block.waivers.push_back({draft.clause.id, draft.clause.origin, draft.clause.written});
    if (!draft.is_waiver()) block.clauses.push_back(draft.clause);
  }
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    if (drafts[i].is_waiver()) continue;
    Clause& clause = block.clauses[places[i]];
    for (const std::size_t other : drafts[i].named_by)
      (drafts[other].is_waiver() ? clause.waived_by : clause.overridden_by).push_back(places[other]);
  }
}

}  // namespace adjutant
