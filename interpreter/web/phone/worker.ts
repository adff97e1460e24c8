// Runs the small engine away from the page, over the rules that the page carries.

import start from "#small-engine";
import { answering } from "../engine/answering";
import { hostOf, type Pack } from "./pack";

onmessage = answering(
  start,
  ({ pack }: { pack: string }) => hostOf(JSON.parse(pack) as Pack),
  (reply) => postMessage(reply),
);
