import type { Model } from "../../model/model.ts";
import { fighterBudget } from "./budget.ts";
import { cards } from "./cards.ts";
import { character } from "./character.ts";
import { duel } from "./duel.ts";
import { recovery } from "./recovery.ts";

export const bloodRiver: readonly Model[] = [{ ...duel, budget: fighterBudget }, character, recovery, cards];
