import type { Model } from "../../model/model.ts";
import { court } from "./court.ts";
import { drink } from "./drink.ts";
import { faro } from "./faro.ts";
import { houseGame } from "./house-game.ts";
import { monte } from "./monte.ts";
import { outlaw } from "./outlaw.ts";
import { poker } from "./poker.ts";
import { posse } from "./posse.ts";
import { robbery } from "./robbery.ts";
import { travel } from "./travel.ts";
import { vigilantes } from "./vigilantes.ts";

export const bootHill: readonly Model[] = [
  court,
  poker,
  faro,
  monte,
  houseGame,
  drink,
  vigilantes,
  posse,
  robbery,
  travel,
  outlaw,
];
