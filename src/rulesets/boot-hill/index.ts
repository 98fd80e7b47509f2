import type { Model } from "../../model/model.ts";
import { court } from "./court.ts";
import { poker } from "./poker.ts";

export const bootHill: readonly Model[] = [court, poker];
