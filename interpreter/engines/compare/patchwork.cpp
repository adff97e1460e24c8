#include "engines/compare/patchwork.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/source/text.hpp"
#include "engines/compare/joined_stack.hpp"
#include "engines/compare/patched_entry.hpp"

namespace adjutant {
namespace {

/// Of the games that are compiled in the search for what one change needs.
constexpr std::size_t most_tries = 200;
/// A cell is read from its text, so it costs more than a node does.
constexpr std::uint64_t nodes_for_a_cell = 4;

std::string declared_key(const std::string& name, bool is_type, bool in_library) {
  return fmt::format("{}{}{}", in_library ? "library " : "", is_type ? "type " : "", folded(name));
}

bool has_error(const Game& game, const Diagnostic& error) {
  return std::any_of(game.errors().begin(), game.errors().end(), [&](const Diagnostic& other) {
    return other.place.span == error.place.span && other.message == error.message;
  });
}

}  // namespace

Patchwork::Patchwork(const Game& before, const Game& after, const std::vector<ClauseChange>& changes, Job job)
    : before_(before),
      after_(after),
      changes_(changes),
      job_(std::move(job)),
      stack_(joined_stack(before.rulebook().stack, after.rulebook().stack)) {
  std::unordered_map<std::string, std::size_t> places;
  for (const bool is_new : {true, false}) {
    for (const Entry& entry : (is_new ? after : before).rulebook().entries) {
      const syntax::Declaration& declaration = *entry.declaration;
      if (declaration.keyword >= syntax::Keyword::example) continue;
      const std::string key = declared_key(declaration.name.text, declaration.is_type(), entry.in_library);
      Declared& declared =
          places.emplace(key, declared_.size()).second ? declared_.emplace_back() : declared_[places.at(key)];
      (is_new ? declared.after : declared.before) = &entry;
    }
  }
  for (std::size_t place = 0; place < changes.size(); ++place) {
    const auto found = places.find(declared_key(changes[place].declaration, changes[place].is_type, false));
    if (found != places.end() && !changes[place].keeps_working)
      declared_[found->second].changes.push_back(place);
  }
}

GamePtr Patchwork::compile(const Places& places, Way way) {
  job_.stop_if_cancelled();
  // What is unchanged comes from a version that knows every name which it has had.
  const bool prefers_old = !after_.rulebook().has_renames && before_.in_own_names().rulebook().has_renames;
  Rulebook book{.stack = stack_};
  book.synonyms = (prefers_old ? before_ : after_).rulebook().synonyms;
  book.wanted = wanted_;
  for (const Declared& declared : declared_) {
    std::set<std::string> taken;
    for (const std::size_t place : declared.changes) {
      if (places.contains(place) == (way == Way::put_in)) taken.insert(folded(changes_[place].id));
    }
    if (declared.before != nullptr && declared.after != nullptr) {
      book.entries.push_back(declared.changes.empty()
                                 ? *(prefers_old ? declared.before : declared.after)
                                 : patched_entry(*declared.before, *declared.after, taken));
    } else if (declared.changes.empty() || taken.empty() == (declared.after == nullptr)) {
      book.entries.push_back(*(declared.after != nullptr ? declared.after : declared.before));
    }
  }
  auto game = std::make_shared<const Game>(std::move(book), OnError::carry_on);
  compiled_ += declared_.size();
  for (const auto& rule : game->graph().rules)
    compiled_ += rule->nodes.size() + (rule->table ? nodes_for_a_cell * rule->table->cells.size() : 0);
  return game;
}

GamePtr Patchwork::exactly(const Places& places, Way way) {
  const GamePtr game = compile(places, way);
  return game->errors().empty() ? game : nullptr;
}

/// The changes that may cure it, likeliest first: those to what it names, to where it stands, and the rest.
std::vector<std::size_t> Patchwork::remedies_for(const Diagnostic& error, const Places& tried) const {
  const std::string words = folded(fmt::format("`{}` {}", error.place.span.text(), error.message));
  const std::string home = folded(error.name.substr(0, error.name.find('.')));
  std::vector<std::pair<int, std::size_t>> ranked;
  for (const Declared& declared : declared_) {
    for (const std::size_t place : declared.changes) {
      const ClauseChange& change = changes_[place];
      const std::string name = folded(change.id.substr(change.id.rfind('.') + 1));
      const Span& at = error.place.span;
      const int rank = words.find('`' + name + '`') != std::string::npos             ? 0
                       : change.before.span.holds(at) || change.after.span.holds(at) ? 1
                       : folded(change.declaration) == home                          ? 2
                       : words.find(folded(change.declaration)) != std::string::npos ? 3
                                                                                     : 4;
      if (!tried.contains(place)) ranked.emplace_back(rank, place);
    }
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::size_t> places;
  places.reserve(ranked.size());
  for (const auto& entry : ranked) places.push_back(entry.second);
  return places;
}

// Each error is cured in turn by taking in changes until it is gone. Then what can be spared goes again.
Patchwork::Mix Patchwork::around(std::size_t place, Way way) {
  Places places{place};
  GamePtr game = compile(places, way);
  for (std::size_t tries = 0; !game->errors().empty();) {
    const Diagnostic error = game->errors().front();
    const std::vector<std::size_t> remedies = remedies_for(error, places);
    if (remedies.empty()) return {};
    for (auto remedy = remedies.begin(); remedy != remedies.end() && has_error(*game, error); ++remedy) {
      if (++tries > most_tries) return {};
      places.insert(*remedy);
      game = compile(places, way);
    }
  }
  for (bool has_shrunk = places.size() > 2; std::exchange(has_shrunk, false);) {
    for (const std::size_t other : Places(places)) {
      if (other == place) continue;
      places.erase(other);
      const GamePtr smaller = exactly(places, way);
      has_shrunk = has_shrunk || smaller;
      if (smaller) game = smaller;
      if (!smaller) places.insert(other);
    }
  }
  places.erase(place);
  return {game, places};
}

}  // namespace adjutant
