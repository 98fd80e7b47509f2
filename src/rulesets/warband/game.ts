import type { DiceBox } from "../../chance/dice.ts";
import { untilStopped } from "../../model/events.ts";
import { empty } from "./arm.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import { Combat } from "./combat.ts";
import type { Figure, SideName } from "./figure.ts";
import { Ground } from "./ground.ts";
import { Handling } from "./handling.ts";
import { Movement } from "./movement.ts";
import { MIDDLE, Objective } from "./objective.ts";
import { Player, type Tabletop } from "./player.ts";
import { SceneStory } from "./scene-story.ts";
import { type Ending, Side } from "./side.ts";
import type { Winner } from "./sides.ts";

/** A scene between two bands, from setting up to the last turn. */
export class Game implements Tabletop {
  readonly a: Side;
  readonly b: Side;
  readonly ground: Ground;
  readonly handling: Handling;
  readonly combat: Combat;
  readonly movement: Movement;
  readonly objective: Objective | undefined;
  readonly figures: readonly Figure[];
  /** Of a campaign. */
  scene = 1;
  turns = 0;
  /** A house rule ended the scene. */
  stopped = false;
  private scorer: SideName | undefined;
  private readonly onScene;
  private readonly onTurn;
  private readonly onTurnEnd;
  ending: Ending = "time";
  private readonly story: SceneStory | undefined;
  private readonly aPlayer: Player;
  private readonly bPlayer: Player;
  private readonly rules: SkirmishRules;
  private readonly box: DiceBox;
  private readonly terrainDice;

  constructor(rules: SkirmishRules, box: DiceBox) {
    this.rules = rules;
    this.box = box;
    this.ground = new Ground(rules.table_size, rules.terrains.get(rules.terrain)!);
    this.a = new Side("a", rules, this.ground);
    this.b = new Side("b", rules, this.ground);
    this.figures = [...this.a.figures, ...this.b.figures];
    this.handling = new Handling(rules, box.say);
    this.combat = new Combat(rules, { a: this.a, b: this.b }, this.ground, this.handling, box);
    this.onTurn = this.combat.announcer("turn", box, this);
    this.onTurnEnd = this.combat.announcer("turn_end", box);
    this.onScene = this.combat.announcer("scene", box);
    this.movement = new Movement(rules, this.ground);
    this.objective = rules.objective === "none" ? undefined : new Objective(rules, box.say);
    this.story = box.say && new SceneStory(this, rules, box.say);
    this.aPlayer = new Player(this.a, this.b, rules, this, box);
    this.bPlayer = new Player(this.b, this.a, rules, this, box);
    this.terrainDice = box.dice("terrain");
  }

  /** Both bands as they were listed, and nothing on the table. */
  muster(): void {
    empty(this.handling.fallen);
    empty(this.handling.discarded);
    this.a.muster();
    this.b.muster();
  }

  /** Plays a scene with the figures and weapons that the bands have now. */
  play(): Winner {
    const { a, b, objective } = this;
    this.setUp();
    this.stopped = untilStopped(this.playTurns);
    if (this.stopped) untilStopped(() => this.combat.knockOutFallen());
    if (this.over) return this.end(a.standing > 0 ? "a" : b.standing > 0 ? "b" : "draw", "table-cleared");
    return this.scorer ? this.end(this.scorer, "objective") : this.end(objective?.winnerOnTime() ?? "draw", "time");
  }

  private readonly playTurns = (): void => {
    this.scorer = undefined;
    this.turns = 0;
    this.onScene?.({});
    while (this.turns < this.rules.max_turns && !this.over && !this.scorer) {
      this.playTurn(++this.turns);
      this.onTurnEnd?.({});
      this.scorer = this.objective?.scoreTurn(this.a, this.b);
      this.story?.turnEnds(this.turns);
    }
  };

  private setUp(): void {
    const { a, b, ground, objective } = this;
    ground.scatter(this.terrainDice);
    a.deploy();
    b.deploy();
    if (this.rules.tall_terrain_blocks)
      ground.block([...a.fighting, ...b.fighting, ...(objective?.isPoint ? [MIDDLE] : [])]);
    objective?.reset();
    this.story?.setUp();
  }

  private end(winner: Winner, ending: Ending): Winner {
    this.ending = ending;
    this.story?.sceneEnds(winner, ending);
    return winner;
  }

  private get over(): boolean {
    return this.a.standing === 0 || this.b.standing === 0;
  }

  private playTurn(turn: number): void {
    this.box.say?.(`Turn ${turn}`);
    this.combat.turn = turn;
    const aBefore = this.a.standing;
    const bBefore = this.b.standing;
    this.onTurn?.({});
    const first = this.rollOff();
    const second = first === this.aPlayer ? this.bPlayer : this.aPlayer;
    const firstBefore = first === this.aPlayer ? aBefore : bBefore;
    const secondBefore = first === this.aPlayer ? bBefore : aBefore;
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
