import { stripVTControlCharacters } from "node:util";
import type { AttemptEvent, Issue } from "guarded-node/core";

/** An `onAttempt` that shows what came back, what was repaired, what was wrong and what was fed back. */
export function printAttempt({
  node,
  number,
  reply,
  repairs,
  issues,
  warnings,
  failure,
  feedback,
}: AttemptEvent): void {
  console.log(`\n${node}, attempt ${number}: ${failure ? `rejected (${failure})` : "accepted"}`);
  printField("came back", reply);
  printField("repaired", [...new Set(repairs.map((repair) => repair.code))].join(", "));
  printField("wrong", issues.map(describe).join("\n"));
  printField("warned", warnings.map(describe).join("\n"));
  printField("fed back", feedback);
}

export function printField(label: string, text: string): void {
  // A model's text must not drive the terminal.
  const lines = stripVTControlCharacters(text)
    .split(/\r?\n/)
    .map((line) => line.replace(/\p{Cc}/gu, " "));
  if (text) console.log(`  ${label.padEnd(10)} ${lines.join(`\n${" ".repeat(13)}`)}`);
}

function describe({ path, message }: Issue): string {
  return path.length > 0 ? `${path.join(".")}: ${message}` : message;
}
