// The workers. Each sort of work has its own, so that none waits for another, and each starts when it is first asked.

import { unpacked } from "../../engine/carried";
import { RemoteService } from "../../engine/remote";
import { isRefusal, type Refusal } from "../../engine/results";
import { type Catalogue } from "./answers";

/** The parts of the page. */
export interface Carried {
  script: string;
  engine: string;
  solver: () => string;
}

/** Once for all the workers, since long work is stopped by ending one and starting another. */
const compiled = async (text: string) => WebAssembly.compile(await unpacked(text));

export class Engines {
  /** For reading and amending the rules. That always ends soon, and what it remembers is worth the wait. */
  readonly quick = new RemoteService(() => this.#start({}), 2000);
  /** The odds of Try it, and the pages of Make. */
  readonly reckoner = new RemoteService(() => this.#start({}));
  readonly movers = new RemoteService(() => this.#start({}));
  readonly checker = new RemoteService(() => this.#startProver());
  readonly comparer = new RemoteService(() => this.#startProver());

  readonly #address: string;
  readonly #engine: Promise<WebAssembly.Module>;
  #catalogue: Promise<Catalogue | Refusal> | undefined;
  #solver: Promise<WebAssembly.Module | undefined> | undefined;

  constructor(private readonly carried: Carried) {
    this.#address = URL.createObjectURL(new Blob([carried.script], { type: "text/javascript" }));
    this.#engine = compiled(carried.engine);
  }

  /** The bundled games. Listing them reads them all, so it is done once. */
  async catalogue(): Promise<Catalogue | Refusal> {
    const answer = await (this.#catalogue ??= this.reckoner.ask<Catalogue>(["list"]));
    if (isRefusal(answer)) this.#catalogue = undefined;
    return answer;
  }

  startLanguageServer(): Promise<Worker> {
    return this.#start({ isLanguageServer: true });
  }

  /** Without the solver, what needs it is undecided. */
  async #startProver() {
    this.#solver ??= compiled(this.carried.solver()).catch(() => undefined);
    return this.#start({ solver: await this.#solver });
  }

  async #start(setting: object) {
    const engine = await this.#engine;
    const worker = new Worker(this.#address);
    worker.postMessage({ ...setting, engine });
    return worker;
  }
}
