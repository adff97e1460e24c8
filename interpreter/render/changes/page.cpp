// The one walk of a comparison, for every format.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "render/changes/teller.hpp"
#include "render/sheet/chapters.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {
namespace {

/// Past this, a report stops at its summary and its corrections.
constexpr std::size_t most_lines = 150;
/// With no more changes than this beside its corrections, it still shows them: they are what it is about.
constexpr std::size_t most_others_shown = 6;

/// What there is to tell of one chapter.
struct News {
  std::string title;
  Changes corrections;
  Changes others;
  std::vector<const RulingChange*> rulings;
};

class Walk {
public:
  Walk(const Comparison& comparison, const Telling& telling) : teller_(comparison, telling) {
    for (const Version* version : {&comparison.after, &comparison.before}) {
      for (const Chapter& chapter : chapters_of(*version->game)) add_chapter(chapter);
    }
    for (const ClauseChange& change : comparison.clauses) {
      News& news = news_of(change.declaration, change.is_type);
      const Import import = teller_.imports.at(&change);
      if (is_wanted(news.title, change.id))
        (import >= Import::example      ? tests_
         : import == Import::correction ? news.corrections
                                        : news.others)
            .push_back(&change);
    }
    for (const RulingChange& ruling : comparison.rulings.rulings) {
      News& news = news_of(ruling.name, false);
      if (is_wanted(news.title, ruling.name))
        (ruling.verdict == RulingChange::Verdict::differs ? news.rulings : unmoved_).push_back(&ruling);
    }
  }

  Page page(bool is_short) const {
    Page page;
    const bool is_whole = teller_.telling.only.empty();
    if (teller_.telling.reader == Telling::Reader::author) tell_versions(page);
    if (teller_.comparison.clauses.empty() &&
        std::all_of(news_.begin(), news_.end(), [](const News& news) { return news.rulings.empty(); }) &&
        is_whole) {
      page.gap();
      page.paragraph(Text("No difference.", Tone::good) +
                     " They have the same clauses, and so give the same rulings.");
      page.add(teller_.comparison.findings);
      return page;
    }
    if (is_whole) tell_summary(page, teller_);
    page.add(by_chapter(teller_.is_revision ? "Corrections" : "Differences", &News::corrections, is_short));
    if (shows_others(is_short)) page.add(by_chapter("Other changes", &News::others, is_short));
    for (const News& news : news_) page.add(chapter(news, is_short));
    page.add(verdicts(is_short));
    page.add(tests(is_short));
    if (is_short && teller_.telling.reader == Telling::Reader::author) {
      page.gap();
      page.paragraph(prose("To see more, add `--full`, or `--only NAME` with a chapter, a rule or a ruling.",
                           Tone::faint));
    }
    return page;
  }

  void refuse_if_nothing_is_wanted() const {
    if (teller_.telling.only.empty() || has_found_) return;
    const std::string& only = teller_.telling.only;
    const Hint hint = suggestion(only, names_);
    refuse(Code::name, {},
           fmt::format("No chapter, rule or ruling called `{}` is touched by these changes.", only),
           hint.empty() ? "Leave out `--only` to see what is." : hint);
  }

private:
  void add_chapter(const Chapter& chapter) {
    auto news = std::find_if(news_.begin(), news_.end(),
                             [&](const News& known) { return known.title == chapter.title; });
    if (news == news_.end()) news = news_.insert(news, {chapter.title});
    for (const Entry* entry : chapter.entries)
      homes_.emplace(anchor_of(*entry), static_cast<std::size_t>(news - news_.begin()));
  }

  News& news_of(const std::string& name, bool is_type) {
    if (news_.empty()) news_.emplace_back();
    const auto home = homes_.find(anchor_of(name, is_type, false));
    return news_[home != homes_.end() ? home->second : 0];
  }

  bool is_wanted(const std::string& chapter, const std::string& id) {
    if (teller_.telling.only.empty()) return true;
    const auto loosely = [](const std::string& name) {
      return spaced(replace_all(folded(name), "-", " ")) + ".";
    };
    const std::string only = loosely(teller_.telling.only);
    names_.insert(names_.end(), {chapter, id});
    const bool is_it = loosely(chapter) == only || loosely(id).starts_with(only);
    has_found_ = has_found_ || is_it;
    return is_it;
  }

  void tell_versions(Page& page) const {
    const std::vector<Text> lines = masthead_of(teller_.comparison).legend;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Paths& paths = (i == 0 ? teller_.comparison.before : teller_.comparison.after).paths;
      page.paragraph(Text(lines[i]).then(Text(fmt::format("{}", fmt::join(paths, " + ")), Tone::faint)));
    }
  }

  void tell_each(Page& page, const Changes& changes, bool is_short) const {
    for (auto first = changes.begin(); first != changes.end();) {
      const auto end = std::find_if(first, changes.end(), [&](const ClauseChange* change) {
        return change->declaration != (*first)->declaration || change->is_type != (*first)->is_type;
      });
      tell_changes(page, teller_, {first, end}, is_short);
      first = end;
    }
  }

  /// A game in one file has no chapters to name.
  std::string title_of(const News& news) const {
    return news.title == "General" && news_.size() <= 2 ? "" : news.title;
  }

  bool shows_others(bool is_short) const {
    std::size_t count = 0;
    for (const News& news : news_) count += news.others.size();
    return is_short && count <= most_others_shown;
  }

  Section by_chapter(const Text& title, Changes News::*changes, bool is_short) const {
    Section section{.title = title};
    for (const News& news : news_) {
      Section part{.title = title_of(news)};
      tell_each(part.title.empty() ? section.content : part.content, news.*changes, is_short);
      section.content.add(std::move(part));
    }
    return section;
  }

  /// A player who has seen the marked chart needs no situation to show that it differs.
  bool is_told_by_its_card(const RulingChange& ruling) const {
    const auto is_own = [&](const std::string& id) { return lies_in(id, ruling.name); };
    const bool has_odds =
        ruling.odds || ruling.odds_at_witness || ruling.before.has_odds || ruling.after.has_odds;
    return teller_.is_in_words() && !teller_.telling.is_full && teller_.telling.only.empty() &&
           !teller_.leads(ruling) && !has_odds && !ruling.all_causes.empty() &&
           std::all_of(ruling.all_causes.begin(), ruling.all_causes.end(), is_own);
  }

  Section chapter(const News& news, bool is_short) const {
    const Changes others = shows_others(is_short) ? Changes() : news.others;
    const std::size_t count = news.rulings.size();
    const std::string rulings =
        count == 0 ? "" : counted(count, "ruling") + (count == 1 ? " differs" : " differ");
    const std::string title = title_of(news);
    Section section{.title = !title.empty()   ? title
                             : others.empty() ? "Rulings"
                                              : "Other changes, and the rulings",
                    .summary = Text(tally(teller_, others)).then(rulings, "; "),
                    .is_folded = is_short};
    tell_each(section.content, others, false);
    const RulingChange* above = nullptr;
    std::vector<std::string> plain;
    for (const RulingChange* ruling : news.rulings) {
      if (is_told_by_its_card(*ruling)) {
        plain.push_back(ruling->name);
      } else {
        section.content.add(ruling_card(teller_, *ruling, std::exchange(above, ruling)));
      }
    }
    if (!plain.empty())
      section.content.paragraph("Moved only by the changes marked on them: " + teller_.names(plain) + ".");
    return section;
  }

  /// The summary has already told of those that were not proved.
  Section verdicts(bool is_short) const {
    std::vector<const RulingChange*> rulings = unmoved_;
    if (teller_.telling.only.empty()) {
      std::erase_if(rulings, [](const RulingChange* ruling) {
        return ruling->verdict != RulingChange::Verdict::same || ruling->both_unknown ||
               !ruling->differs_with.empty();
      });
    }
    Section section{.title = "Not moved",
                    .summary = rulings.empty() ? "" : counted(rulings.size(), "ruling"),
                    .is_folded = is_short};
    tell_other_verdicts(section.content, teller_, rulings, true);
    return section;
  }

  /// They are the author's tests, and not rules, so they are only named unless they are asked for.
  Section tests(bool is_short) const {
    Section section{.title = "Examples and claims", .is_folded = is_short};
    std::size_t broken = 0;
    for (const Diagnostic& example : teller_.comparison.rulings.broken_examples) {
      if (!teller_.telling.only.empty() && folded(example.name) != folded(teller_.telling.only)) continue;
      section.content.paragraph(teller_.is_in_words() ? "No longer true: " + teller_.name(example.name) + "."
                                                      : prose(example.message));
      ++broken;
    }
    std::map<ClauseChange::Sort, std::vector<std::string>> names;
    for (const ClauseChange* change : tests_) {
      const bool is_asked_for =
          !teller_.is_in_words() &&
          (teller_.telling.is_full || folded(change->id) == folded(teller_.telling.only));
      if (is_asked_for) tell_changes(section.content, teller_, {change}, false);
      if (!is_asked_for) names[change->sort].push_back(change->id);
    }
    for (const auto& [sort, ids] : names) {
      section.summary.then(fmt::format("{} {}", ids.size(), to_text(sort)), ", ");
      section.content.paragraph(Text(fmt::format("Those {}: ", to_text(sort)), Tone::strong) +
                                teller_.names(ids) + ".");
    }
    section.summary.then(broken > 0 ? fmt::format("{} no longer true", broken) : "", ", ");
    return section;
  }

  Teller teller_;
  std::vector<News> news_;
  std::map<std::string, std::size_t> homes_;
  Changes tests_;
  std::vector<const RulingChange*> unmoved_;
  /// All that `only` could have named.
  std::vector<std::string> names_;
  bool has_found_ = false;
};

}  // namespace

Page changes_page(const Comparison& comparison, const Telling& telling) {
  const Walk walk(comparison, telling);
  walk.refuse_if_nothing_is_wanted();
  Page whole = walk.page(false);
  if (telling.is_full || !telling.only.empty() || telling.reader == Telling::Reader::club) return whole;
  const std::string text = as_text(whole);
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')) > most_lines ? walk.page(true)
                                                                                           : whole;
}

}  // namespace adjutant::report
