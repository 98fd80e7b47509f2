/** An outcome that no statistics can be done on. */
export class OutcomeError extends Error {}

/** Squares of anything larger would overflow. */
const LARGEST = 1e100;

/** Makes 0.1 + 0.2 the same outcome as 0.3, and -0 the same as 0. */
export function tidy(value: number, name: string): number {
  if ((value | 0) === value) return value | 0;
  if (!(Math.abs(value) <= LARGEST))
    throw new OutcomeError(`The outcome ${name} came to ${value}, which can't be measured.`);
  const short = Math.round(value * 1e9) / 1e9;
  return (Math.abs(short - value) <= Math.abs(value) * 1e-14 && !Number.isInteger(value) ? short : value) + 0;
}
