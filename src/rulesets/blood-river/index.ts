import type { Model } from "../../model/model.ts";
import { duel } from "./duel.ts";

export const bloodRiver: readonly Model[] = [duel];
