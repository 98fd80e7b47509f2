// Figures as the rules keep them, and as a told trial words them.

/** Sums of cents aren't exact in binary, so money is kept to a millionth of a dollar. */
export const tidy = (money: number): number => Math.round(money * 1e6) / 1e6;

export const short = (value: number): string => value.toLocaleString("en-US", { maximumFractionDigits: 2 });

export const percent = (share: number): string => `${short(share * 100)}%`;

export function cash(money: number): string {
  const cents = Number.isInteger(tidy(money)) ? 0 : 2;
  return `$${money.toLocaleString("en-US", { minimumFractionDigits: cents, maximumFractionDigits: cents })}`;
}

/** What every parameter that is a share or a chance has in common. */
export const SHARE = { min: 0, max: 1, unit: "%" } as const;
