import { isContainer, sameValue } from "../../json/same-value.js";
import { clip, printable } from "../../json/text.js";
import { allOf, andThen } from "../../types/maybe-promise.js";
import type { ReadSettings } from "../../types/reader-settings.js";
import type { MaybePromise } from "../../types/maybe-promise.js";
import type { SchemaResult, Target } from "../../types/target.js";
import type { Rejected, Verdict } from "../../types/verdict.js";
import type { Extraction, Finding } from "../extract/extract-values.js";
import { findOmissionAfter } from "../repair/comments.js";
import type { Fault } from "../repair/faults.js";
import { nestedReader } from "../repair/read-leniently.js";
import { type Broken, isWhole, lengthOf, type Reading, type Whole } from "../repair/reading.js";
import { joinRepairs, RepairLog } from "../repair/repair-log.js";
import { matchesAt, skipSpace } from "../text/marks.js";
import { findCutDraft } from "./find-cut-draft.js";
import { findObjection, findRetraction } from "./find-retraction.js";
import { reject, rejectFault } from "./reject.js";
import { toVerdict } from "./to-verdict.js";

export const JSON_VALUE = "a JSON value";

/** With more different values than this, nobody could say which was meant. */
const MAX_CANDIDATES = 64;

/** Picks the one value that the reply offers as its answer and the schema takes, or says why there is none. */
export function chooseValue<T>(
  text: string,
  extraction: Extraction,
  settings: ReadSettings,
  target: Target<T>,
): MaybePromise<Verdict<T>> {
  return new Choice(text, extraction, settings, target).make();
}

class Choice<T> {
  /** The answers, or the asides if there is none. */
  private readonly contenders: readonly Finding[];

  constructor(
    private readonly text: string,
    private readonly extraction: Extraction,
    private readonly settings: ReadSettings,
    private readonly target: Target<T>,
  ) {
    const { findings } = extraction;
    const answers = findings.filter(({ presentedAs }) => presentedAs === "answer");
    this.contenders =
      answers.length > 0 ? answers : findings.filter(({ presentedAs }) => presentedAs === "aside");
  }

  make(): MaybePromise<Verdict<T>> {
    const { fatal } = this.extraction;
    if (fatal) return rejectFault(this.text, fatal.fault, this.settings.limits, fatal.value);
    const readings = this.contenders.map(({ reading }) => reading);
    if (readings.length === 0) return this.rejectNoJson();
    const { kinds } = this.target;
    const wantsList = kinds?.has("array") && !kinds.has("object");
    if (!wantsList || readings.some(({ value }) => Array.isArray(value))) return this.takeOne(readings);
    const gap = findGapInItems(this.text, readings);
    if (gap) return this.rejectFor(gap);
    return readings.length > 1 ? this.takeAsList(readings) : this.takeOne(readings);
  }

  private takeAsList(readings: readonly Reading[]): MaybePromise<Verdict<T>> {
    const list = joinValues(this.text, readings.filter(isWhole));
    if (!list) return this.rejectFor(readings[1]);
    return andThen(this.fit(list), (result) => this.conclude(list, result));
  }

  private takeOne(readings: readonly Reading[]): MaybePromise<Verdict<T>> {
    const [only] = readings;
    if (readings.length === 1 && only && isWhole(only))
      return andThen(this.fit(only), (result) => this.conclude(only, result));
    const distinct: Whole[] = [];
    for (const reading of readings.filter(isWhole)) {
      if (distinct.some((earlier) => isRepeat(this.text, earlier, reading))) continue;
      if (distinct.push(reading) > MAX_CANDIDATES) return this.rejectFor(distinct[1]);
    }
    const tried = distinct.map((reading) => andThen(this.fit(reading), (result) => ({ reading, result })));
    return andThen(allOf(tried), (results) => {
      const [chosen, second] = results.filter(({ result }) => result.ok);
      if (second) return this.rejectFor(second.reading);
      if (!chosen) {
        // The longest is the likeliest to be the answer, so its faults are the ones to report.
        const longest = readings.reduce((best, next) => (lengthOf(next) > lengthOf(best) ? next : best));
        const match = results.find(({ reading }) => !longest.fault && isRepeat(this.text, reading, longest));
        return match ? this.conclude(match.reading, match.result) : this.rejectFor(longest);
      }
      const others = readings.filter(
        (other) => other !== chosen.reading && (other.fault || !isRepeat(this.text, chosen.reading, other)),
      );
      if (others.length > MAX_CANDIDATES) return this.rejectFor(others[0]);
      const rival = others.find((other) =>
        isRival(this.text, chosen.reading, other, this.target.kinds !== undefined),
      );
      return rival ? this.rejectFor(rival) : this.conclude(chosen.reading, chosen.result);
    });
  }

  private fit(reading: Whole): MaybePromise<SchemaResult<T>> {
    return this.target.fit(reading, nestedReader(this.settings));
  }

  private conclude(chosen: Whole, result: SchemaResult<T>): Verdict<T> {
    const { text } = this;
    const repairs = new RepairLog().addAll(this.extraction.repairs);
    let lastEnd = chosen.end;
    for (const { reading, fence } of this.extraction.findings) {
      if (reading.start === chosen.start && fence !== undefined) repairs.note("fence", fence);
      if (reading.start >= chosen.start && reading.start < chosen.end) continue;
      const repeats = !reading.fault && isRepeat(text, chosen, reading);
      if (repeats) lastEnd = Math.max(lastEnd, reading.end);
      repairs.note(repeats ? "repeated-value" : "other-value", reading.start);
    }
    const isSeries = chosen.repairs[0]?.code === "joined-values";
    const omission = findOmissionAfter(text, chosen.end, isSeries);
    if (omission) return rejectFault(text, omission, this.settings.limits, chosen.value);
    const doubt = result.ok && this.findDoubt(chosen, lastEnd);
    if (doubt) return rejectFault(text, doubt, this.settings.limits, chosen.value);
    const source = {
      text,
      repairs: joinRepairs(repairs.toList(), chosen.repairs),
      warnings: chosen.warnings,
    };
    return toVerdict(result, source, this.settings.tolerance);
  }

  /** What the reply says after `end`, where it last gave the chosen value, that shows it not to be the final one. */
  private findDoubt(chosen: Whole, end: number): Fault | undefined {
    const { text, extraction } = this;
    if (end === text.length) return undefined;
    const variant = extraction.findings.findLast(
      ({ presentedAs, reading }) => presentedAs === "variant" && reading.start >= end,
    )?.reading;
    if (variant && isRival(text, chosen, variant, true))
      return { code: "several-values", offset: variant.start };
    const mayBeDraft =
      this.settings.finish === undefined &&
      extraction.repairs.some(({ code, offset = 0 }) => code === "prose" && offset < chosen.start);
    return (
      findRetraction(text, end, chosen.value, this.target.expectedAt) ??
      (mayBeDraft ? findCutDraft(text, chosen.start, end) : undefined) ??
      findObjection(text, chosen.start, end)
    );
  }

  /** Rejects the reply for a value that is broken, or one too many. */
  private rejectFor(reading: Reading | undefined): Rejected {
    const fault = reading?.fault ?? { code: "several-values", offset: reading?.start ?? 0 };
    return rejectFault(this.text, fault, this.settings.limits, reading?.fault && reading.value);
  }

  private rejectNoJson(): Rejected {
    const hasExample = this.extraction.findings.length > 0;
    const received = hasExample ? "only an example" : `"${printable(clip(this.text.trim(), 80))}"`;
    const { kinds } = this.target;
    // Asked for JSON, a model wraps a lone word or number in an object.
    const isLone = kinds !== undefined && !kinds.has("object") && !kinds.has("array");
    const quoted = kinds?.has("string") ? ", in double quotes if it is text" : "";
    const [expected, suggestion] = isLone
      ? ["the answer alone", `reply with the answer and nothing else${quoted}`]
      : [JSON_VALUE, "reply with the JSON value and nothing else"];
    const message = `expected ${expected}, found ${received}`;
    return reject("no-json", { code: "no-json", message, expected, received, suggestion });
  }
}

function isRepeat(text: string, first: Whole, second: Whole): boolean {
  // Comparing a long value with each of many short ones would be quadratic.
  const ratio = (lengthOf(first) + 100) / (lengthOf(second) + 100);
  if (ratio > 4 || ratio < 1 / 4) return false;
  if (!first.lossy && !second.lossy) return sameValue(first.value, second.value);
  return text.slice(first.start, first.end) === text.slice(second.start, second.end);
}

/** Whether `other`, which does not fit the schema, may still be what the model meant in place of `chosen`. */
function isRival(text: string, chosen: Whole, other: Reading, hasSchema: boolean): boolean {
  // What comes first and does not fit is a template or a draft. What cannot be read might have fitted.
  if (!other.fault && other.start < chosen.start) return false;
  if (other.fault && !hasSchema) return true;
  if (Array.isArray(chosen.value) && Array.isArray(other.value)) return true;
  const keys = keysOf(chosen.value);
  if (!other.fault) return [...keysOf(other.value)].some((key) => keys.has(key));
  const words = text
    .slice(other.start, other.end)
    .toLowerCase()
    .split(/["'“”`{}[\]:,\n\\]/);
  return words.some((word) => keys.has(word.trim()));
}

/** The keys of an object, of the objects in a list, and of the object inside an envelope. */
function keysOf(value: unknown): Set<string> {
  if (!isContainer(value)) return new Set();
  const members = Object.values(value);
  const objects = Array.isArray(value) || members.length === 1 ? [value, ...members] : [value];
  const keys = objects.flatMap((object) =>
    isContainer(object) && !Array.isArray(object) ? Object.keys(object) : [],
  );
  return new Set(keys.map((key) => key.toLowerCase()));
}

/** What may stand between the items of a list that has no brackets: a comma, a bullet, a number, fence marks. */
const SEPARATOR = /^[\s,]*(?:```\s*```\w*\s*)?(?:(?:[-*]|\d+[.)])\s+)?$/;

const ELLIPSIS = /(?:,\s*)?(?:\.\.\.|…)/y;

/** An item that is broken, or left out after the last. No item is dropped to make a list pass. */
function findGapInItems(text: string, items: readonly Reading[]): Broken | undefined {
  const broken = items.find((item) => item.fault !== undefined);
  if (broken) return broken;
  const offset = skipSpace(text, items.at(-1)?.end ?? 0);
  const code = matchesAt(ELLIPSIS, text, offset)
    ? "ellipsis"
    : text[offset] === "{"
      ? "not-a-value"
      : undefined;
  return (
    code && { start: offset, end: offset, value: items.map(({ value }) => value), fault: { code, offset } }
  );
}

/** Makes one list of values that stand side by side or one a line. Prose between them could mean anything. */
function joinValues(text: string, items: readonly Whole[]): Whole | undefined {
  const [first] = items;
  if (!first) return undefined;
  const repairs = new RepairLog();
  repairs.note("joined-values", first.start);
  let end = first.start;
  for (const item of items) {
    if (item.start - end > 200 || !SEPARATOR.test(text.slice(end, item.start))) return undefined;
    repairs.addAll(item.repairs);
    end = item.end;
  }
  return {
    start: first.start,
    end,
    value: items.map(({ value }) => value),
    lossy: items.some(({ lossy }) => lossy),
    spelled: () => items.map(({ spelled, value }) => spelled?.() ?? value),
    repairs: repairs.toList(),
    warnings: items.flatMap(({ warnings }, index) =>
      warnings.map((issue) => ({ ...issue, path: [index, ...issue.path] })),
    ),
  };
}
