// Loop-invariant lists. One that a loop builds on each pass, such as the foes who are left, is built again only after
// something that it was built from has changed. From the same values it would come out the same, and without an error.
import { groupBy, listAt } from "../../collections/groups.ts";
import { flatten, type Instruction, instruction, isRegister, type Operand, register } from "../ir/ir.ts";
import { rewrite, type Routine } from "../ir/ir.ts";

/** These change nothing, and read nothing but their inputs, and a field or an item of those. */
const PURE =
  /^(move|add|subtract|multiply|increment|min|max|[=!<>]=?|whole|finite|defined|within|get|length|item|if|loop)$/;

/** An empty list, the loop that fills it, and all the instructions from the one to the other. */
interface Build {
  start: Instruction;
  fill: Instruction;
  all: ReadonlySet<Instruction>;
}

/** Those in a loop's body, but not in the loops within it. */
function buildsIn(body: readonly Instruction[]): Build[] {
  return body.flatMap((start, i) => {
    if (start.op !== "list") return start.op === "loop" ? [] : (start.bodies ?? []).flatMap(buildsIn);
    const end = start.inputs.length > 0 ? -1 : body.findIndex((one, j) => j > i && one.op === "loop");
    return end < 0 ? [] : { start, fill: body[end]!, all: new Set(flatten(body.slice(i, end + 1))) };
  });
}

const mayHoldThings = (input: Operand) => isRegister(input) && input.sort !== "number" && input.sort !== "text";

class Uses {
  private readonly setters: Map<Operand | undefined, Instruction[]>;
  private readonly readers = new Map<Operand | undefined, Instruction[]>();

  constructor(all: readonly Instruction[]) {
    this.setters = groupBy(all, ({ to }) => to);
    for (const one of all) for (const input of one.inputs) listAt(this.readers, input).push(one);
  }

  /** Whether it does nothing but fill its list. Steps may be counted ahead of the loop, as that part is run each time. */
  isPure({ start, fill, all }: Build): boolean {
    const inLoop = new Set(flatten([fill]));
    return [...all].slice(1).every((one) => {
      if (one.inputs.includes(start.to!)) return one.op === "push" && inLoop.has(one);
      if (one.op === "spend" || one.op === "poll") return !inLoop.has(one);
      if (one.target) return inLoop.has(one.target);
      return PURE.test(one.op) && !one.to?.name && listAt(this.readers, one.to).every((reader) => all.has(reader));
    });
  }

  /** Whether the list is only looked at once it is built, under this name and any other. */
  isOnlyRead(list: Operand, build: Build): boolean {
    const looks = ({ op, to }: Instruction) =>
      op === "move" ? this.isOnlyRead(to!, build) : op === "length" || op === "item" || op === "defined";
    return (
      this.setters.get(list)!.length === 1 &&
      listAt(this.readers, list).every((one) => build.all.has(one) || looks(one))
    );
  }

  /** The instructions after which the list may come out otherwise. */
  changesTo({ all }: Build, among: readonly Instruction[]): Instruction[] {
    const read = new Set<unknown>([...all].flatMap(({ inputs, slots = [] }) => [...inputs, ...slots]));
    return among.filter((one) => {
      const { op, to, inputs, slots } = one;
      if (all.has(one)) return false;
      if (read.has(to) || op === "setItem" || (op === "set" && read.has(slots![0]))) return true;
      // Nothing else can reach a list that is still being built.
      if (op === "push") return this.setters.get(inputs[0])?.some((setter) => setter.op !== "list") ?? true;
      return (op === "runtime" || op === "call" || op === "roll") && inputs.some(mayHoldThings);
    });
  }
}

export function reuseLists(routine: Routine): void {
  const all = flatten(routine.body);
  const uses = new Uses(all);
  const edited = new Map<Instruction, Instruction[]>();
  const edit = (one: Instruction) => edited.get(one) ?? edited.set(one, [one]).get(one)!;
  for (const loop of all) {
    const body = loop.op === "loop" ? loop.bodies![0]! : [];
    for (const build of buildsIn(body)) {
      const { start, fill } = build;
      const changes = uses.isPure(build) && uses.isOnlyRead(start.to!, build) && uses.changesTo(build, flatten(body));
      // Nothing is saved if every pass changes it.
      if (!changes || changes.some((one) => body.includes(one))) continue;
      const isStale = register("number", "stale");
      const mark = (value: number) => instruction("move", isStale, [value]);
      start.to!.name = "kept";
      edit(loop).unshift(mark(1));
      for (const one of changes) edit(one).push(mark(1));
      edit(start).shift();
      edited.set(fill, [instruction("if", undefined, [isStale], { bodies: [[start, fill, mark(0)], []] })]);
    }
  }
  if (edited.size > 0) routine.body = rewrite(routine.body, (one) => edited.get(one));
}
