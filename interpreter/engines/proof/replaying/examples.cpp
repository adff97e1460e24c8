#include "engines/proof/replaying/examples.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "engines/umpire/examples.hpp"

namespace adjutant::proof {
namespace {

using Examples = std::vector<const syntax::Declaration*>;

/// Calls `run` with the place of each example, and a job that stops when their time is up.
void in_good_time(const Examples& examples, const Meter& meter, Diagnostics& findings,
                  FunctionRef<void(std::size_t, const Job&)> run) {
  const Stopwatch watch;
  const Job job{[&] {
    return meter.job().is_cancelled() || watch.seconds() > most::seconds_of_examples * meter.budget();
  }};
  std::size_t done = 0;
  try {
    for (; done < examples.size(); ++done) {
      job.stop_if_cancelled();
      run(done, job);
    }
  } catch (const Cancelled&) {
    meter.job().stop_if_cancelled();
    const syntax::Name& name = examples[done]->name;
    const std::size_t others = examples.size() - done - 1;
    findings.push_back(
        Diagnostic(Code::undecided,
                   fmt::format("I had no time left to run the example `{}`{}.", name.text,
                               others > 0 ? fmt::format(", or {} after it", counted(others, "other")) : ""))
            .at(name.span)
            .about(name.text)
            .with_hint("`adjutant test` runs them all, however long they take. Or try `--budget 10`."));
  }
}

}  // namespace

Diagnostics failed_examples(const Game& game, const Meter& meter) {
  const ExamplesByLayers by_layer = examples_by_layer(game);
  Examples examples;
  std::vector<const std::vector<std::size_t>*> layers;
  for (const auto& layer : by_layer) {
    examples.insert(examples.end(), layer.second.begin(), layer.second.end());
    layers.resize(examples.size(), &layer.first);
  }
  Diagnostics findings;
  Diagnostics errors;
  GamePtr then;
  in_good_time(examples, meter, findings, [&](std::size_t i, const Job& job) {
    if (i == 0 || layers[i] != layers[i - 1]) then = game.as_of(*layers[i]);
    try {
      if (auto finding = run_example(*then, *examples[i], job)) findings.push_back(std::move(*finding));
    } catch (const Refusal& refusal) {
      collect(errors, refusal, examples[i]->name.text);
    }
  });
  refuse_if_any(std::move(errors));
  return findings;
}

Diagnostics broken_examples(const Game& before, const Game& after, const Meter& meter) {
  const Examples examples = own_examples(before);
  const auto failure_in = [](const Game& game, const syntax::Declaration& example, const Job& job) {
    try {
      return run_example(game, example, job);
    } catch (const Refusal& refusal) {
      return std::optional(Diagnostic(Code::example, fmt::format("The example `{}` can no longer be run. {}",
                                                                 example.name.text, refusal.what()))
                               .at(example.name.span)
                               .about(example.name.text));
    }
  };
  Diagnostics broken;
  in_good_time(examples, meter, broken, [&](std::size_t i, const Job& job) {
    auto failure = failure_in(after, *examples[i], job);
    if (failure && !failure_in(before, *examples[i], job)) broken.push_back(std::move(*failure));
  });
  return broken;
}

}  // namespace adjutant::proof
