// What figures choose to do. The rules of what they may do are in game.ts.
import type { Tactics } from "./combat-rules.ts";
import type { Figure, Side } from "./figure.ts";
import { apart, type Ground, HAIR, type Piece } from "./ground.ts";

/** The enemy that a gunner would shoot from where it stands, if it can shoot any. */
export function chooseTarget(gunner: Figure, enemy: Side, ground: Ground, { target }: Tactics): Figure | undefined {
  const reach = gunner.longestGun!.farthest + HAIR;
  let chosen: Figure | undefined;
  let bestPriority = Infinity;
  let bestRange = Infinity;
  for (const foe of enemy.figures) {
    if (!foe.standing) continue;
    const range = apart(gunner, foe);
    const priority = target === "weakest" ? foe.wounds : target === "hero" && !foe.hero ? 1 : 0;
    const better = priority < bestPriority || (priority === bestPriority && range < bestRange);
    if (!better || range > reach || ground.view(gunner, foe) === "hidden") continue;
    chosen = foe;
    bestPriority = priority;
    bestRange = range;
  }
  return chosen;
}

/** Whether a gunner that has a shot, and an action to spare, would rather be nearer. */
export function wantsToClose(gunner: Figure, target: Figure, { approach }: Tactics): boolean {
  if (approach === "best-range") return apart(gunner, target) > gunner.longestGun!.best + HAIR;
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
  move: number,
  advancing: boolean,
): Piece | undefined {
  const { closest, best } = gunner.longestGun!;
  const now = apart(gunner, foe);
  let chosen: Piece | undefined;
  let least = Infinity;
  for (const piece of ground.pieces) {
    const walk = apart(gunner, piece);
    if (walk > move || walk >= least || walk < HAIR) continue;
    const range = apart(piece, foe);
    const useful = advancing ? range <= now - move / 2 || (range <= best && now > best) : range <= best;
    if (!useful || range < closest || ground.view(piece, foe) === "hidden") continue;
    chosen = piece;
    least = walk;
  }
  return chosen;
}
