#include "analysis/layers/roster_events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

using Editing = RosterEdit::Verb;

template <class Parts, class NameOf>
std::vector<std::string> texts_of(const Parts& parts, const NameOf& name_of) {
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const auto& part : parts) texts.push_back(name_of(part).text);
  return texts;
}

/// Finds a roster's members by name, with or without `_` for their spaces and hyphens.
class MemberFinder {
public:
  explicit MemberFinder(const syntax::Declaration& roster) : roster_(roster) {}

  const syntax::Name* exactly(const std::string& key) {
    // An index does not pay for the one or two names that most amendments have.
    constexpr std::size_t most_scans = 8;
    if (++asked_ > most_scans && exact_.empty()) {
      for (const syntax::Name& member : roster_.members) {
        for (const syntax::Name& name : member.all()) exact_.emplace(name.key, &member);
      }
    }
    const auto found = exact_.find(key);
    return found != exact_.end() ? found->second
           : asked_ > most_scans ? nullptr
                                 : part_of(roster_, {key}).member;
  }

  const syntax::Name* find(const std::string& key) {
    if (const syntax::Name* member = exactly(key)) return member;
    if (loose_.empty()) {
      for (const syntax::Name& member : roster_.members) {
        for (const syntax::Name& name : member.all()) {
          const syntax::Name*& known = loose_.emplace(underscored(name.key), &member).first->second;
          if (known != &member) known = nullptr;
        }
      }
    }
    const auto found = loose_.find(underscored(key));
    return found != loose_.end() ? found->second : part_of(roster_, {key}).member;
  }

private:
  const syntax::Declaration& roster_;
  std::size_t asked_ = 0;
  std::unordered_map<std::string_view, const syntax::Name*> exact_;
  std::unordered_map<std::string, const syntax::Name*> loose_;
};

class RosterBinder {
public:
  RosterBinder(Event& event, const Entry& entry, const Stack& stack)
      : event_(event),
        written_(*event.written),
        roster_(*entry.declaration),
        members_(roster_),
        fields_(roster_.fields) {
    edit_->written = &written_;
    edit_->span = written_.span;
    edit_->name_caption = entry.roster_edits.front()->name_caption;
    edit_->verb = event.is(Verb::add)      ? Editing::add
                  : event.is(Verb::remove) ? Editing::remove
                                           : Editing::change;
    // A layer may give its own new field a value for each member.
    for (const syntax::File* file : stack.layers[event.layer].files) {
      for (const syntax::Amendment& other : file->amendments) {
        if (other.verb == Verb::add && other.field && roster_.name.answers_to(other.target.front().key))
          fields_.push_back(*other.field);
      }
    }
  }

  void run(FunctionRef<bool()> is_contested) {
    read();
    for (const std::string& key : edit_->fields) {
      const auto is_it = [&](const syntax::Slot& slot) { return slot.name.answers_to(key); };
      edit_->defaults.push_back(std::find_if(fields_.begin(), fields_.end(), is_it)->usual);
    }
    std::vector<syntax::Name> strangers;
    edit_->members.clear();
    for (RosterEdit::Row& row : edit_->rows) {
      const syntax::Name* known =
          edit_->verb == Editing::add ? members_.exactly(row.member.key) : members_.find(row.member.key);
      if ((known != nullptr) == (edit_->verb == Editing::add)) strangers.push_back(row.member);
      if (known != nullptr) row.member = {known->text, known->first_key(), row.member.span};
      if (!edit_->members.insert(row.member.key).second)
        refuse(Code::name, row.member.span, fmt::format("This names `{}` twice.", row.member.text),
               "Keep one of them.");
    }
    event_.aspect = Event::Aspect::keys;
    event_.path.clear();
    event_.roster = edit_;
    if (!strangers.empty() && !is_contested()) refuse_members(strangers);
  }

private:
  using Verb = syntax::Amendment::Verb;

  [[noreturn]] void refuse_form(std::string message, std::string hint) const {
    refuse(Code::type, written_.span, std::move(message), std::move(hint));
  }

  void read() {
    const std::string& name = roster_.name.text;
    if (written_.verb != Verb::add && written_.verb != Verb::change && written_.verb != Verb::remove)
      refuse_form("A roster's members and cells have only their values.", "Set those with `change … to`.");
    if (written_.guard && written_.verb != Verb::change)
      refuse(Code::syntax, written_.span, "This cannot be amended inside an `if` group.",
             "Of a roster, only cells may be changed there.");
    if (written_.is_across || written_.side != syntax::Amendment::Side::last)
      refuse_form("A roster's rows and columns have no order to go by.",
                  "Leave out `across`, `before` and `after`.");
    if (written_.target.size() > (written_.keys || written_.rows ? 1 : written_.to ? 3 : 2))
      refuse_form("This names more than a member and its field.",
                  fmt::format("Write `{}[MEMBER].FIELD`.", name));
    if (written_.rows) {
      read_roster_rows(*edit_, roster_, fields_, written_.sheet ? *written_.sheet : syntax::Sheet(),
                       *written_.rows);
      return;
    }
    if (written_.verb == Verb::add) {
      refuse_form(
          fmt::format("A new member of `{}` needs its cells.", name),
          fmt::format(R"(Write `add {0} {{ … }}` with captions and rows, or `add {0} from "new.csv"`.)",
                      name));
    }
    if (written_.keys) read_brackets(*written_.keys);
    if (!written_.keys) edit_->rows.push_back({.member = written_.target[1], .span = written_.span});
    if (written_.verb == Verb::remove) return;
    const std::vector<std::string> names =
        texts_of(fields_, [](const syntax::Slot& slot) { return slot.name; });
    if (!written_.field_name && written_.target.size() < 3) {
      refuse_form("Say which field this changes.", fmt::format("For example: `change {}[…].{} to …`.", name,
                                                               names.empty() ? "points" : names[0]));
    }
    const syntax::Name& field = written_.field_name ? *written_.field_name : written_.target[2];
    const syntax::Slot* known = field_named(roster_, field.key);
    const auto is_it = [&](const syntax::Slot& slot) { return slot.name.key == field.key; };
    if (known == nullptr && std::none_of(fields_.begin(), fields_.end(), is_it)) {
      refuse(Code::name, field.span, lacks_field(name, field.text, names), suggestion(field.text, names));
    }
    edit_->fields = {known != nullptr ? known->name.first_key() : field.key};
  }

  void read_brackets(const syntax::Cell& brackets) {
    const auto add = [&](std::string_view typed) {
      const std::string name(trimmed(unquoted(plain(trimmed(typed)))));
      const auto begin =
          brackets.span.begin + static_cast<std::size_t>(trimmed(typed).data() - brackets.text.data());
      edit_->rows.push_back({.member = {name, folded(name),
                                        Span::of(*brackets.span.file, begin, begin + trimmed(typed).size())},
                             .span = written_.span});
    };
    const std::string whole = folded(plain(brackets.text));
    if (members_.exactly(whole) != nullptr) return add(brackets.text);
    if (whole != "any") {
      for (const std::string_view part : split_outside_quotes(brackets.text, ",")) add(part);
      return;
    }
    for (const syntax::Name& member : roster_.members)
      edit_->rows.push_back({.member = {member.text, member.key, brackets.span}, .span = written_.span});
  }

  [[noreturn]] void refuse_members(const std::vector<syntax::Name>& strangers) {
    const std::string& name = roster_.name.text;
    const syntax::Name& first = strangers.front();
    const std::string names = listed(
        texts_of(strangers, [](const syntax::Name& one) { return syntax::Name{'`' + one.text + '`'}; }));
    if (edit_->verb == Editing::add) {
      refuse(Diagnostic(Code::name, fmt::format("`{}` has {} already.", name, names))
                 .at(first.span)
                 .also(members_.exactly(first.key)->span, "first named here")
                 .with_hint("To alter a member, use `change`."));
    }
    Hint hint =
        suggestion(first.text, texts_of(roster_.members, [](const syntax::Name& one) { return one; }));
    if (edit_->verb == Editing::change)
      hint.words += fmt::format("{}A new member needs `add {}`.", hint.empty() ? "" : " ", name);
    refuse(Diagnostic(Code::name,
                      fmt::format("`{}` has no member {} in the rules that this file amends.", name, names))
               .at(first.span)
               .also(roster_.name.span, "declared here")
               .with_hint(std::move(hint)));
  }

  Event& event_;
  const syntax::Amendment& written_;
  const syntax::Declaration& roster_;
  MemberFinder members_;
  std::vector<syntax::Slot> fields_;
  std::shared_ptr<RosterEdit> edit_ = std::make_shared<RosterEdit>();
};

/// Each member's cells, by field.
std::map<std::string, std::map<std::string, std::string>> shared_cells(const RosterEdit& edit,
                                                                       const RosterEdit& other) {
  std::map<std::string, std::map<std::string, std::string>> cells;
  for (const RosterEdit::Row& row : edit.rows) {
    for (std::size_t i = 0; i < row.cells.size() && other.members.contains(row.member.key); ++i) {
      const std::string& text = row.cells[i].text;
      cells[row.member.key][edit.fields[i]] = is_dash_or_blank(text) ? "" : folded(plain(text));
    }
  }
  return cells;
}

}  // namespace

void declare_roster(Event& event) {
  auto roster = std::make_shared<syntax::Declaration>(*event.declared);
  auto edit = std::make_shared<RosterEdit>();
  edit->span = roster->name.span;
  read_roster_rows(*edit, *roster, roster->fields, *roster->sheet, roster->sheet->rows);
  roster->members.reserve(edit->rows.size());
  for (const RosterEdit::Row& row : edit->rows) roster->members.push_back(row.member);
  event.declared = std::move(roster);
  event.roster = std::move(edit);
}

bool bind_to_roster(Event& event, const Entry& roster, const Stack& stack, FunctionRef<bool()> is_contested) {
  const syntax::Amendment& written = *event.written;
  if (roster.declaration->keyword != syntax::Keyword::roster) return false;
  if (event.is(syntax::Amendment::Verb::rename)) return false;
  if (!written.keys && !written.rows) {
    if (event.path.empty() || written.field || written.clause) return false;
    const auto part = part_of(*roster.declaration, {event.path[0]});
    const bool is_member =
        event.path.size() > 1 || event.is(syntax::Amendment::Verb::add) ||
        (part.field == nullptr && MemberFinder(*roster.declaration).find(event.path[0]) != nullptr);
    if (!is_member) return false;
  }
  RosterBinder(event, roster, stack).run(is_contested);
  return true;
}

void fold_members(const RosterEdit& edit, syntax::Declaration& roster) {
  std::unordered_set<std::string> present;
  std::erase_if(roster.members, [&](const syntax::Name& member) {
    return edit.members.contains(member.first_key()) && present.insert(member.first_key()).second &&
           edit.verb == Editing::remove;
  });
  for (const RosterEdit::Row& row : edit.rows) {
    if (edit.verb == Editing::add && !present.contains(row.member.key)) roster.members.push_back(row.member);
  }
}

std::optional<std::string> contested_part(const Event& a, const Event& b) {
  if (!a.edits_roster()) return contested_part(b, a);
  if (!b.edits_roster()) {
    const std::vector<std::string>& fields = a.roster->fields;
    const bool resets_field = b.aspect == Event::Aspect::whole && b.path.size() == 1 && a.layer != b.layer &&
                              !b.is(syntax::Amendment::Verb::add) && a.roster->verb == Editing::change &&
                              std::find(fields.begin(), fields.end(), b.path[0]) != fields.end();
    return resets_field ? std::optional(b.written->target.back().text) : std::nullopt;
  }
  if (a.roster->verb == Editing::change && b.roster->verb == Editing::change) return std::nullopt;
  if (a.roster->rows.size() > b.roster->rows.size()) return contested_part(b, a);
  for (const RosterEdit::Row& row : a.roster->rows) {
    if (b.roster->members.contains(row.member.key)) return row.member.text;
  }
  return std::nullopt;
}

bool are_alike(const RosterEdit& a, const RosterEdit& b) {
  return a.verb == b.verb && shared_cells(a, b) == shared_cells(b, a);
}

bool settles_members(const RosterEdit& edit, const RosterEdit& a, const RosterEdit& b) {
  return edit.verb != Editing::change &&
         std::all_of(a.members.begin(), a.members.end(), [&](const std::string& member) {
           return !b.members.contains(member) || edit.members.contains(member);
         });
}

}  // namespace adjutant
