// What a felon can do while he waits: bribe an official, and send for a barrister.
import type { Dice, DiceBox } from "../../chance/dice.ts";
import { choice, flag, hook, share, type Values, whole } from "../../model/params.ts";
import { short } from "../amounts.ts";
import { gold, happens, odds } from "./amounts.ts";
import { customsOf, type moralsParams } from "./morals.ts";
import type { verdictParams } from "./verdict.ts";

export const cellParams = {
  bribe: gold({ default: 0, basis: "printed", about: "What a felon offers an official to drop the case, or 0" }),
  audience_chance: share({
    default: 0.75,
    basis: "assumed",
    about: "The chance that an official agrees to see a prisoner who means to bribe him",
  }),
  bribe_taken: hook({
    default: "chance(bribe / (bribe + 500))",
    gives: "flag",
    basis: "assumed",
    about: "Whether the official takes the bribe. If so the case is dropped, and no barrister is hired",
  }),
  refused_bribe_penalty: whole({
    default: 2,
    min: 0,
    max: 100,
    basis: "assumed",
    about: "What a refused bribe takes from the defence's roll",
  }),
  refused_bribe_lost: flag({ default: false, basis: "assumed", about: "Whether a refused bribe is confiscated" }),
  messenger: choice(["friend", "guard"], {
    default: "friend",
    basis: "printed",
    about: "Who fetches his barrister: a friend, or a guard who has to be bribed",
  }),
  guard_bribe: gold({ default: 5, whole: false, basis: "assumed", about: "What a guard takes to fetch a barrister" }),
  guard_fetches: share({
    default: 0.9,
    basis: "assumed",
    about: "The chance that a bribed guard does fetch the barrister",
  }),
  guild_member: flag({ default: false, basis: "printed", about: "He belongs to a guild, which may pay his barrister" }),
  guild_pays: share({ default: 0.5, basis: "assumed", about: "The chance that his guild pays his barrister" }),
  barristers_guild_share: share({
    default: 0.5,
    basis: "printed",
    about: "The part of a fee that the barristers' guild keeps",
  }),
  fees_from_assets: flag({
    default: false,
    basis: "assumed",
    about: "Whether fees and bribes come out of the assets that have to meet a fine, or out of other money",
  }),
};

type Rules = Values<typeof cellParams & typeof moralsParams & typeof verdictParams> & { assets: number };

export function mayGetCourtBarrister(rules: Rules): boolean {
  return rules.assets < rules.poor_below && customsOf(rules).hires_for_poor > 0;
}

/** The most that a felon may spend before the verdict. */
export function greatestOutlay(rules: Rules): number {
  const fee = rules.defense.barrister_fee;
  const guard = fee > 0 && rules.messenger === "guard" ? rules.guard_bribe : 0;
  const own = rules.guild_member && rules.guild_pays === 1 ? 0 : fee;
  return Math.max(rules.bribe, (rules.refused_bribe_lost ? rules.bribe : 0) + guard + own);
}

export class Cell {
  /** What his barrister is paid, by anyone. */
  fee = 0;
  ownFee = 0;
  bribes = 0;
  bribeRefused = false;
  private readonly rules: Rules;
  private readonly box: DiceBox;
  private readonly banChance: number;
  private readonly courtHires: number;
  private readonly takesBribe: () => boolean;
  private readonly dice: Record<"audience" | "ban" | "guard" | "guild" | "court", Dice>;

  constructor(rules: Rules, box: DiceBox) {
    this.rules = rules;
    this.box = box;
    this.banChance = customsOf(rules).bans_barrister;
    this.courtHires = mayGetCourtBarrister(rules) ? customsOf(rules).hires_for_poor : 0;
    this.takesBribe = rules.bribe_taken.rolledBy("bribe");
    this.dice = {
      audience: box.dice("audience"),
      ban: box.dice("ban"),
      guard: box.dice("guard"),
      guild: box.dice("guild"),
      court: box.dice("court's barrister"),
    };
  }

  enter(): void {
    this.fee = this.ownFee = this.bribes = 0;
    this.bribeRefused = false;
  }

  buysHisWayOut(): boolean {
    const { bribe, audience_chance, refused_bribe_lost } = this.rules;
    if (bribe === 0) return false;
    const { say } = this.box;
    const seen = happens(this.dice.audience, audience_chance);
    say?.(`He asks for an official, and ${seen ? "one comes" : "none comes"} (${odds(audience_chance, seen)}).`);
    if (!seen) return false;
    const taken = this.takesBribe();
    say?.(`He offers ${short(bribe)} gp. The official ${taken ? "takes it, and drops the case" : "refuses it"}.`);
    this.bribeRefused = !taken;
    if (taken || refused_bribe_lost) this.bribes += bribe;
    return taken;
  }

  findBarrister(): void {
    const { rules, banChance, courtHires } = this;
    const { say } = this.box;
    if (rules.defense.barrister_fee === 0 && courtHires === 0) return;
    const banned = happens(this.dice.ban, banChance);
    if (banChance > 0)
      say?.(`The court ${banned ? "bans" : "doesn't ban"} his barrister (${odds(banChance, banned)}).`);
    if (banned) return;
    if (rules.defense.barrister_fee > 0 && this.sendsWord()) return this.hire(rules.defense.barrister_fee);
    if (courtHires === 0) return;
    if (happens(this.dice.court, courtHires)) this.fee = rules.court_barrister_fee;
    say?.(
      `He is poor, and the court hires ${this.fee > 0 ? "a" : "no"} barrister for him (${odds(courtHires, this.fee > 0)}).`,
    );
  }

  private sendsWord(): boolean {
    const { messenger, guard_bribe, guard_fetches } = this.rules;
    if (messenger === "friend") return true;
    this.bribes += guard_bribe;
    const fetched = happens(this.dice.guard, guard_fetches);
    this.box.say?.(
      `A guard takes ${short(guard_bribe)} gp, and fetches ${fetched ? "his barrister" : "nobody"} (${odds(guard_fetches, fetched)}).`,
    );
    return fetched;
  }

  private hire(fee: number): void {
    const { guild_member, guild_pays } = this.rules;
    const { say } = this.box;
    const covered = guild_member && happens(this.dice.guild, guild_pays);
    this.fee = fee;
    this.ownFee = covered ? 0 : fee;
    say?.(`A barrister takes the case for ${short(fee)} gp.`);
    if (guild_member) say?.(`His guild ${covered ? "pays" : "doesn't pay"} the fee (${odds(guild_pays, covered)}).`);
  }
}
