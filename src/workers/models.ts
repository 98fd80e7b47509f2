import { formulaModel } from "../model/formula-model.ts";
import type { Model } from "../model/model.ts";
import { builtIns } from "../rulesets/index.ts";

/** What a job may name. */
export const playable: readonly Model[] = [...builtIns, formulaModel];
