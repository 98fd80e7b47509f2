import type { Model } from "../model/model.ts";
import { duel } from "./blood-river/duel.ts";
import { court } from "./boot-hill/court.ts";
import { poker } from "./boot-hill/poker.ts";
import { skirmish } from "./warband/skirmish.ts";

export const builtIns: readonly Model[] = [court, poker, duel, skirmish];
