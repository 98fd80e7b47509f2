// Where a gunner would like to stand.
import type { SkirmishRules } from "./combat-rules.ts";
import type { Figure } from "./figure.ts";
import { apart, type Ground, HAIR, type Spot, within } from "./ground.ts";
import type { Tactics } from "./tactic-options.ts";

/** Whether a gunner that has a shot, and an action to spare, would rather be nearer. */
export function wantsToClose(gunner: Figure, target: Figure, { approach }: Tactics, slack: number): boolean {
  if (approach === "best-range") return !within(gunner, target, gunner.longestGun!.best + slack);
  return approach === "close-in";
}

/**
 * Cover within one move that is worth taking: it has a sight of the foe, and is either within the
 * gun's best range or, for a gunner that is `advancing`, at least half a move nearer.
 */
export function chooseCover(
  gunner: Figure,
  foe: Figure,
  ground: Ground,
  { move, range_slack }: SkirmishRules,
  advancing: boolean,
): Spot | undefined {
  const { closest, best } = gunner.longestGun!;
  const now = apart(gunner, foe);
  let chosen: Spot | undefined;
  let least = Infinity;
  const { pieces } = ground;
  for (let i = ground.blocking.length; i < pieces.length; i++) {
    const piece = pieces[i]!;
    const walk = apart(gunner, piece);
    if (walk > move || walk >= least || walk < HAIR) continue;
    const range = apart(piece, foe);
    const useful = advancing ? range <= now - move / 2 || (range <= best && now > best + range_slack) : range <= best;
    if (!useful || range < closest || ground.hides(piece, foe)) continue;
    chosen = piece;
    least = walk;
  }
  return chosen;
}

/**
 * Whether a gunner can step straight back out of a charge by a foe with no gun, and still be on the table with
 * a shot at it. If so, `to` is set to where.
 */
export function chooseRetreat(gunner: Figure, foe: Figure, ground: Ground, rules: SkirmishRules, to: Spot): boolean {
  const now = apart(gunner, foe);
  const charge = (rules.actions - 1) * rules.move + rules.melee_reach + HAIR;
  const range = Math.min(now + rules.move, gunner.longestGun!.best, gunner.longestGun!.farthest);
  if (foe.longestGun || now > charge || range <= charge) return false;
  to.x = foe.x + ((gunner.x - foe.x) * range) / now;
  to.y = foe.y + ((gunner.y - foe.y) * range) / now;
  return ground.hasRoomAt(to) && !ground.hides(to, foe);
}

/** Where a full move straight away from a foe would end, stopping at the table's edge. */
export function awayFrom(figure: Figure, foe: Figure, { move, table_size }: SkirmishRules): Spot {
  const gap = apart(figure, foe);
  const home = figure.side === "a" ? -1 : 1;
  const [dx, dy] = gap < HAIR ? [0, home] : [(figure.x - foe.x) / gap, (figure.y - foe.y) / gap];
  const onTable = (inches: number) => Math.min(table_size / 2, Math.max(-table_size / 2, inches));
  return { x: onTable(figure.x + dx * move), y: onTable(figure.y + dy * move) };
}
