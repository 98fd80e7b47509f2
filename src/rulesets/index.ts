import type { Model } from "../model/model.ts";
import { bloodRiver } from "./blood-river/index.ts";
import { bootHill } from "./boot-hill/index.ts";
import { cityWatch } from "./city-watch/index.ts";
import { texarkana } from "./texarkana/index.ts";
import { warband } from "./warband/index.ts";

export const builtIns: readonly Model[] = [...bootHill, ...bloodRiver, ...cityWatch, ...texarkana, ...warband];
