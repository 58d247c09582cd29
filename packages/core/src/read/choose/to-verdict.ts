import type { RepairCode, Tolerance } from "../../types/repair-codes.js";
import type { Repair } from "../../types/verdict.js";
import type { SchemaResult } from "../../types/target.js";
import type { Issue, Verdict } from "../../types/verdict.js";
import { FAULTS } from "../repair/faults.js";
import { joinRepairs } from "../repair/repair-log.js";
import { locate } from "./reject.js";

/** How a value was got out of a reply, before it met the schema. */
export interface Source {
  readonly text: string;
  readonly repairs: readonly Repair[];
  readonly warnings: readonly Issue[];
}

export const ALREADY_PARSED: Source = { text: "", repairs: [], warnings: [] };

/** Joins what the reader did with what the schema said, and holds both to the tolerance. */
export function toVerdict<T>(result: SchemaResult<T>, source: Source, tolerance: Tolerance): Verdict<T> {
  const repairs = joinRepairs(source.repairs, result.repairs);
  if (tolerance !== "repair") {
    const inText = untolerated(source.repairs, tolerance, source.text);
    const issues = [
      ...inText,
      ...untolerated(result.repairs, tolerance, source.text),
      ...(result.ok ? [] : result.issues),
    ];
    if (issues.length > 0) {
      return {
        ok: false,
        failure: inText.length > 0 ? "syntax" : "schema",
        issues,
        repairs,
        partial: result.aligned,
      };
    }
  }
  if (!result.ok)
    return { ok: false, failure: "schema", issues: result.issues, repairs, partial: result.aligned };
  const warnings = source.warnings.length === 0 ? result.warnings : [...source.warnings, ...result.warnings];
  return { ok: true, value: result.value, repairs, warnings };
}

function tolerates(tolerance: Tolerance, code: RepairCode): boolean {
  if (typeof tolerance !== "string") return tolerance.includes(code);
  return tolerance === "repair" || (tolerance === "fenced" && code === "fence");
}

/** One issue for each code, at the first place that needed it. */
function untolerated(repairs: readonly Repair[], tolerance: Tolerance, text: string): Issue[] {
  const issues = new Map<RepairCode, Issue>();
  for (const { code, offset, path } of repairs) {
    if (issues.has(code) || tolerates(tolerance, code)) continue;
    issues.set(code, {
      code: "repair-not-allowed",
      path: path ?? [],
      message: `needs the repair "${code}", which is not allowed`,
      received: code,
      suggestion: suggestionFor(code, path !== undefined),
      ...(offset === undefined ? {} : locate(text, offset)),
    });
  }
  return [...issues.values()];
}

function suggestionFor(code: RepairCode, isInValue: boolean): string {
  if (code === "kept-backslash") return FAULTS["unclear-escape"].suggestion;
  return isInValue
    ? "write the value exactly as the schema describes it"
    : "reply with valid JSON and nothing else";
}
