import { printable } from "#engine";
import { inertInCiLog } from "./inert-in-ci-log.js";

/** JSON with a line end, in which whatever a terminal or a CI runner would obey is an escape. It still parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return `${inertInCiLog(JSON.stringify(value, undefined, indent).split("\n").map(printable).join("\n"))}\n`;
}
