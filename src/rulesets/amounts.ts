// Amounts as the rules keep them, and as a told trial words them.

/** Sums of cents aren't exact in binary, so money and points are kept to a millionth. */
export const tidy = (amount: number): number => ((amount | 0) === amount ? amount : Math.round(amount * 1e6) / 1e6);

export const short = (value: number): string => value.toLocaleString("en-US", { maximumFractionDigits: 2 });

export const percent = (share: number): string => `${short(share * 100)}%`;

export function cash(money: number): string {
  const cents = Number.isInteger(tidy(money)) ? 0 : 2;
  return `$${money.toLocaleString("en-US", { minimumFractionDigits: cents, maximumFractionDigits: cents })}`;
}
