// Where the exact engine may merge equal states: before each line that rolls, naming what is still live there.
import { type Expression, nodesIn, type Statement } from "../syntax.ts";
import { isHolder } from "../types.ts";
import { Liveness } from "./liveness.ts";
import type { Outcomes } from "./outcomes.ts";
import type { Routine, Unit } from "./routine.ts";

export class Checkpoints {
  /** How many have been rendered. */
  count = 0;
  private readonly routine: Routine;
  private readonly body: readonly Statement[];
  private readonly outcomes: Outcomes | undefined;
  private readonly units = new Map<Statement | Expression, { unit: Unit; counters: readonly string[] }>();
  private known: { liveness: Liveness; firstToRoll: Unit | undefined } | undefined;

  constructor(routine: Routine, body: readonly Statement[], outcomes: Outcomes | undefined) {
    this.routine = routine;
    this.body = body;
    this.outcomes = outcomes;
  }

  /** `counters` are the variables of the loops that it is in. */
  add(place: Statement | Expression, unit: Unit, counters: readonly string[]): void {
    this.units.set(place, { unit, counters });
  }

  /** A simple statement's code, with its checkpoint, and without any work that nothing needs. */
  statement(statement: Statement): string {
    const { unit } = this.units.get(statement)!;
    const js = this.settled().liveness.wasted.has(statement) ? unit.unread!.js : unit.js;
    return js === "" || statement.kind === "stop" ? js : this.before(statement) + js;
  }

  before(place: Statement | Expression): string {
    const { unit, counters } = this.units.get(place)!;
    const { liveness, firstToRoll } = this.settled();
    if (unit.out.acts.length === 0 || (unit === firstToRoll && unit.loops.length === 0)) return "";
    const variables = liveness.liveBefore(place).map((name) => this.routine.variables.js.get(name)!);
    const state = [...variables, ...counters, ...(this.outcomes?.state() ?? [])];
    const restore = state.map((js, i) => `${js} = state[${i}];`).join(" ");
    const halt = this.outcomes ? "if (state === rt.HALTED) return;" : "";
    return `{ const state = stretch.reach(${this.count++}, [${state.join(", ")}]); ${halt} ${restore} }`;
  }

  /** The routine's code, given that of its statements. */
  around(body: string): string {
    if (this.count === 0) return body;
    const held = this.routine.inputs.filter(({ type }) => isHolder(type.type)).map(({ js }) => js);
    return `const stretch = box.solver.stretch([${held.join(", ")}], ${this.outcomes !== undefined}); ${body}`;
  }

  /** Only once the types have settled is it known what rolls. */
  private settled(): NonNullable<Checkpoints["known"]> {
    const { routine, outcomes } = this;
    const mayStop = () =>
      [...(routine.compiler.constants.functions?.values() ?? [])].some(({ body }) =>
        nodesIn(body).some(({ kind }) => kind === "stop"),
      );
    return (this.known ??= {
      liveness: new Liveness(this.body, {
        names: [...routine.variables.js.keys()],
        atEnd: outcomes?.variables() ?? [],
        callsMayStop: outcomes !== undefined && mayStop(),
        unread: (statement) => this.units.get(statement)?.unit.unread?.needs ?? "all",
      }),
      firstToRoll: routine.units.find(({ out }) => out.acts.length > 0),
    });
  }
}
