import { printable } from "#engine";

/** JSON with a line end, in which whatever a terminal would obey is an escape. It still parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return `${JSON.stringify(value, undefined, indent).split("\n").map(printable).join("\n")}\n`;
}
