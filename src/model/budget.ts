// What points can buy in a model, and the builds that follow from that.
import { SeededBox } from "../chance/seeded-box.ts";
import { bindFields } from "./bind.ts";
import { constantsOf } from "./constants.ts";
import { Findings } from "./findings.ts";
import type { Model } from "./model.ts";
import { OwnConstants } from "./own-constants.ts";
import type { Settings } from "./params.ts";

export interface Item {
  name: string;
  /** More than 0. */
  price: number;
  /** How many a build may have. Without it, as many as it can pay for. */
  most?: number | undefined;
  /** Other names for the very same thing. */
  alike?: readonly string[];
}

/** How many of each item are bought, by name. Those that aren't bought are missing. */
export type Build = ReadonlyMap<string, number>;

export interface Budget {
  points: number;
  items: readonly Item[];
  /** The outcome that says how well a build did: more is better. */
  maximize?: string;
  /** What has a price but can't be audited here. `why` completes "… left out, as …". */
  leftOut?: readonly { names: readonly string[]; why: string }[];
  /** What is ours about the audit, in sentences. */
  assumptions?: readonly string[];
  /** Our reason for `points`, where neither the game nor the case gives them. */
  assumedPoints?: string | undefined;
  /** A build that leaves any points isn't legal. */
  spendAll?: boolean;
  /** Any limit besides the points and `most`. What is part of a build that fits has to fit too. */
  fits?(build: Build): boolean;
  /** The settings, by path, that give a build to the audited side. */
  settings(build: Build): Settings;
}

/** Only for a case with no errors. */
export function budgetIn(model: Model, settings: Settings): Budget | undefined {
  const [box, findings] = [new SeededBox(""), new Findings()];
  const constants = model.own
    ? new OwnConstants(model, model.own, settings, box, findings)
    : constantsOf(model.params, settings);
  return model.budget?.(bindFields(model.params, settings, "", { settings, constants, box, findings }), settings);
}

/** Three prices of 0.1 have to fit a budget of 0.3. */
const tidy = (points: number) => Number(points.toPrecision(12));

export function costOf(build: Build, items: readonly Item[]): number {
  return tidy(items.reduce((total, { name, price }) => total + price * (build.get(name) ?? 0), 0));
}

export function withCount(build: Build, name: string, count: number): Build {
  const changed = new Map(build).set(name, count);
  if (count === 0) changed.delete(name);
  return changed;
}

const MOST_STEPS = 300_000;

/** The builds to which nothing more can be added. Nothing if there are over `limit`, or too many to go through. */
export function fullBuilds(budget: Budget, limit: number): Build[] | undefined {
  const { points, items, spendAll } = budget;
  const slack = points * 1e-11;
  const found: Build[] = [];
  let steps = 0;
  const fits = (build: Build) => budget.fits?.(build) ?? true;
  const room = ({ price, most = Infinity }: Item, left: number) => Math.min(most, Math.floor((left + slack) / price));
  const spendable = items.map((_, i) =>
    items.slice(i + 1).reduce((total, item) => total + item.price * room(item, points), 0),
  );
  const canAdd = (build: Build, item: Item, left: number) => {
    const count = build.get(item.name) ?? 0;
    return item.price <= left + slack && count !== item.most && fits(withCount(build, item.name, count + 1));
  };

  /** `passed` is the lowest price of the items that it could have had more of. False means too many. */
  function choose(place: number, build: Build, left: number, passed: number): boolean {
    const item = items[place];
    if (!item) {
      if (spendAll ? left <= slack : !items.some((one) => canAdd(build, one, left))) found.push(build);
      return found.length <= limit;
    }
    for (let count = room(item, left); count >= 0; count--) {
      if (++steps > MOST_STEPS) return false;
      const rest = left - count * item.price;
      const cheapest = count === item.most ? passed : Math.min(passed, item.price);
      // However the rest is spent, there would be enough left for something that it passed over.
      if (!budget.fits && rest - spendable[place]! >= cheapest - slack) break;
      const next = withCount(build, item.name, count);
      if ((count === 0 || fits(next)) && !choose(place + 1, next, rest, cheapest)) return false;
    }
    return true;
  }

  return choose(0, new Map(), points, Infinity) ? found : undefined;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Up to `limit` builds that are one item short of a full one. The items take turns at being the one. */
export function cheaperBuilds(full: readonly Build[], items: readonly Item[], limit: number): Build[] {
  const keyOf = (build: Build) => items.map(({ name }) => build.get(name) ?? 0).join();
  const queues = items.map(({ name }, place) =>
    full
      // Steps of the golden ratio spread the first few over the whole list.
      .map((build, i) => ({ build, order: ((i + 1) * (place + 1) * GOLDEN) % 1 }))
      .filter(({ build }) => build.has(name))
      .toSorted((a, b) => a.order - b.order)
      .map(({ build }) => withCount(build, name, build.get(name)! - 1)),
  );
  const chosen = new Map<string, Build>();
  for (let turn = 0; turn < full.length && chosen.size < limit; turn++) {
    for (const build of queues.flatMap((queue) => queue[turn] ?? [])) chosen.set(keyOf(build), build);
  }
  return [...chosen.values()].slice(0, limit);
}
