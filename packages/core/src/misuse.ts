export function expectOneOf(option: string, value: unknown, allowed: readonly string[]): void {
  if (allowed.some((choice) => choice === value)) return;
  const choices = allowed.map((choice) => `"${choice}"`).join(", ");
  throw new TypeError(`${option} must be one of ${choices}, not ${JSON.stringify(value)}.`);
}

export function expectPositive(option: string, value: number): void {
  if (typeof value !== "number" || !(value > 0)) {
    throw new TypeError(`${option} must be a number above 0, not ${String(value)}.`);
  }
}
