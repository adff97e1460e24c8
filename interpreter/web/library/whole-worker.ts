import { answer, disk } from "#platform";
import { solverAt } from "#solver";
import start from "#whole-engine";
import { solverOf } from "../engine/solver";

answer(start, ({ readsDisk, solver = "" }) => ({
  ...(readsDisk ? disk : {}),
  openSolver: solverOf(() => solverAt(solver)),
}));
