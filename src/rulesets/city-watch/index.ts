import type { Model } from "../../model/model.ts";

export const cityWatch: readonly Model[] = [];
