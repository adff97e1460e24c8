#include "render/sheet/chapters.hpp"

#include <algorithm>
#include <map>

#include "base/source/text.hpp"
#include "render/words/scope.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {
namespace {

struct Seat {
  const Entry* entry = nullptr;
  std::string title;
  /// Lower comes first, and of equals the one that is further from the book.
  std::size_t order = 0;
  std::size_t distance = 0;
  bool is_in_book = false;
  /// It stands in a layer's own file, which is no chapter.
  bool is_adrift = false;
};

Seat seat_of(const Game& game, const Entry& entry, std::size_t order) {
  const SourceFile& file = *entry.declared_at().file;
  const Layer& layer = game.stack().layers[game.stack().homes.at(&file).layer];
  const bool is_part = layer.files.front()->source.get() != &file;
  std::string title = is_part                    ? file_words(file.path())
                      : &layer == &book_of(game) ? "general"
                                                 : title_words(layer);
  return {&entry, capitalised(std::move(title)), order,
          0,      layer.amends.empty(),          !is_part && !layer.amends.empty()};
}

void seat_beside(Seat& seat, const Seat& host, bool goes_before) {
  if (seat.is_in_book || seat.distance > 0 || host.is_adrift || (!seat.is_adrift && seat.title != host.title))
    return;
  seat.title = host.title;
  seat.is_adrift = false;
  if (!goes_before) return;
  seat.order = host.order;
  seat.distance = host.distance + 1;
}

/// Before the rule that reads it, or failing that in the chapter of one that it reads or is about.
void seat_newcomers(const Game& game, std::vector<Seat>& seats) {
  std::unordered_map<const syntax::Declaration*, Seat*> by_declaration;
  std::unordered_map<std::string, Seat*> by_name;
  for (Seat& seat : seats) {
    by_declaration.emplace(seat.entry->declaration.get(), &seat);
    by_name.emplace(seat.entry->declaration->name.key, &seat);
  }
  const auto& rules = game.graph().rules;
  const auto for_each_reading = [&](const Rule& rule, const auto& visit) {
    for (const Rule* read : rule.reads) {
      if (by_declaration.contains(rule.written) && by_declaration.contains(read->written) &&
          rule.role != Role::claim)
        visit(*by_declaration.at(rule.written), *by_declaration.at(read->written), *read);
    }
  };
  for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule)
    for_each_reading(**rule, [](Seat& reader, Seat& read, const Rule&) { seat_beside(read, reader, true); });
  for (const auto& rule : rules) {
    for_each_reading(*rule, [](Seat& reader, Seat& read, const Rule& of) {
      if (of.role != Role::fact && of.role != Role::option) seat_beside(reader, read, false);
    });
  }
  for (Seat& seat : seats) {
    const std::vector<syntax::Path>& about = seat.entry->declaration->about;
    if (!about.empty() && by_name.contains(about[0][0].shown_key()))
      seat_beside(seat, *by_name.at(about[0][0].shown_key()), false);
  }
}

}  // namespace

std::vector<Chapter> chapters_of(const Game& game) {
  const std::vector<std::size_t>& roots = game.stack().roots;
  std::vector<Seat> seats;
  for (const std::vector<Entry>* entries : {&game.rulebook().entries, &game.rulebook().removed}) {
    for (const Entry& entry : *entries) {
      if (!entry.in_library || entry.history.size() > 1 ||
          std::count(roots.begin(), roots.end(), entry.history.front().layer) > 0)
        seats.push_back(seat_of(game, entry, seats.size()));
    }
  }
  seat_newcomers(game, seats);
  std::stable_sort(seats.begin(), seats.end(), [](const Seat& a, const Seat& b) {
    return a.order != b.order ? a.order < b.order : a.distance > b.distance;
  });
  std::vector<Chapter> chapters;
  std::map<std::string, std::size_t> places;
  for (const Seat& seat : seats) {
    const auto [place, is_new] = places.try_emplace(folded(seat.title), chapters.size());
    if (is_new) chapters.push_back({seat.title});
    chapters[place->second].entries.push_back(seat.entry);
  }
  return chapters;
}

std::string title_words(const Layer& layer) {
  return layer.header() && !layer.header()->title.empty() ? layer.title() : file_words(layer.path());
}

const Layer& book_of(const Game& game) {
  const Layer* layer = &game.stack().layers[game.rulebook().tops.front()];
  while (!layer->amends.empty()) layer = &game.stack().layers[layer->amends.front()];
  return *layer;
}

}  // namespace adjutant::report
