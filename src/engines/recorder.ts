// The loop that plays trials into columns. It is generated for each shape of outcomes, as a
// loop over outcomes inside the loop over trials would cost more than most trials do.
import { Unfinished } from "../chance/dice.ts";
import type { SeededBox } from "../chance/seeded-box.ts";
import { generated } from "../language/generated.ts";
import { UNSET } from "../language/runtime.ts";
import type { Playable, Reader } from "../model/ready-case.ts";
import type { Column, Measure } from "../statistics/columns.ts";

/** What a recorder counts as it goes. */
export interface Ledger {
  /** The place in the batch of the trial being played. */
  at: number;
  steps: number;
  unfinished: number;
  counted: number;
  stuckOn?: string;
  /** The lowest trial that was counted. */
  firstCounted: number;
}

/** Plays places `from` up to `to` of the batch that starts at trial `first`. */
export type Recorder = (first: number, from: number, to: number, ledger: Ledger) => void;

/** An outcome that no statistics can be done on. */
export class OutcomeError extends Error {}

/** Squares of anything larger would overflow. */
const LARGEST = 1e100;

/** Makes 0.1 + 0.2 the same outcome as 0.3, and -0 the same as 0. */
function tidy(value: number, name: string): number {
  if (!(Math.abs(value) <= LARGEST))
    throw new OutcomeError(`The outcome ${name} came to ${value}, which can't be measured.`);
  const short = Math.round(value * 1e9) / 1e9;
  return (Math.abs(short - value) <= Math.abs(value) * 1e-14 && !Number.isInteger(value) ? short : value) + 0;
}

function stray(value: string, name: string): never {
  throw new Error(`The model gave ${name} the value "${value}", which it didn't declare.`);
}

function readSource({ reads }: Reader, name: string, into: string): string {
  return `try { ${into} = ${name}(${reads.map((i) => `o${i}`).join(", ")}); } catch (error) { if (error !== UNSET) throw error; }`;
}

function storeSource(measure: Measure, column: number, outcome: number): string {
  const [cell, value, name] = [`c${column}[i]`, `o${outcome}`, `n${outcome}`];
  if (measure.kind === "flag") return `${cell} = ${value} === undefined ? 0 : 1 + +${value};`;
  if (measure.kind === "category") {
    return `${cell} = ${value} === undefined ? 0 : (m${column}.get(${value}) ?? stray(${value}, ${name}));`;
  }
  return `x = +${value}; ${cell} = (x | 0) === x ? x | 0 : ${value} === undefined ? NaN : tidy(x, ${name});`;
}

export function recorderFor(
  playable: Playable,
  box: SeededBox,
  measures: readonly Measure[],
  columns: Column[],
): Recorder {
  const { outcomes, derive, given } = playable;
  const names = outcomes.map(({ name }) => name);
  const own = names.length - derive.length;
  const codes = measures.map(
    (measure) => new Map(measure.kind === "category" ? measure.values.map((v, i) => [v, i + 1]) : []),
  );
  const blank = (measure: Measure, i: number) => `c${i}[i] = ${measure.kind === "number" ? "NaN" : 0};`;
  const store = (measure: Measure, i: number) =>
    names.includes(measure.name) ? storeSource(measure, i, names.indexOf(measure.name)) : blank(measure, i);
  const lines = <Item>(items: readonly Item[], line: (item: Item, i: number) => string) => items.map(line).join("\n");

  const source = `
    const { box, dice, out, play, given, tidy, stray, UNSET, Unfinished } = kit;
    ${lines(names, (_, i) => `const n${i} = kit.names[${i}];`)}
    ${lines(measures, (_, i) => `const c${i} = kit.columns[${i}], m${i} = kit.codes[${i}];`)}
    ${lines(derive, (_, i) => `const d${i} = kit.derive[${i}].read;`)}
    return (first, from, to, ledger) => {
      for (let i = from; i < to; i++) {
        ledger.at = i;
        box.startTrial(first + i);
        try {
          ${lines(names.slice(0, own), (_, i) => `out[n${i}] = undefined;`)}
          play(dice, out);
          ${lines(names, (_, i) => (i < own ? `const o${i} = out[n${i}];` : `let o${i};`))}
          ${lines(derive, (reader, i) => readSource(reader, `d${i}`, `o${own + i}`))}
          let x, counts = ${!given};
          ${given ? readSource(given, "given", "counts") : ""}
          ledger.steps += box.steps;
          if (counts) {
            ${lines(measures, store)}
            if (ledger.counted++ === 0) ledger.firstCounted = first + i;
            continue;
          }
        } catch (error) {
          if (!(error instanceof Unfinished)) throw error;
          ledger.steps += box.steps;
          ledger.unfinished++;
          ledger.stuckOn ??= error.message;
        }
        ${lines(measures, blank)}
      }
    };`;
  const out = Object.fromEntries(names.slice(0, own).map((name) => [name, undefined]));
  const kit = { ...playable, box, dice: box.dice("model"), out, given: given?.read, names, columns, codes };
  const make = generated(["kit"], source, names.join()) as (kit: object) => Recorder;
  return make({ ...kit, tidy, stray, UNSET, Unfinished });
}
