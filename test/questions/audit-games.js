// Small games whose items' true worth is known.

export const PRICES = { dagger: 1, sling: 1, sword: 2, bow: 2, lance: 3 };

/** A formula for what a build is truly worth: its items' prices, but for `worths`. */
export function strength(worths = {}) {
  const terms = Object.entries({ ...PRICES, ...worths }).map(([name, worth]) => `${worth} * ${name}`);
  return `(${terms.join(" + ")})`;
}

export function game(script, audit = {}, more = {}) {
  const prices = audit.prices ?? PRICES;
  const params = Object.fromEntries(Object.keys(prices).map((name) => [name, 0]));
  const aim = audit.minimize ? {} : { maximize: "score" };
  return { params, script, audit: { budget: 6, prices, ...aim, ...audit }, ...more };
}

/**
 * Each point of worth tosses a coin, and it takes d3 heads to win. Each item rolls in a place of its own,
 * so builds share some of their luck and not all. With two coins to a sword the prices are fair.
 */
export function coinGame(swordCoins, more) {
  const script = `heads = 0
repeat dagger { heads += d2 - 1 }
repeat ${swordCoins} * sword { heads += d2 - 1 }
repeat 2 * bow { heads += d2 - 1 }
outcome score = heads >= d3`;
  return game(script, { budget: 4, prices: { dagger: 1, sword: 2, bow: 2 } }, more);
}

export function flagsOf({ items }) {
  return items.filter(({ verdict }) => verdict.endsWith("priced")).map(({ name, verdict }) => `${name} ${verdict}`);
}
