// Layers are applied from the bottom up, but each amendment is checked against only what its own layer
// sees, so the order of layers side by side never matters.

#include "analysis/layers/rulebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "analysis/layers/renames.hpp"
#include "analysis/layers/roster_events.hpp"
#include "analysis/layers/timeline.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Amendment;
using syntax::Declaration;
using syntax::Keyword;
using Verb = Amendment::Verb;

Event event_of(const Amendment& amendment, std::size_t layer) {
  Event event{.layer = layer, .span = amendment.span, .written = &amendment};
  for (std::size_t i = 1; i < amendment.target.size(); ++i) event.path.push_back(amendment.target[i].key);
  if (amendment.verb == Verb::change) event.aspect = Event::Aspect::amount;
  if (amendment.verb == Verb::change_condition) event.aspect = Event::Aspect::condition;
  if (amendment.verb == Verb::change_cite) event.aspect = Event::Aspect::cite;
  if (amendment.verb == Verb::change_description) event.aspect = Event::Aspect::description;
  if (amendment.verb == Verb::rename) event.aspect = Event::Aspect::name;
  if (amendment.keys || amendment.rows) event.aspect = Event::Aspect::keys;
  return event;
}

/// The name that would be missing without it.
const std::string& key_brought_by(const Amendment& amendment) {
  return amendment.verb == Verb::rename ? amendment.new_name.key : amendment.target.back().key;
}

class Applier {
public:
  Applier(Rulebook& book, const Amendments& left_out)
      : book_(book), stack_(*book.stack), left_out_(left_out.begin(), left_out.end()) {}

  void apply(std::size_t layer) {
    layer_ = layer;
    std::vector<const Amendment*> amendments;
    for (const syntax::File* file : own_files(layer)) {
      book_.errors.insert(book_.errors.end(), file->errors.begin(), file->errors.end());
      for (const Declaration& declaration : file->declarations) {
        const Cause error = attempt(declaration.name.text, [&] { declare(declaration, layer); });
        if (error) fail(declaration.name.key, error, declaration.is_type());
      }
      for (const syntax::Questions& line : file->questions)
        book_.questions.insert(book_.questions.end(), line.names.begin(), line.names.end());
      for (const syntax::Wreck& wreck : file->wrecks) take_in(wreck, layer);
      for (const Amendment& amendment : file->amendments) {
        if (!left_out_.contains(&amendment)) amendments.push_back(&amendment);
      }
    }
    added_members_.clear();
    for (const Amendment* amendment : renames_first(neighbours_first(std::move(amendments)))) {
      const Cause error = attempt(amendment->target.front().text, [&] { amend(*amendment, layer); });
      if (error) fail(*amendment, layer, error);
    }
  }

  void finish() {
    for (Named& named : names_) {
      Folded folded = named.timeline.at_the_top();
      if (!folded.entry.declaration) continue;
      Entry& entry = folded.entry;
      entry.in_library = named.in_library;
      const std::size_t error_count = book_.errors.size();
      named.timeline.report_conflicts(book_.errors);
      for (const syntax::Name& name : entry.declaration->name.all()) {
        const auto failure = failures_.find(key_of(name.key, entry.declaration->is_type(), named.in_library));
        if (failure != failures_.end()) entry.failure = failure->second;
      }
      if (book_.errors.size() > error_count)
        entry.failure = std::make_shared<const Diagnostic>(book_.errors.back());
      if (entry.failure) note_failure(entry);
      (folded.exists || entry.failure ? book_.entries : book_.removed).push_back(std::move(entry));
    }
    if (book_.has_renames) report_shared_names(book_);
  }

private:
  struct Named {
    Timeline timeline;
    bool in_library;
    std::string name;
  };

  std::vector<const syntax::File*> own_files(std::size_t layer) {
    std::vector<const syntax::File*> files = stack_.layers[layer].files;
    std::erase_if(files, [&](const syntax::File* file) { return !applied_.emplace(file, layer).second; });
    return files;
  }

  template <class Work>
  Cause attempt(const std::string& name, const Work& work) {
    try {
      work();
      return nullptr;
    } catch (const Refusal& refusal) {
      collect(book_.errors, refusal, name);
      return std::make_shared<const Diagnostic>(book_.errors.back());
    }
  }

  /// Leaves the meaning of a name open: of the value and the type alike, unless it is known which.
  void fail(const std::string& name, const Cause& error, std::optional<bool> is_type = std::nullopt) {
    for (const bool as_type : {false, true}) {
      if (is_type.value_or(as_type) == as_type) failures_.emplace(key_of(name, as_type, false), error);
    }
  }

  /// An amendment whose target is misspelt was most likely meant for the nearest name.
  void fail_nearest(const syntax::Name& name, const Cause& error) {
    const bool is_known = find(name, false) != nullptr || find(name, true) != nullptr;
    fail(is_known ? name.key : folded(nearest(name.text, own_names())), error);
    if (!is_known) fail(name.key, error);
  }

  void fail(const Amendment& amendment, std::size_t layer, const Cause& error) {
    const syntax::Name& name = amendment.target.front();
    const Event event = event_of(amendment, layer);
    if (Timeline* timeline = timeline_for(event)) {
      fail(name.key, error, timeline == find(name, true));
    } else {
      fail_nearest(name, error);
    }
    unsettled_.emplace(name.key, event);
    if (amendment.verb == Verb::add || amendment.verb == Verb::rename || amendment.declaration)
      book_.excuses.emplace(key_brought_by(amendment), error);
    if (amendment.target_keyword == Keyword::assume && !book_.doubt) book_.doubt = error;
  }

  void take_in(const syntax::Wreck& wreck, std::size_t layer) {
    for (const Declaration& stub : wreck.declared) {
      if (find(stub.name, stub.is_type()) == nullptr) declare(stub, layer);
      fail(stub.name.key, wreck.error, stub.is_type());
      unsettled_.emplace(stub.name.key, Event{.layer = layer, .span = stub.span});
    }
    for (const syntax::Name& name : wreck.amended) {
      fail_nearest(name, wreck.error);
      unsettled_.emplace(name.key, Event{.layer = layer, .span = name.span});
    }
    for (const std::string& part : wreck.parts) book_.excuses.emplace(part, wreck.error);
    if (wreck.may_hide_rules && !book_.lost) book_.lost = wreck.error;
    if ((wreck.may_assume || wreck.may_hide_rules) && !book_.doubt) book_.doubt = wreck.error;
  }

  /// Whether it builds on something that went wrong, so that any error of its own would only follow from
  /// that.
  bool builds_on_failure(Event event) const {
    if (event.aspect == Event::Aspect::name && !event.path.empty()) event.aspect = Event::Aspect::description;
    const auto found = unsettled_.equal_range(event.written->target.front().key);
    return std::any_of(found.first, found.second, [&](const auto& failed) {
      const Event& other = failed.second;
      return other.layer != event.layer && stack_.sees(event.span, other.span) && overlap(other, event);
    });
  }

  void note_failure(Entry& entry) {
    entry.table_edits.clear();
    for (const Revision& revision : entry.history) {
      if (revision.amendment != nullptr)
        book_.excuses.emplace(key_brought_by(*revision.amendment), entry.failure);
    }
  }

  std::vector<std::string> own_names() const {
    std::vector<std::string> names;
    for (const Named& named : names_) {
      if (!named.in_library) names.push_back(named.name);
    }
    return names;
  }

  static std::string key_of(const std::string& name, bool is_type, bool in_library) {
    return std::string(in_library ? "library " : "").append(is_type ? "type " : "").append(name);
  }

  Timeline* find(const syntax::Name& name, bool is_type, bool in_library = false) {
    const std::string key = key_of(name.key, is_type, in_library);
    for (auto [other, end] = other_names_.equal_range(key); other != end; ++other) {
      const Folded& now = other->second->beneath(layer_);
      if (now.exists ? now.entry.declaration->name.answers_to(name.key)
                     : other->second->declared_in(layer_) != nullptr)
        return other->second;
    }
    const auto found = places_.find(key);
    return found == places_.end() ? nullptr : &found->second->timeline;
  }

  void declare(const Declaration& declaration, std::size_t layer) {
    if (declaration.keyword == Keyword::accept) {
      book_.accepts.push_back(&declaration);
      return;
    }
    const bool in_library = stack_.layers[layer].is_library;
    if (Timeline* holder =
            other_names_.empty() ? nullptr : find(declaration.name, declaration.is_type(), in_library)) {
      const Folded& old = holder->beneath(layer);
      if (old.exists && old.entry.declaration->name.names)
        refuse_again(declaration, *old.entry.declaration,
                     "A renamed thing keeps every name that it has had. Choose another name, or amend it.");
    }
    Named*& named = places_[key_of(declaration.name.key, declaration.is_type(), in_library)];
    if (named == nullptr) {
      named = &names_.emplace_back(Named{Timeline(stack_), in_library, declaration.name.text});
    } else if (const Event* own = named->timeline.declared_in(layer)) {
      refuse_again(declaration, *own->declared,
                   "Rename one of them. Letter case makes no difference to a name.");
    } else if (const Folded& old = named->timeline.beneath(layer); old.exists) {
      const bool is_one_value = declaration.value && old.entry.declaration->value;
      refuse_again(declaration, *old.entry.declaration,
                   fmt::format("To alter it, {}put `replace` before this declaration.",
                               is_one_value ? fmt::format("write `change {} to {}`, or ",
                                                          declaration.name.text, to_text(*declaration.value))
                                            : ""));
    }
    Event event{.layer = layer, .span = declaration.name.span, .declared = {book_.stack, &declaration}};
    try {
      if (declaration.sheet && !declaration.is_broken) declare_roster(event);
    } catch (const Refusal&) {
      // It keeps its name, so that what reads it is not blamed too.
      named->timeline.add(std::move(event));
      throw;
    }
    named->timeline.add(std::move(event));
  }

  [[noreturn]] static void refuse_again(const Declaration& again, const Declaration& first,
                                        std::string hint) {
    refuse(Diagnostic(Code::name, again.name.key == first.name.key
                                      ? fmt::format("`{}` is declared already.", first.name.text)
                                      : fmt::format("`{}` is declared already, and is now called `{}`.",
                                                    again.name.text, first.name.text))
               .at(again.name.span, "declared again here")
               .also(first.name.span, "first declared here")
               .with_hint(std::move(hint)));
  }

  /// A member may go beside one that its own layer adds further down.
  static std::vector<const Amendment*> neighbours_first(std::vector<const Amendment*> amendments) {
    std::unordered_map<std::string, const Amendment*> adding;
    const auto id = [](const Amendment& amendment, const syntax::Name& member) {
      return amendment.target.front().key + '.' + member.key;
    };
    for (const Amendment* amendment : amendments) {
      if (amendment->verb == Verb::add && !amendment->rows)
        adding.emplace(id(*amendment, amendment->target.back()), amendment);
    }
    std::unordered_map<const Amendment*, std::size_t> waits;
    for (const Amendment* amendment : amendments) {
      std::size_t& count = waits[amendment];
      for (const Amendment* at = amendment; count < std::min(adding.size(), limits::amendments); ++count) {
        const auto neighbour = adding.find(id(*at, at->beside));
        if (neighbour == adding.end()) break;
        at = neighbour->second;
      }
    }
    std::stable_sort(amendments.begin(), amendments.end(),
                     [&](auto* a, auto* b) { return waits[a] < waits[b]; });
    return amendments;
  }

  /// So a layer may use its own new names, in any line.
  static std::vector<const Amendment*> renames_first(std::vector<const Amendment*> amendments) {
    const auto turn = [](const Amendment* one) {
      return one->verb == Verb::rename ? one->target.size() : SIZE_MAX;
    };
    std::stable_sort(amendments.begin(), amendments.end(),
                     [&](auto* a, auto* b) { return turn(a) < turn(b); });
    return amendments;
  }

  /// A path that fits both a value and a type means the value.
  Timeline* timeline_for(const Event& event) {
    const Amendment& amendment = *event.written;
    const auto live = [&](bool is_type) -> Timeline* {
      Timeline* timeline = find(amendment.target.front(), is_type);
      const bool stands =
          timeline != nullptr && (timeline->beneath(event.layer).exists || timeline->is_contested(event));
      return stands ? timeline : nullptr;
    };
    if (amendment.target_keyword) return live(*amendment.target_keyword <= Keyword::record);
    Timeline* value = live(false);
    Timeline* type = live(true);
    if (value == nullptr || type == nullptr) return value != nullptr ? value : type;
    const Declaration& declaration = *value->beneath(event.layer).entry.declaration;
    const bool is_roster = type->beneath(event.layer).entry.declaration->keyword == Keyword::roster;
    if (is_roster && (amendment.keys || amendment.rows) && !declaration.table) return type;
    const bool adds_clause = amendment.verb == Verb::add && amendment.clause && declaration.is_block();
    return event.path.empty() || adds_clause || part_of(declaration, event.path) ? value : type;
  }

  void amend(const Amendment& amendment, std::size_t layer) {
    Event event = event_of(amendment, layer);
    if (book_.lost || builds_on_failure(event)) return excuse(amendment);
    if (amendment.verb == Verb::rename && stack_.layers[layer].amends.empty())
      return recall_name(std::move(event));
    Timeline* timeline = timeline_for(event);
    if (timeline == nullptr && book_.excuse_for(amendment.target.front().key)) return;
    if (timeline == nullptr) refuse_missing(amendment, layer);
    const Entry& entry = timeline->beneath(layer).entry;
    const Declaration& amended = *entry.declaration;
    const bool is_unread = (amendment.sheet && !amendment.sheet->file) ||
                           (amended.keyword == Keyword::roster && entry.roster_edits.empty());
    if (is_unread) return excuse(amendment);
    if (amendment.verb == Verb::rename) spell_member(event.path, amended);
    if (book_.has_renames) event.path = in_first_keys(amended, std::move(event.path));
    if (bind_to_roster(event, entry, stack_, [&] { return timeline->is_contested(event); }))
      return timeline->add(std::move(event));
    const bool adds_member = amendment.verb == Verb::add && amended.keyword == Keyword::kind;
    if (adds_member && added_members_.contains(amended.name.key + '.' + amendment.beside.key) &&
        event.path.size() == 1 && !part_of(amended, event.path)) {
      event.bound = {book_.stack, &amendment};
    } else {
      bind(
          event, amended, timeline->is_contested(event),
          [&](const syntax::Name& name) {
            Timeline* record = find(name, true);
            return record != nullptr ? record->beneath(layer).entry.declaration.get() : nullptr;
          },
          book_.synonyms);
      if (event.declared && event.declared->sheet && !event.declared->is_broken) declare_roster(event);
    }
    if (adds_member) added_members_.insert(amended.name.key + '.' + amendment.target.back().key);
    if (amendment.verb == Verb::rename) return add_rename(*timeline, amended.is_type(), std::move(event));
    timeline->add(std::move(event));
  }

  void add_rename(Timeline& timeline, bool is_type, Event event) {
    const Amendment& rename = *event.written;
    const syntax::Name& name = event.gives_former_name ? rename.target.back() : rename.new_name;
    if (event.path.empty()) {
      if (Timeline* holder = find(name, is_type); holder != nullptr && holder != &timeline) {
        if (const Event* own = holder->declared_in(layer_)) refuse_taken(event, own->declared->name);
        if (const Folded& old = holder->beneath(layer_); old.exists)
          refuse_taken(event, old.entry.declaration->name);
      }
      other_names_.emplace(key_of(name.key, is_type, false), &timeline);
    }
    timeline.add(std::move(event));
    book_.has_renames = true;
    book_.synonyms.join(rename.target.back().key, rename.new_name.key);
  }

  /// A `rename` in a file that amends nothing.
  void recall_name(Event event) {
    const Amendment& rename = *event.written;
    const syntax::Name& whole = event.path.empty() ? rename.new_name : rename.target.front();
    for (const bool is_type : {false, true}) {
      if (rename.target_keyword && is_type != (*rename.target_keyword <= Keyword::record)) continue;
      Timeline* timeline = find(whole, is_type);
      if (timeline == nullptr || timeline->declared_in(layer_) == nullptr) continue;
      const auto declaration = timeline->at_the_top().entry.declaration;
      if (declaration->is_broken) return;
      if (bind_former_name(event, *declaration)) return add_rename(*timeline, is_type, std::move(event));
    }
    if (!book_.excuse_for(whole.key)) refuse_former_name(rename);
  }

  /// What an amendment that is passed over brings in is missing for the same cause.
  void excuse(const Amendment& amendment) {
    for (const bool is_type : {false, true}) {
      const auto failure = failures_.find(key_of(amendment.target.front().key, is_type, false));
      if (failure != failures_.end()) book_.excuses.emplace(key_brought_by(amendment), failure->second);
    }
  }

  /// For a clause, field or member that is named without what holds it.
  std::string full_id_hint(const syntax::Name& name, std::size_t layer) {
    std::vector<std::string> ids;
    for (Named& named : names_) {
      const Folded& old = named.timeline.beneath(layer);
      const std::string id =
          old.exists && !named.in_library ? id_of_part(*old.entry.declaration, name.key) : "";
      if (!id.empty()) ids.push_back(fmt::format("`{}`", id));
    }
    return ids.empty() ? "" : fmt::format("Write its full id: {}.", listed(ids, "or"));
  }

  [[noreturn]] void refuse_missing(const Amendment& amendment, std::size_t layer) {
    const syntax::Name& name = amendment.target.front();
    const Layer& own = stack_.layers[layer];
    Diagnostic error =
        Diagnostic(Code::name, fmt::format("There is no `{}` in the rules that this file amends.", name.text))
            .at(name.span);
    Hint hint = full_id_hint(name, layer);
    if (hint.empty()) hint = suggestion(name.text, own_names());
    if (amendment.verb == Verb::rename && hint.empty())
      hint = "The name that it has now comes first, and the new one after `to`.";
    for (const bool is_type : {true, false}) {
      if (find(name, is_type, true) != nullptr)
        hint = "It belongs to the standard library. Declare your own, which hides it.";
      Timeline* timeline = find(name, is_type);
      if (timeline == nullptr) continue;
      const Folded& old = timeline->beneath(layer);
      if (old.exists) {
        hint = fmt::format("`{}` is {}.", name.text, is_type ? "a kind or record" : "not a kind or record");
      } else if (const Event* declared = timeline->declared_in(layer)) {
        error.other_places.emplace_back(declared->span, "this same layer declares it");
        hint = amendment.guard
                   ? "An `if` group amends only what lies beneath its file. Move it to a variant, or "
                     "put its condition into the rule itself."
                   : "A layer amends only what lies beneath it. Edit the declaration itself.";
      } else if (old.entry.declaration) {
        error.other_places.emplace_back(old.entry.history.back().span, "it was removed here");
        hint = {};
      } else {
        hint = "Another layer declares it. Name that one after `amends` in this file's opening line.";
      }
    }
    if (!own.header() && error.other_places.empty())
      hint = R"(This file amends nothing. Open it with `variant "Title" amends "base.rules"`.)";
    refuse(std::move(error).with_hint(std::move(hint)));
  }

  Rulebook& book_;
  const Stack& stack_;
  std::unordered_set<const Amendment*> left_out_;
  std::deque<Named> names_;
  std::unordered_map<std::string, Named*> places_;
  /// The names that renames have given to whole declarations, in any layer.
  std::unordered_multimap<std::string, Timeline*> other_names_;
  /// The one being applied.
  std::size_t layer_ = 0;
  std::unordered_map<const syntax::File*, std::size_t> applied_;
  std::unordered_set<std::string> added_members_;
  /// By the same keys as `places_`.
  std::unordered_map<std::string, Cause> failures_;
  /// What was meant to happen and did not, by folded name.
  std::unordered_multimap<std::string, Event> unsettled_;
};

}  // namespace

Cause Rulebook::excuse_for(const std::string& key) const {
  const auto found = excuses.find(key);
  return found != excuses.end() ? found->second : lost;
}

const Revision& Entry::last_set(std::string_view id) const {
  for (auto revision = history.rbegin(); revision != history.rend(); ++revision) {
    const Amendment* amendment = revision->amendment;
    if (amendment != nullptr && (is_of_words(*amendment) || amendment->keys || amendment->rows)) continue;
    const std::string& set = revision->id;
    if (id.starts_with(set) && (id.size() == set.size() || id[set.size()] == '.')) return *revision;
  }
  return history.front();
}

Rulebook apply_layers(std::shared_ptr<const Stack> stack, const std::vector<std::size_t>& tops,
                      const Amendments& left_out) {
  Rulebook book{.stack = std::move(stack)};
  book.errors = book.stack->errors;
  if (!book.errors.empty()) book.doubt = book.lost = std::make_shared<const Diagnostic>(book.errors.front());
  const auto& layers = book.stack->layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const std::size_t file = book.stack->homes.at(layers[layer].files.front()->source.get()).file;
    const auto is_above = [&](std::size_t top) { return top != layer && layers[top].sees[file]; };
    const bool is_beneath = std::any_of(tops.begin(), tops.end(), is_above);
    if (!is_beneath && std::find(tops.begin(), tops.end(), layer) == tops.end()) continue;
    book.layers.push_back(layer);
    if (!is_beneath) book.tops.push_back(layer);
  }
  Applier applier(book, left_out);
  try {
    for (const std::size_t layer : book.layers) applier.apply(layer);
    applier.finish();
  } catch (Refusal& too_many) {
    book.errors = std::move(too_many.diagnostics);
    book.doubt = book.lost = std::make_shared<const Diagnostic>(book.errors.back());
  }
  return book;
}

}  // namespace adjutant
