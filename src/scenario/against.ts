// Which cases are compared with which.
import { fold, match } from "../words/names.ts";
import { counted, listOut } from "../words/lists.ts";
import { atPoint, caseKey, type DraftCase, type DraftVariant } from "./cases.ts";
import type { Problems } from "./problems.ts";
import type { Axis, SweepValue } from "./sweep.ts";
import type { Mapping, Typed } from "./typed.ts";
import { readChoice } from "./words.ts";

/** Places among the cases: one, and its baseline. */
export type Comparison = readonly [number, number];

export interface Comparisons {
  pairs: Comparison[];
  /** The swept paths that the baselines differ in, when `against` is a point of the sweep. */
  along: string[];
}

interface Setting {
  variants: readonly DraftVariant[];
  axes: readonly Axis[];
  cases: readonly DraftCase[];
  problems: Problems;
}

const EACH = "each";
const MAX_COMPARISONS = 100_000;

export function readAgainst(typed: Typed | undefined, setting: Setting): Comparisons {
  const { variants, cases, problems } = setting;
  const places = new Map(cases.map(({ variant, point }, i) => [caseKey(variant, point), i]));
  const names = variants.map(({ name }) => name);
  let along: string[] = [];
  let baselines: (of: DraftCase) => string[] = ({ point }) => [caseKey(names[0]!, point)];

  if (typed?.kind === "mapping") {
    const fixed = readPoint(typed, setting);
    if (fixed.size === 0) return { pairs: [], along };
    along = [...fixed.keys()].map((axis) => setting.axes[axis]!.path);
    baselines = ({ variant, point }) => [
      caseKey(
        variant,
        point.map((value, axis) => fixed.get(axis) ?? value),
      ),
    ];
  } else if (typed?.kind === "word" && fold(typed.text) === EACH && match(EACH, names) === undefined) {
    const total = (cases.length * (names.length - 1)) / 2;
    if (total > MAX_COMPARISONS)
      problems.stop(typed, `This makes ${counted(total, "comparison")}, and 100,000 is the most.`);
    if (names.length < 2) problems.add(typed, "There are no variants to compare with each other.");
    baselines = ({ variant, point }) => names.slice(0, names.indexOf(variant)).map((name) => caseKey(name, point));
  } else if (typed) {
    const baseline = readChoice(typed, "variant", names, problems);
    baselines = ({ point }) => (baseline === undefined ? [] : [caseKey(baseline, point)]);
  }

  const wanted = cases.flatMap((one, i) => baselines(one).map((key) => [i, places.get(key)] as const));
  const orphans = wanted.filter(([, baseline]) => baseline === undefined).length;
  if (orphans > 0)
    problems.warnings.add(typed, `where skips the baseline of ${counted(orphans, "comparison")}, which can't be made.`);
  return { pairs: wanted.filter((pair): pair is Comparison => pair[1] !== undefined && pair[0] !== pair[1]), along };
}

/** The values that `against` names, by axis. */
function readPoint(typed: Mapping, { variants, axes, cases, problems }: Setting): Map<number, SweepValue> {
  const { draft } = variants[0]!;
  const fixed = new Map<number, SweepValue>();
  if (typed.entries.length === 0)
    problems.add(typed, "against needs a variant's name, or a point such as { lawyer_fee: 0 }.");
  for (const { key, value } of typed.entries) {
    const path = draft.lookUp(key)?.path;
    if (path === undefined) continue;
    const axis = axes.findIndex((swept) => swept.path === path);
    if (axis < 0) {
      problems.add(key, `${path} isn't swept, so there is no such point to compare against. Add it to sweep.`);
      continue;
    }
    const before = problems.count;
    const wanted = atPoint(draft, [axes[axis]!], [value]).point[0]!;
    const swept = [...new Set(cases.map(({ point }) => point[axis]!))];
    if (swept.includes(wanted)) fixed.set(axis, wanted);
    else if (axes[axis]!.pinned)
      problems.warnings.add(key, `${path} is pinned by --set, so nothing is compared against ${wanted}.`);
    else if (problems.count === before) {
      problems.add(value, `No case has ${path} at ${wanted}. Choose from ${listOut(swept.map(String), "or")}.`);
    }
  }
  return fixed;
}
