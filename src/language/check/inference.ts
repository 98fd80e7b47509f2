// Works types out by spreading them: when what a task read has grown, the task is done again.
import { ANY, depthOf, isTooNested, join, TOO_NESTED, type Type } from "../types.ts";

export interface Task {
  work(): void;
  queued: boolean;
  /** What to do if it makes a type that never stops growing. */
  giveUp?(why: string): void;
}

/** Whatever `from` comes to hold, `to` does too. */
export class Link implements Task {
  queued = false;
  private readonly from: Cell;
  private readonly to: Cell;

  constructor(from: Cell, to: Cell) {
    this.from = from;
    this.to = to;
  }

  work(): void {
    this.to.grow(this.from.read());
  }
}

/** No script that a person writes comes near this, and it keeps the time in proportion to the length. */
const MOST_RUNS_A_TASK = 100;
const SPARE_RUNS = 20_000;
/** A type that has deepened this often is being put inside itself, and would go on for ever. */
const MOST_DEEPENINGS = 8;
const HOLDS_ITSELF =
  "A list or record can't be put inside itself, even as a copy, and nor can one item of a list hold another. " +
  "To point to another, keep its name or its place in the list, as in: orc.target = 2";

export class Inference {
  current: Task | undefined;
  /** Why some type has grown too large, if one has. Nothing that was worked out can then be trusted. */
  overgrown: string | undefined;
  private queue: Task[] = [];
  private runsLeft = SPARE_RUNS;

  /** Does a task now, and again whenever a cell that it read grows. */
  now(task: Task): void {
    this.runsLeft += MOST_RUNS_A_TASK;
    this.run(task);
  }

  /** Keeps a long chain of functions off the stack. */
  later(work: () => void): void {
    this.enqueue({ work, queued: false });
  }

  enqueue(task: Task): void {
    if (!task.queued) this.queue.push(task);
    task.queued = true;
  }

  /** False if it had to give up. */
  settle(): boolean {
    while (this.queue.length > 0 && this.runsLeft > 0 && !this.overgrown) {
      const tasks = this.queue;
      this.queue = [];
      for (const task of tasks) if (!this.overgrown) this.run(task);
    }
    return this.queue.length === 0 && !this.overgrown;
  }

  private run(task: Task): void {
    const outer = this.current;
    this.current = task;
    this.runsLeft--;
    task.queued = false;
    task.work();
    this.current = outer;
  }
}

/** Something that tasks depend on. Those that have watched it are done again when it changes. */
export class Signal {
  protected readonly inference: Inference;
  /** Most have one watcher or two, and a set is large. */
  private first: Task | undefined;
  private second: Task | undefined;
  private others: Set<Task> | undefined;

  constructor(inference: Inference) {
    this.inference = inference;
  }

  watch(): void {
    const { current } = this.inference;
    if (current && current !== (this.first ??= current) && current !== (this.second ??= current))
      (this.others ??= new Set()).add(current);
  }

  changed(): void {
    if (this.first) this.inference.enqueue(this.first);
    if (this.second) this.inference.enqueue(this.second);
    if (this.others) for (const task of this.others) this.inference.enqueue(task);
  }
}

/** A type that only ever grows. */
export class Cell extends Signal {
  type: Type = ANY;
  private deepenings = 0;

  read(): Type {
    this.watch();
    return this.type;
  }

  grow(more: Type): void {
    const { inference } = this;
    const type = inference.overgrown ? this.type : join(this.type, more);
    if (type === this.type) return;
    if (isTooNested(type) || (depthOf(type) > depthOf(this.type) && ++this.deepenings > MOST_DEEPENINGS)) {
      inference.overgrown = isTooNested(type) ? TOO_NESTED : HOLDS_ITSELF;
      inference.current?.giveUp?.(inference.overgrown);
      return;
    }
    this.type = type;
    this.changed();
  }
}
