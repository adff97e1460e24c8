import { answer, disk } from "#platform";
import start from "#small-engine";
import { library } from "./standard";

answer(start, ({ readsDisk }) => ({ ...library, ...(readsDisk ? disk : {}) }));
