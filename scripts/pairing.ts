// How many times fewer trials a comparison needs because its cases share their luck.
import { type Results, run } from "longodds";

type Settings = Record<string, unknown>;

interface Change {
  model: string;
  change: string;
  outcome: string;
  from?: Settings;
  to: Settings;
}

export interface PairingGain {
  model: string;
  change: string;
  outcome: string;
  gain: number;
}

const cheat = { "player.skill": 15, "player.cheat": true };
const threePistols = [
  { rank: "hero", weapons: ["submachine-gun"] },
  { count: 3, weapons: ["pistol"] },
  { count: 3, weapons: ["club"] },
];

const court = { model: "boot-hill/court", outcome: "acquitted" };
const poker = { model: "boot-hill/poker", outcome: "net" };
const duel = { model: "blood-river/duel", outcome: "a_wins" };
const skirmish = { model: "warband/skirmish", outcome: "a_wins" };

const CHANGES: Change[] = [
  { ...court, change: "a fee of $100, not none", to: { lawyer_fee: 100 } },
  { ...court, change: "a fee of $300, not $200", from: { lawyer_fee: 200 }, to: { lawyer_fee: 300 } },
  { ...court, change: "a fee of $100, not none", to: { lawyer_fee: 100 }, outcome: "days" },
  { ...poker, change: "skill 11, not 10", from: { "player.skill": 10 }, to: { "player.skill": 11 } },
  { ...poker, change: "a cheat's skill 16, not 15", from: cheat, to: { "player.skill": 16 } },
  { ...poker, change: "a cheat's skill 16, not 15", from: cheat, to: { "player.skill": 16 }, outcome: "caught" },
  { ...duel, change: "one more hit point", to: { "a.hp": 21 } },
  { ...duel, change: "+1 to hit", to: { "a.skills": ["steady-hands"] } },
  { ...duel, change: "+1 to initiative", to: { "a.skills": ["quickdraw"] } },
  { ...skirmish, change: "one more wound for heroes", to: { "ranks.hero.wounds": 10 } },
  { ...skirmish, change: "+1 to hit with pistols", to: { "weapons.pistol.accuracy": 2 } },
  { ...skirmish, change: "a pistol in place of the axe", to: { a: threePistols } },
];

/** An interval's width goes with the root of the variance. */
const spread = ({ low, high }: { low: number | null; high: number | null }): number => (high! - low!) ** 2;

function gainOf({ cases, differences }: Results, outcome: string): number {
  let apart = 0;
  for (const { outcomes } of cases) {
    const summary = outcomes[outcome]!;
    if (summary.kind !== "category") apart += spread(summary);
  }
  return apart / spread(differences.find((difference) => difference.outcome === outcome)!);
}

/** For each change, (var(a) + var(b)) / var(a - b). */
export async function pairingGains(trials: number): Promise<PairingGain[]> {
  const gains: PairingGain[] = [];
  for (const { model, change, outcome, from = {}, to } of CHANGES) {
    const scenario = { model, set: from, variants: { before: {}, after: to }, report: [outcome] };
    const results = await run(scenario, { trials, threads: 1 });
    gains.push({ model, change, outcome, gain: gainOf(results, outcome) });
  }
  return gains;
}
