import { structuredPatch } from "diff";
import { canonicalJson, clip, count, printable } from "#engine";
import type { Mismatch } from "#tooling";
import type { Spool } from "../files/spool.js";
import type { Colors } from "../io.js";

const MAX_DIFF_LINES = 40;
const MAX_WIDTH = 300;
const LEAD_IN = 40;

/** Where a case is in the fixture files. */
export interface CaseLocation {
  readonly file: string;
  readonly line: number;
  id?: string | number | undefined;
}

export interface Problem extends CaseLocation, Mismatch {
  /** `changed` and `waived` are differences from `--base`. */
  readonly kind: "failed" | "broken" | "changed" | "waived";
  /** The case is gone, so its line is the one that it had at `--base`. */
  readonly removed?: true;
}

/** What one run of `check` found. */
export interface CheckResult {
  passed: number;
  readonly problems: Problem[];
  readonly passes: Spool<CaseLocation> | undefined;
}

export interface Surroundings {
  readonly colors: Colors;
  /** A file's path from the root of its repository. */
  readonly fromRoot: (file: string) => string;
}

export function nameOf({ file, line, id }: CaseLocation): string {
  return printable(`${file}:${line}${id === undefined ? "" : ` ${clip(String(id), 100)}`}`);
}

/** The lines under a problem's message, safe to print: its issues, or a diff from expected (-) to actual (+). */
export function detailsOf({ details = [], expected, actual }: Problem): string[] {
  if (actual === undefined) return [...details];
  const [before, after] = [expected, actual].map((value) =>
    value === undefined ? "" : `${canonicalJson(value, 2)}\n`,
  ) as [string, string];
  // Comparing two long values that share little takes quadratic time.
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: 1000 });
  const lines = patch
    ? patch.hunks.flatMap((hunk, index) => (index > 0 ? ["…", ...hunk.lines] : hunk.lines))
    : ["the values differ in over 1,000 lines"];
  const shown = lines
    .slice(0, MAX_DIFF_LINES)
    .map((line) => printable(clip(fromFirstChange(line, lines), MAX_WIDTH)));
  return lines.length > shown.length
    ? [...shown, `… and ${count(lines.length - shown.length, "more line")}`]
    : shown;
}

/** A long line loses the start that it shares with its counterpart, or clipping would leave the two alike. */
function fromFirstChange(line: string, lines: readonly string[]): string {
  const sign = line.charAt(0);
  if (line.length <= MAX_WIDTH || sign === " ") return line;
  let shared = 0;
  for (const other of lines.filter((each) => each.startsWith(sign === "+" ? "-" : "+"))) {
    let at = 1;
    while (at < line.length && line[at] === other[at]) at++;
    shared = Math.max(shared, at);
  }
  return shared < MAX_WIDTH - LEAD_IN ? line : `${sign}…${line.slice(shared - LEAD_IN)}`;
}

export function totalsOf({ passed, problems }: CheckResult): Record<"passed" | Problem["kind"], number> {
  const totals = { passed, failed: 0, broken: 0, changed: 0, waived: 0 };
  for (const { kind } of problems) totals[kind]++;
  return totals;
}

export function summaryOf(result: CheckResult): string {
  const totals = Object.entries(totalsOf(result)).filter(([kind, total]) => total > 0 || kind === "passed");
  return totals.map(([kind, total]) => `${total} ${kind}`).join(", ");
}
