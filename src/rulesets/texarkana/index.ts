import type { Model } from "../../model/model.ts";

export const texarkana: readonly Model[] = [];
