// A prepared question has an engine of its own on the caller's thread, which goes when it does.
// hosts/wasm/prepared.cpp is the other side.

import { bytesAt, disk } from "#platform";
import start from "#small-engine";
import { Engine } from "../engine/engine";
import { optionsOf, resultOf, settingsOf, textOfValue, type Source } from "./calling";
import { library } from "./standard";
import type { Preparation, Prepared, Value } from "./types";

type Sort = { sort: "number" | "yes/no" } | { sort: "member"; members: string[] };
type Fraction = [numerator: number, denominator: number];

interface Opened {
  inputs: Sort[];
  queries: Sort[];
  address: number;
}

/** Of one input. Members and truths are few, but fractions are endless. */
const mostTextsKept = 10_000;

function wholeAs(query: Sort, whole: number): Value {
  return query.sort === "member" ? query.members[whole] : query.sort === "yes/no" ? whole === 1 : whole;
}

class PreparedQuestion implements Prepared {
  #cells: Float64Array = new Float64Array();
  readonly #takesNumbers: boolean[];
  readonly #read: Map<Value, Fraction>[];

  constructor(
    private readonly engine: Engine,
    private readonly names: readonly string[],
    private readonly opened: Opened,
  ) {
    this.#takesNumbers = opened.inputs.map(({ sort }) => sort === "number");
    this.#read = opened.inputs.map(() => new Map());
    this.#findCells();
  }

  ask(values: readonly Value[]): Value[] | undefined {
    const count = this.names.length;
    if (values.length !== count) throw new TypeError(`This was prepared for ${count} inputs, not ${values.length}.`);
    for (let i = 0; i < count; i++) {
      const value = values[i];
      if (this.#takesNumbers[i] && Number.isSafeInteger(value)) {
        this.#cells[2 * i] = value as number;
        this.#cells[2 * i + 1] = 1;
      } else {
        const fraction = this.#read[i].get(value) ?? this.#readAfresh(i, value);
        this.#cells[2 * i] = fraction[0];
        this.#cells[2 * i + 1] = fraction[1];
      }
    }
    if (!this.engine.askPrepared()) return this.#askPlainly();

    const { queries } = this.opened;
    const answers = new Array<Value>(queries.length);
    for (let i = 0, cell = 2 * count; i < queries.length; i++, cell += 2) {
      const above = this.#cells[cell];
      const below = this.#cells[cell + 1];
      answers[i] = below === 1 ? wholeAs(queries[i], above) : `${above}/${below}`;
    }
    return answers;
  }

  #readAfresh(input: number, value: Value): Fraction {
    const fraction = this.#call<Fraction>("prepared-read", "--", this.names[input], textOfValue(value));
    if (this.#read[input].size === mostTextsKept) this.#read[input].clear();
    this.#read[input].set(value, fraction);
    return fraction;
  }

  #askPlainly(): Value[] | undefined {
    return this.#call<{ answers?: string[] }>("prepared-plainly").answers?.map((text, i) =>
      Number.isSafeInteger(Number(text)) ? wholeAs(this.opened.queries[i], Number(text)) : text,
    );
  }

  #call<Result>(...args: string[]): Result {
    const reply = this.engine.serve({ args });
    this.#findCells();
    return resultOf(reply);
  }

  /** Any command may grow the memory, and that leaves older views of it empty. */
  #findCells() {
    const { address, inputs, queries } = this.opened;
    this.#cells = new Float64Array(this.engine.memory, address, 2 * (inputs.length + queries.length));
  }
}

export async function prepare(binary: URL, { paths, files }: Source, preparation: Preparation): Promise<Prepared> {
  const { queries, inputs, given = {} } = preparation;
  const engine = await Engine.start(start, await bytesAt(binary), { ...library, ...(files ? {} : disk) });
  const options = optionsOf({ rules: paths, query: queries, input: inputs });
  const opened = resultOf<Opened>(
    engine.serve({ args: ["prepared-open", ...options, "--", ...settingsOf(given)], files }),
  );
  return new PreparedQuestion(engine, [...inputs], opened);
}
