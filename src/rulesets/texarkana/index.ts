import type { Model } from "../../model/model.ts";
import { evening } from "./evening.ts";
import { freeForAll } from "./free-for-all.ts";
import { shootout } from "./shootout.ts";

export const texarkana: readonly Model[] = [shootout, freeForAll, evening];
