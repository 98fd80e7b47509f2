// The ways to travel or ship. A printed price and one of ours never share a column.
import { choice, dollars, flag, nameTable, number, optional, type Values, whole } from "../../../model/params.ts";

const PACE = { min: 1, max: 10_000 };
const LOAD = { min: 1, max: 1e9, unit: "lb" };

const columns = {
  slowest: whole({ ...PACE, about: "The low end of its pace" }),
  fastest: whole({ ...PACE, about: "The high end of its pace" }),
  pace_in: choice(["miles-a-day", "mph"], { default: "miles-a-day", about: "What its pace is counted in" }),
  hours_a_day: number({
    default: 24,
    min: 1,
    max: 24,
    basis: "assumed",
    about: "How long a mode with a pace in mph runs each day; the stagecoach and railroad run day and night",
  }),
  level_only: flag({ default: false, about: "Whether it can't cross mountains" }),
  station_miles: optional(number({ min: 1, unit: "miles", about: "From one station to the next" })),
  least_load: optional(whole({ ...LOAD, about: "The low end of what one animal or wagon carries" })),
  most_load: optional(whole({ ...LOAD, about: "The high end of that. Left empty: the same" })),
  feed: whole({ ...LOAD, default: 0, min: 0, about: "The part of each load that is feed" }),
  per_ton: optional(dollars({ about: "The price of a ton of cargo on the prairie" })),
  per_ton_mile: optional(
    dollars({ basis: "assumed", about: "What a ton of cargo costs a mile, where the game gives no price" }),
  ),
  fare: optional(dollars({ about: "A passenger's fare for fare_miles; the stagecoach's is St. Louis to California" })),
  fare_miles: number({
    default: 2800,
    min: 1,
    unit: "miles",
    basis: "assumed",
    about: "The length of the route that the printed fare is for; other trips pay in proportion",
  }),
  fare_per_mile: optional(
    dollars({ basis: "assumed", about: "What a passenger pays a mile, where the game gives no fare" }),
  ),
};

export type Mode = Values<typeof columns>;

const WAGONS = { least_load: 2000, most_load: 3000, per_ton: 20 };

export const modes = nameTable({
  basis: "printed",
  about: "Each mode's pace, load and price. The paces of the steamboat and automobile are ours",
  columns,
  rows: [
    ["pack-mule", { slowest: 12, fastest: 15, least_load: 200, feed: 50, per_ton_mile: 0.5 }],
    ["mule-train", { slowest: 12, fastest: 15, ...WAGONS }],
    ["ox-train", { slowest: 10, fastest: 12, ...WAGONS }],
    ["carreta", { slowest: 30, fastest: 30, level_only: true, per_ton_mile: 0.25 }],
    ["stagecoach", { slowest: 4, fastest: 5, pace_in: "mph", station_miles: 20, fare: 200, per_ton_mile: 1 }],
    ["railroad", { slowest: 16, fastest: 20, pace_in: "mph", fare_per_mile: 0.04, per_ton_mile: 0.03 }],
    [
      "steamboat",
      { slowest: 5, fastest: 10, pace_in: "mph", hours_a_day: 16, fare_per_mile: 0.02, per_ton_mile: 0.01 },
    ],
    ["automobile", { slowest: 10, fastest: 15, pace_in: "mph", hours_a_day: 8, fare_per_mile: 0.1, per_ton_mile: 1 }],
  ],
});
