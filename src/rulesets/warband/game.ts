import type { DiceBox } from "../../chance/dice.ts";
import { counted, listOut } from "../../language/names.ts";
import { empty } from "./arm.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import { Combat } from "./combat.ts";
import { Ground, inches } from "./ground.ts";
import { Handling } from "./handling.ts";
import { Player, type Table } from "./player.ts";
import { Side } from "./side.ts";

export const WINNERS = ["a", "b", "draw"] as const;
export type Winner = (typeof WINNERS)[number];

/** A scene between two bands, from setting up to the last turn. */
export class Game implements Table {
  readonly a: Side;
  readonly b: Side;
  readonly ground: Ground;
  readonly handling: Handling;
  readonly combat: Combat;
  turns = 0;
  private readonly aPlayer: Player;
  private readonly bPlayer: Player;
  private readonly rules: SkirmishRules;
  private readonly box: DiceBox;
  private readonly terrainDice;

  constructor(rules: SkirmishRules, box: DiceBox) {
    this.rules = rules;
    this.box = box;
    this.a = new Side("a", rules);
    this.b = new Side("b", rules);
    this.ground = new Ground(rules.table_size, rules.terrains.get(rules.terrain)!);
    this.handling = new Handling(rules, box.say);
    this.combat = new Combat(rules, this.ground, this.handling, box.say);
    this.aPlayer = new Player(this.a, this.b, rules, this, box);
    this.bPlayer = new Player(this.b, this.a, rules, this, box);
    this.terrainDice = box.dice("terrain");
  }

  /** Both bands as they were listed, and nothing on the table. */
  muster(): void {
    empty(this.handling.fallen);
    this.a.muster();
    this.b.muster();
  }

  /** Plays a scene with the figures and weapons that the bands have now. */
  play(): Winner {
    const { a, b, rules } = this;
    const { say } = this.box;
    this.ground.scatter(this.terrainDice);
    a.deploy();
    b.deploy();
    say?.(rollCall(a));
    say?.(rollCall(b));
    say?.(
      `They start ${inches(rules.distance)} apart, among ${counted(this.ground.pieces.length, "piece")} of terrain.`,
    );
    for (this.turns = 0; this.turns < rules.max_turns && !this.over; this.turns++) this.playTurn();

    const winner = a.standing > 0 === b.standing > 0 ? "draw" : a.standing > 0 ? "a" : "b";
    if (winner !== "draw") say?.(`Band ${winner} holds the table, with ${counted(this[winner].standing, "figure")}.`);
    else say?.(this.over ? "Neither band has a figure left. It is a draw." : "Time is up. It is a draw.");
    return winner;
  }

  private get over(): boolean {
    return this.a.standing === 0 || this.b.standing === 0;
  }

  private playTurn(): void {
    this.box.say?.(`Turn ${this.turns + 1}`);
    const first = this.rollOff();
    const second = first === this.aPlayer ? this.bPlayer : this.aPlayer;
    const firstBefore = first.side.standing;
    const secondBefore = second.side.standing;
    let firstNext = 0;
    let secondNext = 0;
    while (firstNext < first.side.figures.length || secondNext < second.side.figures.length) {
      firstNext = this.activateNext(first, firstNext);
      secondNext = this.activateNext(second, secondNext);
    }
    if (this.over) return;
    if (first.side.standing < firstBefore) this.combat.testMorale(first.side);
    if (second.side.standing < secondBefore) this.combat.testMorale(second.side);
  }

  private rollOff(): Player {
    for (;;) {
      this.box.spend(1, "rolling off for the first activation");
      const a = this.a.rollOff();
      const b = this.b.rollOff();
      this.box.say?.(
        `Band a rolls ${a} and band b ${b}. ${a === b ? "A tie" : `Band ${a > b ? "a" : "b"} goes first`}.`,
      );
      if (a !== b) return a > b ? this.aPlayer : this.bPlayer;
    }
  }

  /** Activates the player's first standing figure from `from` on, and gives the place after it. */
  private activateNext(player: Player, from: number): number {
    const { figures } = player.side;
    let next = from;
    while (next < figures.length && !figures[next]!.standing) next++;
    if (next < figures.length && !this.over) player.activate(figures[next]!);
    return next + 1;
  }
}

function rollCall({ name, figures }: Side): string {
  const fielded = figures
    .filter(({ inBand }) => inBand)
    .map((figure) => `${figure.name} (${listOut(figure.arms.map((arm) => arm.name)) || "unarmed"})`);
  return `Band ${name} fields ${listOut(fielded) || "nobody"}.`;
}
