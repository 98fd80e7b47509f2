/** Says something on standard error, which keeps standard output for results. Control codes from a file are dropped. */
export function tell(message: string): void {
  process.stderr.write(`${message.replaceAll(/(?!\n)\p{Cc}/gu, " ")}\n`);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
