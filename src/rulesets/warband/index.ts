import type { Model } from "../../model/model.ts";
import { campaign } from "./campaign.ts";
import { skirmish } from "./skirmish.ts";

export const warband: readonly Model[] = [skirmish, campaign];
