import { describe, expect, test } from "vitest";
import { problemsOf, read, scripted } from "../../support/play.js";

const MODEL = "boot-hill/travel";
const trip = (set, rolls = {}) => scripted(MODEL, set, rolls);
const steady = (set, rolls) => trip({ pace_roll: "slowest", ...set }, rolls);

describe("pace", () => {
  test.each([
    ["pack-mule", 12, 15],
    ["mule-train", 12, 15],
    ["ox-train", 10, 12],
    ["carreta", 30, 30],
    ["stagecoach", 4 * 24, 5 * 24],
    ["railroad", 16 * 24, 20 * 24],
  ])("a %s makes %i to %i miles a day", (mode, least, most) => {
    expect(trip({ mode, miles: 3 * least, pace_roll: "slowest" }).days).toBe(3);
    expect(trip({ mode, miles: 3 * most, pace_roll: "fastest" }).days).toBe(3);
  });

  test("it is rolled each day or once, and the last day counts in part", () => {
    expect(trip({ mode: "ox-train", miles: 27.5 }, { pace: [1, 3, 2] }).days).toBe(2.5);
    expect(trip({ mode: "ox-train", miles: 30, pace_rolled: "once" }, { pace: [3] }).days).toBe(2.5);
  });

  test("a stagecoach passes a station every 20 miles", () => {
    expect([20, 21, 100].map((miles) => steady({ miles }).stations)).toEqual([0, 1, 4]);
    expect(steady({ miles: 96, station_hours: 3 }).days).toBe(1.5);
  });

  test("St. Louis to California takes about 25 days, and costs $200", () => {
    const [slow, fast] = ["slowest", "fastest"].map((pace_roll) => trip({ miles: 2800, pace_roll }));
    expect([fast.days < 25, slow.days > 25]).toEqual([true, true]);
    expect(slow.cost).toBeCloseTo(200, 9);
  });

  test("a carreta keeps to the level", () => {
    const set = { mode: "carreta", terrain: "mountains", cargo: 100 };
    expect(problemsOf({ model: MODEL, set })[0].message).toMatch(/level ground only/);
  });
});

describe("loads and prices", () => {
  test("a pack mule carries 200 lb, 50 of it feed", () => {
    expect([300, 301].map((cargo) => steady({ mode: "pack-mule", cargo }).loads)).toEqual([2, 3]);
  });

  test.each(["mule-train", "ox-train"])("a %s takes 2,000 to 3,000 lb a wagon, at $20 a ton", (mode) => {
    expect(steady({ mode, cargo: 6000 }, { load: [1] })).toMatchObject({ loads: 3, cost: 60 });
    expect(steady({ mode, cargo: 6000 }, { load: [1001] })).toMatchObject({ loads: 2, cost: 60 });
  });

  test("mountains double or triple that price", () => {
    const set = { mode: "mule-train", cargo: 3000, terrain: "mountains" };
    expect([1, 2].map((roll) => steady(set, { load: [1], mountains: [roll] }).cost)).toEqual([60, 90]);
  });

  test("on the other reading the price is for a distance", () => {
    expect(steady({ mode: "ox-train", cargo: 2000, miles: 250, freight_miles: 100 }, { load: [1] }).cost).toBe(50);
  });

  test("a trip with no price has no cost, rather than a cost of 0, and says why", () => {
    expect(steady({ mode: "ox-train" }).cost).toBeUndefined();
    expect(read({ model: MODEL, set: { mode: "ox-train" } }).warnings[0].message).toMatch(/cost is left unset/);
  });
});
