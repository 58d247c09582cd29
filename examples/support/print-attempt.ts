import { stripVTControlCharacters } from "node:util";
import type { AttemptEvent, Issue } from "guarded-node/core";

/** An `onAttempt` that shows what came back, what was repaired, what was wrong and what was fed back. */
export function printAttempt({
  node,
  sample,
  part,
  recheck,
  number,
  reply,
  repairs,
  issues,
  warnings,
  failure,
  feedback,
}: AttemptEvent): void {
  const piece = part === 0 ? "other fields" : part && `piece ${part}`;
  const name = [node, sample && `sample ${sample}`, piece, `attempt ${number}`].filter(Boolean).join(", ");
  const rejected = `rejected${recheck ? " once the list was joined" : ""} (${failure})`;
  console.log(`\n${name}: ${failure ? rejected : "accepted"}`);
  if (!recheck) printField("came back", reply);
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
