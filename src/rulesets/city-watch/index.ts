import type { Model } from "../../model/model.ts";
import { arrest } from "./arrest.ts";
import { wholeCase } from "./case.ts";
import { court } from "./court.ts";

export const cityWatch: readonly Model[] = [court, arrest, wholeCase];
