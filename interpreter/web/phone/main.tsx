// Starts the page from what it carries: the rules, the engine, and the script that runs the engine.

import { render } from "preact";
import { carriedWorker } from "../engine/carried";
import { RemoteService } from "../engine/remote";
import { Findings } from "../page/words";
import { Forms } from "../umpire/forms";
import { Session } from "../umpire/session";
import { Keeper } from "./keeper";
import type { Pack } from "./pack";
import { Phone } from "./Phone";

const part = (id: string) => document.getElementById(id) as HTMLElement;

const pack = part("pack").textContent;
const startWorker = carriedWorker(part("worker").textContent, part("engine").textContent, { pack });

const { paths } = JSON.parse(pack) as Pack;
const [forms, reckoner] = [0, 1].map(() => new Forms(new RemoteService(startWorker), paths));
// The second engine starts meanwhile, so that the first odds do not wait for it.
void reckoner.contents();
const contents = await forms.contents();
if ("findings" in contents) {
  render(<Findings findings={contents.findings} />, part("phone"));
} else {
  const keeper = new Keeper(new Session(contents, forms, reckoner));
  await keeper.start();
  render(<Phone keeper={keeper} />, part("phone"));
}
part("starting").hidden = true;
