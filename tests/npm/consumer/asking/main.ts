import { load } from "adjutant";
import text from "../fire.rules?raw";

const rules = await load("fire.rules", { "fire.rules": text });
const ruling = await rules.ask("to_hit", { range: 3 });
const odds = await rules.odds("hits", { range: 3, men: 3 });
const prepared = await rules.prepare({ queries: ["to_hit"], inputs: ["range"] });
document.querySelector("output")?.append(`${ruling.text} ${odds.outcomes[0].chance} ${prepared.ask([20])}`);
