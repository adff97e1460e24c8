#include "analysis/layers/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/guards.hpp"
#include "analysis/layers/renames.hpp"
#include "analysis/layers/roster_events.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/limits.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Amendment;
using Verb = Amendment::Verb;

bool are_identical(const Event& a, const Event& b) {
  if (a.written == nullptr || b.written == nullptr || a.builds_on_previous || b.builds_on_previous)
    return false;
  if (a.roster && b.roster) {
    if (!are_alike(*a.roster, *b.roster) || (a.declared && a.roster->members != b.roster->members))
      return false;
    if (a.edits_roster() || b.edits_roster()) return a.edits_roster() && b.edits_roster();
  }
  const Amendment& x = *a.written;
  const Amendment& y = *b.written;
  if (x.verb != y.verb || a.path != b.path || a.follows != b.follows) return false;
  if (!apply_alike(x, y)) return false;
  if (x.verb == Verb::change_description) return x.words.description == y.words.description;
  if (x.verb == Verb::rename) return x.new_name.key == y.new_name.key;
  if (x.to) return says_the_same(*x.to, *y.to);
  if (x.declaration) return working_of(*x.declaration) == working_of(*y.declaration);
  if (x.clause && y.clause) return working_of(*x.clause) == working_of(*y.clause);
  if (x.field && y.field)
    return to_text(*x.field, syntax::Spelling::canonical) == to_text(*y.field, syntax::Spelling::canonical);
  return !x.clause && !y.clause && !x.field && !y.field;
}

bool add_at_one_place(const Event& a, const Event& b) {
  return a.follows && a.follows == b.follows && a.path != b.path;
}

bool removes_neighbour(const Event& a, const Event& b) {
  return a.is(Verb::remove) && b.follows && a.path == std::vector{b.bound->beside.key};
}

bool clash(const Event& a, const Event& b) {
  if (add_at_one_place(a, b) || removes_neighbour(a, b) || removes_neighbour(b, a)) return true;
  return overlap(a, b) && !are_identical(a, b);
}

bool covers(const Event& event, const Event& other) {
  if (event.path.size() > other.path.size() || !overlap(event, other)) return false;
  return event.aspect == Event::Aspect::whole || event.aspect == other.aspect;
}

/// Setting again the narrower of the two things is enough, where there is still something to set.
bool settles(const Event& event, const Event& a, const Event& b) {
  if (event.builds_on_previous || (event.written != nullptr && (event.written->was || event.written->guard)))
    return false;
  if (event.edits_roster())
    return a.edits_roster() && b.edits_roster() && settles_members(*event.roster, *a.roster, *b.roster);
  if (a.is(Verb::remove) || b.is(Verb::remove)) {
    const bool is_whole = event.aspect == Event::Aspect::whole;
    return is_whole &&
           ((a.is(Verb::remove) && covers(event, a)) || (b.is(Verb::remove) && covers(event, b)) ||
            (event.is(Verb::remove) && (covers(event, a) || covers(event, b))));
  }
  return covers(event, a) || covers(event, b);
}

std::string id_of(const Event& event) {
  return event.written != nullptr ? to_text(event.written->target) : event.declared->name.text;
}

/// The narrower of the things that they touch.
std::string shared_id(const Event& a, const Event& b) {
  const auto part = a.edits_roster() || b.edits_roster() ? contested_part(a, b) : std::nullopt;
  if (part) return fmt::format("{}.{}", a.written->target.front().text, *part);
  return id_of(a.path.size() > b.path.size() ? a : b);
}

std::string clash_text(const Event& a, const Event& b) {
  if (a.written == nullptr && b.written == nullptr) return fmt::format("declare `{}`", id_of(a));
  if (a.aspect == Event::Aspect::name)
    return fmt::format("rename `{}`, to `{}` and to `{}`", id_of(a), a.written->new_name.text,
                       b.written->new_name.text);
  if (!overlap(a, b))
    return fmt::format("alter the same place in the order of `{}`", a.written->target.front().text);
  return fmt::format("amend `{}`{}", shared_id(a, b),
                     a.builds_on_previous && b.builds_on_previous ? ", and each builds on `previous`" : "");
}

}  // namespace

const Folded& Timeline::beneath(std::size_t layer) {
  if (beneath_ && beneath_->first == layer) return *beneath_->second;
  std::vector<const Event*> seen;
  for (const auto& event : events_) {
    if ((event->layer != layer || event->aspect == Event::Aspect::name) &&
        stack_.layers[layer].sees[stack_.homes.at(event->span.file).file])
      seen.push_back(event.get());
  }
  return *beneath_.emplace(layer, &folding_.of(std::move(seen))).second;
}

Folded Timeline::at_the_top() {
  beneath_.reset();
  std::vector<const Event*> all;
  all.reserve(events_.size());
  for (const auto& event : events_) all.push_back(event.get());
  return folding_.take(std::move(all));
}

const Event* Timeline::declared_in(std::size_t layer) const {
  for (auto event = events_.rbegin(); event != events_.rend() && (*event)->layer == layer; ++event) {
    if ((*event)->written == nullptr) return event->get();
  }
  return nullptr;
}

bool Timeline::sees(const Event& event, const Conflict& conflict) const {
  return stack_.sees(event.span, conflict.first->span) && stack_.sees(event.span, conflict.second->span);
}

bool Timeline::is_contested(const Event& event) const {
  return std::any_of(conflicts_.begin(), conflicts_.end(), [&](const Conflict& conflict) {
    return sees(event, conflict) && overlap(event, *conflict.first) && overlap(event, *conflict.second);
  });
}

void Timeline::add(Event event) {
  if (events_.size() >= limits::amendments) {
    refuse(Code::limit, event.span,
           fmt::format("One declaration may have at most {} amendments.", limits::amendments));
  }
  if (event.aspect == Event::Aspect::name) beneath_.reset();
  for (const auto& other : events_) {
    check_names_apart(stack_, *other, event);
    if (other->layer == event.layer && overlap(*other, event))
      refuse(amended_twice(other->span, event.span,
                           other->edits_roster() ? shared_id(*other, event) : id_of(event)));
  }
  std::erase_if(conflicts_, [&](const Conflict& conflict) {
    return sees(event, conflict) && settles(event, *conflict.first, *conflict.second);
  });
  auto added = std::make_unique<const Event>(std::move(event));
  for (const auto& other : events_) {
    if (other->layer != added->layer && clash(*other, *added) &&
        stack_.are_siblings(other->span, added->span)) {
      conflicts_.push_back({other.get(), added.get()});
    }
  }
  events_.push_back(std::move(added));
}

void Timeline::report_conflicts(Diagnostics& found) const {
  if (conflicts_.empty()) return;
  const Event& first = *conflicts_.front().first;
  const Event& second = *conflicts_.front().second;
  const std::string& name =
      first.written != nullptr ? first.written->target.front().text : first.declared->name.text;
  found.push_back(layer_conflict(stack_, first.span, second.span, clash_text(first, second)).about(name));
}

Diagnostic layer_conflict(const Stack& stack, Span first, Span second, const std::string& clash) {
  const Layer& a = stack.layers[stack.layer_of(first)];
  const Layer& b = stack.layers[stack.layer_of(second)];
  return Diagnostic(Code::layer_conflict,
                    fmt::format(R"("{}" and "{}" both {}.)", a.title(), b.title(), clash))
      .at(second, "one is here")
      .also(first, "the other is here")
      .with_hint(fmt::format(
          R"(Neither comes after the other. Settle it in a layer that `amends "{}", "{}"` and sets )"
          "this again, without `previous` or `was`.",
          a.path(), b.path()));
}

Diagnostic amended_twice(Span first, Span second, const std::string& id) {
  return Diagnostic(Code::name, fmt::format("This layer amends `{}` twice.", id))
      .at(second)
      .also(first, "it is amended here too")
      .with_hint(
          "The order of lines decides nothing, so say it once, or put the second in a layer of its own.");
}

}  // namespace adjutant
