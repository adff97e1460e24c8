// Starts the workbench from what its page carries.

import { render } from "preact";
import "../umpire/styles/umpire.css";
import { App } from "./App";
import { Engines } from "./engine/engines";
import { holdsParcel } from "./files/link";
import { Office } from "./model/office";
import type { Work } from "./model/work";
import "./styles/workbench.css";

const part = (id: string) => document.getElementById(id) as HTMLElement;

const engines = new Engines({
  script: part("worker").textContent,
  engine: part("engine").textContent,
  solver: () => part("solver").textContent,
});
const handout = JSON.parse(part("handout").textContent || "null") as Work | null;
const office = new Office(engines, handout ?? undefined);
await office.resume(holdsParcel(location.hash));
part("starting").remove();
render(<App office={office} />, part("workbench"));
