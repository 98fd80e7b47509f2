/** Trials are played in batches whose ends depend on trial numbers alone. */
export const BATCH = 2000;

/** A flag's or category's value in each trial of a batch: its place among the values from 1, or 0 where unset. */
export type CodeColumn = Uint16Array;
/** NaN where unset. */
export type NumberColumn = Float64Array;
export type Column = CodeColumn | NumberColumn;

const FLAG_VALUES = [false, true] as const;

/** An outcome as every case of a scenario records it. */
export type Measure = { name: string } & (
  | { kind: "number" }
  | { kind: "flag" }
  | { kind: "category"; values: readonly string[] }
);

export function valuesOf(measure: Measure): readonly (string | boolean)[] {
  return measure.kind === "category" ? measure.values : FLAG_VALUES;
}

export function newColumn({ kind }: Measure): Column {
  return kind === "number" ? new Float64Array(BATCH) : new Uint16Array(BATCH);
}

/** Of counts by code, all but those of the trials that left the outcome unset. */
export function timesSet(counts: Float64Array): number {
  return counts.subarray(1).reduce((sum, count) => sum + count, 0);
}
