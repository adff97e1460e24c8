// Acts are drawn from the view, as a page would send them, so that its addresses are tested too.

#include <random>
#include <set>

#include "base/source/text.hpp"
#include "clicker.hpp"
#include "engines/compare/clause_diff.hpp"
#include "support/bundled.hpp"
#include "support/matchers.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

struct Trial {
  Sent act;
  Sent undo;
  /// Of the one thing that may differ. A new clause has only the start of its own.
  std::string id;
};

bool is_struck(const Sent& part) {
  return part.contains("marks") && part["marks"].back()["sort"] == "removed";
}

class TrialMaker {
public:
  TrialMaker(const Sent& view, std::mt19937_64& random) : view_(view), random_(random) {
    for (const Sent& chapter : view["chapters"]) {
      for (const Sent& rule : chapter["rules"]) {
        if (is_struck(rule["head"])) continue;
        add_row(rule, rule["head"]);
        for (const Sent& row : rule["rows"]) add_row(rule, row);
        if (rule.contains("chart")) add_chart(rule);
      }
    }
  }

  /// By sort of act.
  std::map<std::string, std::vector<Trial>> trials;

private:
  const Sent& any_of(const Sent& items) { return items[random_() % items.size()]; }

  std::string value_for(const Sent& type_key) {
    const Sent& type = view_["types"][type_key.get<std::string>()];
    if (type.contains("choices")) return any_of(type["choices"])["value"];
    if (type.contains("items")) return any_of(type["items"])["value"];
    return type["is_number"] == true ? std::to_string(2 + random_() % 3) : "?";
  }

  Sent term() {
    const Sent& subject = any_of(view_["subjects"]);
    const Sent& test = any_of(view_["types"][subject["type"].get<std::string>()]["tests"]);
    return {{"subject", subject["id"]}, {"test", test["id"]}, {"value", value_for(subject["type"])}};
  }

  void add(const std::string& sort, const Sent& address, const Sent& act, const Sent& undo,
           const std::string& id) {
    Trial& trial = trials[sort].emplace_back(Trial{address, address, folded(id)});
    trial.act.update(act);
    trial.undo.update(undo);
  }

  void add_row(const Sent& rule, const Sent& row) {
    if (is_struck(row) || rule.contains("chart")) return;
    const std::string name = rule["name"];
    const std::string id =
        row["id"].get<std::string>().empty() ? name : name + '.' + row["id"].get<std::string>();
    const Sent address{{"rule", name}, {"clause", row["id"]}};
    const Sent restore{{"verb", "restore"}};
    if (row.contains("typed")) {
      const bool types_it_back = !row["typed"].get<std::string>().empty() && random_() % 2 == 0;
      add("amount", address, {{"verb", "set"}, {"value", value_for(rule["type"])}},
          types_it_back ? Sent{{"verb", "set"}, {"value", row["typed"]}} : restore, id);
    }
    if (row.contains("is_clause")) add("strike", address, {{"verb", "strike"}}, restore, id);
    if (view_["subjects"].empty()) return;
    if (row.contains("terms")) {
      Sent terms = row["terms"];
      terms.push_back(term());
      add("condition", address, {{"verb", "condition"}, {"terms", terms}, {"is_any", row["is_any"]}},
          {{"verb", "condition"}, {"terms", row["terms"]}, {"is_any", row["is_any"]}}, id);
    }
    if (row["id"].get<std::string>().empty() && rule["is_open"] == true) {
      add("clause", address,
          {{"verb", "add-clause"},
           {"words", "Ours"},
           {"value", value_for(rule["type"])},
           {"terms", Sent::array({term()})}},
          {{"verb", "strike"}, {"clause", "ours"}}, name + ".ours");
    }
  }

  void add_chart(const Sent& rule) {
    const Sent& chart = rule["chart"];
    const Sent& row = any_of(chart["rows"]);
    const Sent& column = any_of(chart["columns"]);
    if (is_struck(row) || !column.contains("type")) return;
    Sent address{{"rule", rule["name"]}, {"is_type", rule["is_type"]}, {"row", row["id"]}};
    const std::string id =
        rule["name"].get<std::string>() + (rule["is_type"] == true ? '.' + row["id"].get<std::string>() : "");
    add("row", address, {{"verb", "strike"}}, {{"verb", "restore"}}, id);
    address["column"] = column["id"];
    add("cell", address, {{"verb", "set"}, {"value", value_for(column["type"])}}, {{"verb", "restore"}}, id);
  }

  const Sent& view_;
  std::mt19937_64& random_;
};

struct Tally {
  std::size_t tried = 0;
  std::size_t refused = 0;
};

bool has_overlap(const Table& table) {
  const auto is_wild = [](const KeyCell& key) { return !key.is_else && key.admits.is_all(); };
  for (const Axis* axis : {&table.rows, &table.columns}) {
    for (const Line& a : axis->lines) {
      for (const Line& b : axis->lines) {
        const auto meet = [](const KeyCell& one, const KeyCell& other) {
          return !(one.admits & other.admits).empty();
        };
        if (&a != &b && (a.tier == b.tier || std::all_of(a.keys.begin(), a.keys.end(), is_wild)) &&
            std::equal(a.keys.begin(), a.keys.end(), b.keys.begin(), meet))
          return true;
      }
    }
  }
  return false;
}

void require_one_cell(const Table& before, const Table& after, const std::vector<CellChange>& cells) {
  std::set<std::optional<std::size_t>> old_places;
  for (const CellChange& cell : cells) {
    old_places.insert(cell.old_place);
    CHECK(after.cells.at(cell.new_place.value()).origin.span.file->path() == "ours.rules");
  }
  // Where two lines share keys, no amendment can reach one without the other.
  if (!has_overlap(before)) CHECK(old_places.size() == 1);
}

void require_only(const Trial& trial, const Game& before, const Game& after) {
  for (const ClauseChange& change : diff_clauses(before, after)) {
    CAPTURE(change.id, change.before.text, change.after.text);
    CHECK_THAT(folded(change.id) + '.', StartsWith(trial.id + '.'));
    if (trial.act["verb"] == "set" && !change.cells.empty())
      require_one_cell(*before.graph().find(change.id)->table, *after.graph().find(change.id)->table,
                       change.cells);
  }
}

/// Each cell of the user's, where the act's own has been split.
std::vector<Sent> undoings(Clicker& page, const Trial& trial) {
  std::vector<Sent> acts;
  const Sent view = page.view();
  REQUIRE(view["status"] == "ok");
  for (const Sent& chapter : view["chapters"]) {
    for (const Sent& rule : chapter["rules"]) {
      if (!trial.act.contains("column") || rule["name"] != trial.act["rule"] || !rule.contains("chart"))
        continue;
      for (const Sent& row : rule["chart"]["rows"]) {
        for (std::size_t i = 0; i < row["cells"].size(); ++i) {
          const Sent& cell = row["cells"][i];
          if (!cell.contains("marks") || cell["marks"].back()["is_own"] == false) continue;
          acts.emplace_back(trial.undo)
              .update({{"row", row["id"]}, {"column", rule["chart"]["columns"][i]["id"]}});
        }
      }
    }
  }
  return acts.empty() ? std::vector{trial.undo} : acts;
}

void try_acts(Texts texts, const std::string& book, std::uint64_t seed, std::size_t count, Tally& tally) {
  const std::string layer =
      "# Ours.\nvariant \"Ours\" amends \"" + book + "\"\n\nfact by_hand: yes/no  # stays\n";
  texts.emplace_back("ours.rules", layer);
  Clicker page(texts, "ours.rules", true);
  const auto untouched = page.files;
  const GamePtr before = page.game();
  std::mt19937_64 random(seed);
  const Sent view = page.view();
  REQUIRE(view["status"] == "ok");
  const auto trials = TrialMaker(view, random).trials;
  for (std::size_t i = 0; i < count && !trials.empty(); ++i) {
    const std::vector<Trial>& sort =
        std::next(trials.begin(), static_cast<std::ptrdiff_t>((seed + i) % trials.size()))->second;
    const Trial& trial = sort[random() % sort.size()];
    if (trial.act["rule"] == "by_hand") continue;
    const std::string why = page.act(trial.act);
    CAPTURE(book, trial.act.dump(), why, page.files["ours.rules"]);
    ++tally.tried;
    tally.refused += why.empty() ? 0 : 1;
    if (page.files == untouched) continue;
    CHECK(page.files["ours.rules"].starts_with(layer));
    require_only(trial, *before, *page.game());
    // A line that sets several cells may have to be taken out by hand.
    const Rule* rule = before->graph().find(trial.act["rule"].get<std::string>());
    if (trial.act.contains("column") && rule != nullptr && rule->table && has_overlap(*rule->table)) {
      page.files = untouched;
      continue;
    }
    for (const Sent& undo : trial.act.contains("column") ? undoings(page, trial) : std::vector{trial.undo})
      CHECK(page.act(undo).empty());
    CHECK(page.files["ours.rules"] == layer);
    CHECK((page.files == untouched));
    page.files = untouched;
  }
}

}  // namespace

TEST_CASE("on the bundled games, an act changes just its thing and can be undone") {
  Tally tally;
  const std::vector<std::string> books = bundled_layers();
  for_each_seed(books.size(),
                [&](std::uint64_t seed) { try_acts({}, books[seed % books.size()], seed, 3, tally); });
  CHECK(tally.refused * 4 < tally.tried);
}

TEST_CASE("on generated games, an act changes just its thing and can be undone") {
  Tally tally;
  for_each_seed(25, [&](std::uint64_t seed) {
    const Generated generated = generate(seed);
    CAPTURE(generated.listing());
    try_acts(generated.files(), "layer.rules", seed, 6, tally);
  });
  CHECK(tally.refused * 3 < tally.tried);
}

}  // namespace adjutant::test
