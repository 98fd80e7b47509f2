import type { Model } from "../../model/model.ts";
import { weaponBudget } from "./budget.ts";
import { campaign } from "./campaign.ts";
import { skirmish } from "./skirmish.ts";

export const warband: readonly Model[] = [{ ...skirmish, budget: weaponBudget }, campaign];
