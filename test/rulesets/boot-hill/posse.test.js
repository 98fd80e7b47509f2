import { describe, expect, test } from "vitest";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared, read, scripted } from "../../support/play.js";

const MODEL = "boot-hill/posse";
const FAIR = { quarry_horse: "fair", posse_horse: "fair" };
const chase = (set, rolls) => scripted(MODEL, { ...FAIR, ...set }, { "first riders": [4], ...rolls });
const kept = (hexes) => Array.from({ length: hexes }, () => 1);
const LOST = { "posse trail": [0] };

describe("gathering", () => {
  test("d10 ride at once, and each hour's wait adds d10", () => {
    expect(chase({}).size).toBe(4);
    expect(chase({ wait_hours: 2 }, { "more riders": [10, 3], ...LOST }).size).toBe(17);
  });

  test("a third hour adds nobody, and is warned of", () => {
    expect(chase({ wait_hours: 3 }, { "more riders": [10, 3], ...LOST }).size).toBe(17);
    expect(read({ model: MODEL, set: { wait_hours: 3 } }).warnings[0].message).toMatch(/No more riders come after 2/);
  });

  test("a warned town fields its law officers and d10 riders, after an hour", () => {
    const set = { warned_by: "telegraph", law_officers: 3, first_riders: 0 };
    const out = scripted(MODEL, { ...FAIR, ...set }, { "town riders": [6] });
    // The quarry passes hex 10 in his second hour. Fresh horses then make 6 hexes to his 2, from 1 behind.
    expect(out).toMatchObject({ size: 9, captors: 9, hours: 2.25 });
  });

  test("a rider's warning comes later than a telegram", () => {
    const set = { warned_by: "rider", first_riders: 0 };
    // 3 hours to ride and 1 to gather: the quarry is at hex 14, 4 past the town, and makes 1 to their 6.
    const out = scripted(MODEL, { ...FAIR, ...set }, { "town riders": [6], "town posse trail": kept(4) });
    expect(out).toMatchObject({ caught: true, hours: 4.8 });
  });
});

describe("the chase", () => {
  test.each([
    ["excellent", [8, 14, 18, 20, 21]],
    ["good", [7, 12, 15, 16, 17]],
    ["fair", [6, 10, 12, 13, 14]],
    ["poor", [5, 8, 9, 10, 11]],
  ])("hour by hour, %s horses ridden hard make %j hexes of 2 miles", (horse, hexes) => {
    const miles = (give_up_hours) => chase({ quarry_horse: horse, posse_horse: horse, give_up_hours }).miles;
    expect([1, 2, 3, 4, 5].map(miles)).toEqual(hexes.map((made) => 2 * (1 + made)));
  });

  test("ordinary riding makes 2 hexes an hour", () => {
    expect(chase({ quarry_rides_hard: false, posse_rides_hard: false, give_up_hours: 3 }).miles).toBe(2 * (1 + 6));
  });

  test("a posse one hex behind needs no trail, and better horses close the gap", () => {
    expect(chase({})).toMatchObject({ caught: false, ending: "gave-up", hours: 12 });
    expect(chase({ posse_horse: "excellent" })).toMatchObject({ caught: true, hours: 0.5, captors: 4 });
  });

  test("one that loses the trail goes home", () => {
    const out = chase({ head_start: 2 }, { "posse trail": [1, 1, 0] });
    expect(out).toMatchObject({ ending: "lost-trail", hours: 0.5, captors: 0 });
  });

  test.each([
    [{}, 0.9 ** 6],
    [{ ground: "rock" }, 0.75 ** 6],
    [{ ground: "large-town" }, 0.6 ** 6],
    [{ stretches: [{ hexes: 1 }, { ground: "rock", hexes: 2 }] }, 0.9 ** 4 * 0.75 ** 2],
  ])("further back, with %j, the trail holds for an hour at %f", (ground, odds) => {
    const endings = enumerate(prepared(MODEL, { ...FAIR, ...ground, head_start: 2, give_up_hours: 1 }));
    expect(meanOf(endings, (out) => out.ending === "gave-up")).toBeCloseTo(odds, 12);
  });

  test("horses that aren't named are drawn by their shares", () => {
    // Against fair horses only the 4 in 10 that are better catch up.
    const endings = enumerate(prepared(MODEL, { quarry_horse: "fair", give_up_hours: 1 }));
    expect(meanOf(endings, (out) => out.caught)).toBeCloseTo(0.4, 12);
  });
});
