// Variants and sweeps, multiplied into cases.
import { fold } from "../words/names.ts";
import { counted } from "../words/lists.ts";
import type { Draft } from "./draft.ts";
import type { Layer } from "./origins.ts";
import { type Axis, type SweepValue, sweepValue } from "./sweep.ts";
import type { Typed } from "./typed.ts";
import type { Where } from "./where.ts";

export const MAX_CASES = 10_000;
const MAX_COMBINATIONS = 1_000_000;

export interface DraftVariant {
  name: string;
  draft: Draft;
}

export interface DraftCase {
  variant: string;
  /** By axis. */
  point: SweepValue[];
  draft: Draft;
}

export interface Expansion {
  variants: readonly DraftVariant[];
  axes: readonly Axis[];
  where: Where | undefined;
  /** What a refusal for too many cases points at. */
  blame: Typed | undefined;
}

export function caseKey(variant: string, point: readonly SweepValue[]): string {
  return JSON.stringify([variant, point]);
}

/** Lays one value on each axis over a draft. */
export function atPoint(start: Draft, axes: readonly Axis[], values: readonly Typed[]): Omit<DraftCase, "variant"> {
  const draft = start.copy();
  const layer: Layer = { kind: "sweep" };
  const point = axes.map((axis, i) => {
    const before = draft.problems.count;
    draft.apply([{ key: axis.key, value: values[i]! }], layer);
    return sweepValue(axis, values[i]!, draft.problems.count > before ? undefined : draft.lookUp(axis.key)?.setting);
  });
  return { point, draft };
}

/** Each combination that `where` allows, the last path changing fastest. */
function combinations(
  start: Draft,
  axes: readonly Axis[],
  where: Where | undefined,
  found: (values: Typed[]) => void,
): void {
  const values = axes.map((axis) => Array.from({ length: axis.length }, (_, i) => axis.at(i)));
  const read = where?.reads(start.settings) ?? [];
  const chosen: Typed[] = [];

  function choose(draft: Draft, depth: number): void {
    const axis = axes[depth];
    if (!axis) {
      if (!where || where.allows(draft.settings)) found([...chosen]);
      return;
    }
    const matters = read.includes(fold(axis.path.split(".")[0]!)) || (where && draft.hasFormulas);
    for (const value of values[depth]!) {
      if (where?.findings.errors) return;
      chosen[depth] = value;
      choose(matters ? draft.copy(false).apply([{ key: axis.key, value }], { kind: "sweep" }) : draft, depth + 1);
    }
  }
  choose(start, 0);
}

export function expand({ variants, axes, where, blame }: Expansion): DraftCase[] {
  const { problems } = variants[0]!.draft;
  const total = axes.reduce((product, { length }) => product * length, variants.length);
  const fix = "Sweep fewer values, or take larger steps.";
  if (where && total > MAX_COMBINATIONS) {
    problems.stop(
      blame,
      `This makes ${counted(total, "combination")}, and where can choose among a million at most. ${fix}`,
    );
  }
  if (!where && total > MAX_CASES) {
    problems.stop(blame, `This makes ${counted(total, "case")}, and a scenario can have 10,000 at most. ${fix}`);
  }

  const allowed: { variant: DraftVariant; values: Typed[] }[] = [];
  for (const variant of variants) {
    combinations(variant.draft, axes, where, (values) => {
      if (allowed.push({ variant, values }) <= MAX_CASES) return;
      problems.stop(blame, `Even after where, this makes more than the 10,000 cases that a scenario can have. ${fix}`);
    });
  }

  const cases = allowed.map(({ variant, values }) => ({
    variant: variant.name,
    ...atPoint(variant.draft, axes, values),
  }));
  const seen = new Map<string, Typed[]>();
  for (const [i, { variant, point }] of cases.entries()) {
    const { values } = allowed[i]!;
    const twin = seen.get(caseKey(variant, point));
    const axis = twin
      ? Math.max(
          0,
          values.findIndex((value, j) => value !== twin[j]),
        )
      : -1;
    if (twin) problems.add(values[axis], `The sweep of ${axes[axis]!.path} has ${point[axis]} twice.`);
    seen.set(caseKey(variant, point), values);
  }
  return cases;
}
