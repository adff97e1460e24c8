#include "service/editing/rename.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "analysis/layers/chart.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "service/editing/scanning.hpp"
#include "service/editing/uses.hpp"

namespace adjutant::editing {
namespace {

/// The words of a row that spell the name, as whole cells or as the halves of a corner.
void add_captions(const syntax::Row& row, std::size_t cells, const std::string& key, Places& places) {
  for (std::size_t i = 0; i < std::min(cells, row.cells.size()); ++i) {
    const Span cell = row.cells[i].span;
    if (caption_key(row.cells[i].text) == key) {
      add_place(places, cell);
      continue;
    }
    for (const Word& word : words_in(cell)) {
      if (word.key == key && row.cells[i].text.find_first_of("\\.") != std::string::npos)
        add_place(places, word.span);
    }
  }
}

/// A caption that names a key says which column is that key's, so it must follow the name.
void add_key_captions(const syntax::Declaration& declaration, const std::string& key, const Places& uses,
                      Places& captions) {
  if (!declaration.table) return;
  const syntax::Table& table = *declaration.table;
  const auto reads_it = [&](const syntax::Key& by) {
    const Span span = by.value->span;
    const auto use = uses.lower_bound({span.file->path(), span.begin});
    return use != uses.end() && use->first.first == span.file->path() && use->first.second < span.end;
  };
  if (std::none_of(table.by.begin(), table.by.end(), reads_it) && !(table.across && reads_it(*table.across)))
    return;
  if (!table.rows.empty()) add_captions(table.rows[0], table.by.size(), key, captions);
  // The first row of a chart may be its title.
  if (table.rows.size() > 1 && table.from) add_captions(table.rows[1], table.by.size(), key, captions);
}

/// A roster's field reads the column of its name, unless it names another.
void add_field_captions(const Entry& roster, const std::string& key, Places& captions) {
  const syntax::Slot* field = field_named(*roster.declaration, key);
  if (field == nullptr || field->column) return;
  const auto has_it = [&](const syntax::Row& row) {
    return std::any_of(row.cells.begin(), row.cells.end(),
                       [&](const syntax::Cell& cell) { return caption_key(cell.text) == caption_key(key); });
  };
  for (const auto& edit : roster.roster_edits) {
    const auto& sheet = edit->written != nullptr ? edit->written->sheet : roster.declaration->sheet;
    const std::vector<syntax::Row> rows =
        sheet && sheet->file       ? read_from_captions(*sheet->file, sheet->under, has_it).rows
        : edit->written != nullptr ? edit->written->rows.value_or(std::vector<syntax::Row>())
                                   : sheet->rows;
    if (!rows.empty()) add_captions(rows.front(), SIZE_MAX, caption_key(key), captions);
  }
}

Places captions_of(const Family& family, std::string_view name) {
  const std::string key = caption_key(name);
  Places captions;
  for (const Entry* entry : family.entries) add_field_captions(*entry, folded(name), captions);
  for (const LoadedLayer& layer : family.layers) {
    for (const auto& file : layer.game->stack().files) {
      for (const syntax::Declaration& declaration : file->declarations)
        add_key_captions(declaration, key, family.mentions, captions);
      for (const syntax::Amendment& amendment : file->amendments) {
        if (amendment.declaration) add_key_captions(*amendment.declaration, key, family.mentions, captions);
      }
    }
  }
  return captions;
}

/// A member may have spaces, which a cell takes as they are and an expression only in quotes.
std::string spelt_for(Span place, const std::string& name) {
  return is_in_row(place) || is_quoted(place.text()) ? name : quoted_if_needed(name);
}

/// For each symbol, the line that declares it and how often it is named. A name that came to mean something
/// else would alter the counts of both.
std::vector<std::tuple<std::string, std::size_t, std::size_t>> census_of(const LoadedLayer& layer) {
  std::vector<std::tuple<std::string, std::size_t, std::size_t>> census;
  for (const IndexedSymbol& symbol : layer.index().symbols()) {
    census.emplace_back(symbol.declared.file->path(), symbol.declared.position().line,
                        symbol.uses.size() + symbol.amendments.size());
  }
  std::sort(census.begin(), census.end());
  return census;
}

[[noreturn]] void refuse_renaming(std::string why) {
  refuse(Code::name, {}, std::move(why));
}

void require_readable(const LoadedLayer& layer) {
  for (const Diagnostic& error : layer.errors) {
    if (layer.game && (error.code == Code::stale || error.code == Code::layer_conflict)) continue;
    refuse_renaming(fmt::format("Mend `{}` first, since its error may hide a use: {}",
                                file_name(error.place.file ? error.place.file->path() : layer.path),
                                error.message));
  }
}

void require_same_meaning(const LoadedLayer& before, const LoadedLayer& after, const std::string& name) {
  for (const Diagnostic& error : after.errors) {
    const auto was_there = [&](const Diagnostic& old) {
      return old.code == error.code && old.place.span.position().line == error.place.span.position().line;
    };
    if (std::none_of(before.errors.begin(), before.errors.end(), was_there))
      refuse_renaming(fmt::format("That would break `{}`: {}", file_name(before.path), error.message));
  }
  if (!after.game || census_of(before) != census_of(after))
    refuse_renaming(fmt::format("In `{}`, `{}` means something else already.", file_name(before.path), name));
}

}  // namespace

Span name_to_rename(const Spot& spot) {
  const IndexedSymbol* symbol = spot.symbol();
  if (symbol == nullptr) refuse_renaming("There is no name of the rules here.");
  if (const std::string& home = symbol->declared.file->path(); is_bundled(home))
    refuse_renaming(
        fmt::format("`{}` belongs to `{}`, which is built in and cannot be edited.", symbol->id, home));
  return without_quotes(spot.layer->index().name_at(*spot.file, spot.offset));
}

Edits rename(Session& session, const Spot& spot, const std::string& new_name) {
  const std::string_view old_name = name_to_rename(spot).text();
  const std::string name = composed(trimmed(new_name));
  const bool is_member = spot.symbol()->sort == IndexedSymbol::Sort::member;
  if (!is_name(name) &&
      (!is_member || name.empty() || plain(name).find_first_of("\"\n\r|,;#") != std::string::npos)) {
    refuse_renaming(
        fmt::format("`{}` cannot be a name. Use letters, digits and `_`, and no word that the "
                    "language keeps for itself.",
                    name));
  }
  const Family family(session, spot);
  if (session.neighbours().is_cut_short())
    refuse_renaming(
        "This folder holds too many files for me to find every layer. Open the game's own folder.");
  std::for_each(family.layers.begin(), family.layers.end(), require_readable);

  Places places = family.mentions;
  add_place(places, family.declared);
  if (!is_member) places.merge(captions_of(family, old_name));
  Edits edits;
  for (const auto& place : places) {
    // After a `rename` amendment a thing has two names, and only one of them is meant.
    const Span letters = without_quotes(place.second);
    if (caption_key(letters.text()) == caption_key(old_name))
      edits.emplace_back(letters, spelt_for(place.second, name));
  }
  const std::vector<LoadedLayer> after = session.load_edited(family.paths, edits);
  for (std::size_t i = 0; i < after.size(); ++i) require_same_meaning(family.layers[i], after[i], name);
  return edits;
}

}  // namespace adjutant::editing
