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

/** Without a type checker, a misspelt option would be ignored, and with it the check that it asked for. */
export function expectKnownOptions(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`${owner} needs an object of options.`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new TypeError(`${owner} has no option "${unknown}". It takes ${known.join(", ")}.`);
}
