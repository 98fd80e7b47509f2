// What a city's order does to its watch.
import { nameTable, share, type Values, whole } from "../../model/params.ts";
import { cityParams, CityTable, ORDERS } from "./city.ts";

const columns = {
  comes: share({ default: 1, basis: "assumed", about: "The chance that a patrol turns up at all" }),
  armor: whole({
    default: 0,
    min: -10,
    max: 10,
    basis: "assumed",
    about: "How much better than listed the watch's armour class is",
  }),
  discipline: whole({ default: 0, min: -100, max: 100, basis: "assumed", about: "Added to the patrol's morale" }),
};

export const watchParams = {
  order: cityParams.order,
  watch_by_order: nameTable({
    basis: "assumed",
    about: "How far a lawful or a chaotic city's watch departs from the printed patrol",
    columns,
    rows: [
      ["lawful", { armor: 1, discipline: 20 }],
      ["neutral", {}],
      ["chaotic", { comes: 0.6, discipline: -15 }],
    ],
  }),
};

export const watchByOrder = new CityTable("watch_by_order", ORDERS, columns);

export function watchOf(rules: Values<typeof watchParams>): Values<typeof columns> {
  return watchByOrder.row(rules.watch_by_order, rules.order);
}
