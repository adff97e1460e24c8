#include "engines/compare/roster_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/compile/symbols.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"
#include "engines/compare/cell_diff.hpp"

namespace adjutant {
namespace {

const Kind& kind_of(const Game& game, const Entry& roster) {
  return *game.symbols().find_type({.key = roster.declaration->name.key})->type->kind;
}

class RosterDiffer {
public:
  RosterDiffer(const Game& before, const Entry& old_roster, const Game& after, const Entry& new_roster)
      : before_(before), after_(after), old_(old_roster), new_(new_roster) {
    for (const syntax::Slot& field : old_.declaration->fields) {
      if (const syntax::Slot* kept = field_named(*new_.declaration, field.name.key))
        fields_.push_back({&before.graph().field(*old_.declaration, field),
                           &after.graph().field(*new_.declaration, *kept)});
    }
  }

  std::vector<ClauseChange> run() {
    const Kind& old_kind = kind_of(before_, old_);
    const Kind& kind = kind_of(after_, new_);
    std::vector<std::optional<std::size_t>> old_places(kind.members.size());
    std::vector<std::size_t> gone;
    for (std::size_t then = 0; then < old_kind.members.size(); ++then) {
      const auto now = kind.find(old_kind.members[then]);
      now ? void(old_places[*now] = then) : gone.push_back(then);
    }
    for (std::size_t now = 0; now < kind.members.size(); ++now) {
      if (!old_places[now]) list_member(ClauseChange::Sort::added, now);
      if (old_places[now]) list_if_renamed(*old_places[now], now);
      for (std::size_t field = 0; field < fields_.size() && old_places[now]; ++field)
        compare(fields_[field], *old_places[now], now);
    }
    for (const std::size_t then : gone) list_member(ClauseChange::Sort::removed, then);
    return std::move(changes_);
  }

private:
  struct SharedField {
    const Rule* before;
    const Rule* after;
    /// Whether two nodes say the same. Many cells share theirs.
    std::map<std::pair<const Node*, const Node*>, bool> agreements;
  };

  ClauseChange& list(ClauseChange::Sort sort, const std::string& part) {
    const std::string& name = new_.declaration->name.text;
    return changes_.emplace_back(
        ClauseChange{.id = name + '.' + part, .declaration = name, .is_type = true, .sort = sort});
  }

  void credit(ClauseChange& change, const syntax::Amendment* amendment) const {
    const auto is_it = [&](const Revision& revision) { return revision.amendment == amendment; };
    const auto revision = std::find_if(new_.history.begin(), new_.history.end(), is_it);
    if (amendment == nullptr || revision == new_.history.end()) return;
    const auto is_known = [&](const Revision& old) {
      return old.span.begin == revision->span.begin && old.span.file->text() == revision->span.file->text();
    };
    if (std::none_of(old_.history.begin(), old_.history.end(), is_known))
      change.revisions.insert(change.revisions.begin(), &*revision);
  }

  void list_member(ClauseChange::Sort sort, std::size_t place) {
    const bool is_added = sort == ClauseChange::Sort::added;
    const syntax::Declaration& roster = *(is_added ? new_ : old_).declaration;
    const syntax::Name& member = roster.members[place];
    ClauseChange& change = list(sort, member.text);
    auto& side = is_added ? change.after : change.before;
    side.text = profile_text(is_added ? after_ : before_, roster, place);
    side.span = member.span;
    for (auto edit = new_.roster_edits.rbegin(); edit != new_.roster_edits.rend(); ++edit) {
      if ((*edit)->members.contains(member.first_key())) credit(change, (*edit)->written);
    }
  }

  void list_if_renamed(std::size_t then, std::size_t now) {
    const auto place = static_cast<std::size_t>(&old_ - before_.rulebook().entries.data());
    const syntax::Declaration& own = *before_.in_own_names().rulebook().entries[place].declaration;
    const syntax::Name& old = own.members[then];
    const syntax::Name& member = new_.declaration->members[now];
    if (old.key == member.key) return;
    ClauseChange& change = list(ClauseChange::Sort::renamed, member.text);
    change.old_id = own.name.text + '.' + old.text;
    change.keeps_working = true;
    change.before = {.text = old.text, .span = old.span};
    change.after = {.text = member.text, .span = member.all().back().span};
    for (auto revision = new_.history.rbegin(); revision != new_.history.rend(); ++revision) {
      if (revision->id == change.id && member.names &&
          revision->amendment->verb == syntax::Amendment::Verb::rename)
        credit(change, revision->amendment);
    }
  }

  void compare(SharedField& field, std::size_t then, std::size_t now) {
    const Cell& old = field.before->table->cells[then];
    const Cell& cell = field.after->table->cells[now];
    if (old.is_default && cell.is_default) return;
    const auto known = field.agreements.try_emplace({old.value, cell.value});
    if (known.second)
      known.first->second = are_same_cells(&old, field.before->type, &cell, field.after->type);
    if (known.first->second) return;
    const std::string name = field.after->name.substr(field.after->name.find('.') + 1);
    ClauseChange& change =
        list(ClauseChange::Sort::changed, new_.declaration->members[now].text + '.' + name);
    change.before = {.text = fmt::format("{}: {}", name, cell_in_words(old, field.before->type)),
                     .span = old.origin.span};
    change.after = {.text = fmt::format("{}: {}", name, cell_in_words(cell, field.after->type)),
                    .span = cell.origin.span};
    for (const Cell* version = &cell; version != nullptr; version = version->before.get())
      credit(change, version->set_by);
  }

  const Game& before_;
  const Game& after_;
  const Entry& old_;
  const Entry& new_;
  std::vector<SharedField> fields_;
  std::vector<ClauseChange> changes_;
};

}  // namespace

std::vector<ClauseChange> diff_members(const Game& before, const Entry& old_roster, const Game& after,
                                       const Entry& new_roster) {
  return RosterDiffer(before, old_roster, after, new_roster).run();
}

std::string profile_text(const Game& game, const syntax::Declaration& roster, std::size_t member) {
  std::string text = roster.members[member].text;
  for (const syntax::Slot& field : roster.fields) {
    const Rule& rule = game.graph().field(roster, field);
    text += fmt::format("{} {} {}", &field == roster.fields.data() ? ":" : ";", field.name.text,
                        cell_in_words(rule.table->cells[member], rule.type));
  }
  return text;
}

}  // namespace adjutant
