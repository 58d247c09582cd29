import { z } from "zod";
import { chooseCorrection } from "../corrections/choose-correction.js";
import type { Redact } from "../feedback/condense-issues.js";
import { redactReply } from "../feedback/redaction.js";
import { isPlainObject } from "../json/paths.js";
import { toJson } from "../json/text.js";
import { type AttemptEvent, originOf } from "../loop/attempt-event.js";
import { recordAttempt } from "../loop/record-attempt.js";
import { type AttemptRecord, isWholeReply } from "../types/attempt-record.js";
import { FINISHES } from "../types/reader-settings.js";
import { FAILURES } from "../types/verdict.js";
import { parseLine } from "./parse-line.js";

/**
 * One attempt as a line of a recording, from which the command makes fixtures and reports. A stored format.
 */
export interface RecordedAttempt extends AttemptRecord {
  /** The version of the stored format. */
  readonly v: 1;
  /** When it was recorded, as an ISO time. */
  readonly at?: string | undefined;
  /** The name of the guarded node or function that made the attempt. */
  readonly node: string;
  /** The item's key, in a fan-out. */
  readonly item?: string | undefined;
  /** An id that groups the attempts of one visit. */
  readonly visit: string;
  /** The name of the contract that the reply was checked against, if it has one. */
  readonly contract?: string | undefined;
  /** For a sample or a piece: its place among the visit's attempts, counted from 0. */
  readonly index?: number | undefined;
  /** For a piece: the list's field, as in `list.at`. Empty when the value itself is the list. */
  readonly listAt?: string | undefined;
  /** What followed this attempt: `"retry"`, or how the visit ended. */
  readonly status: string;
  /** What the next attempt was told; empty when none followed. */
  readonly feedback: string;
  /** What the `context` option of `recordTo` picked, so that a fixture can replay the rules. */
  readonly context?: unknown;
}

export interface RecordingOptions {
  /** Takes secrets out of each text before it is written. It is applied after the node's own `redact`. */
  readonly redact?: Redact | undefined;
  /** Picks what to keep of the rules' context, so that a fixture can replay them. By default nothing is kept. */
  readonly context?: ((context: never) => unknown) | undefined;
}

/** An attempt with its whole reply, redacted. */
export async function toRecordedAttempt(
  event: AttemptEvent,
  options: RecordingOptions = {},
): Promise<RecordedAttempt> {
  const origin = originOf(event);
  const redact: Redact = (text) => redactBy(options.redact, redactBy(origin?.redact, text));
  // Changes are asked for to no value that the node's own `redact` alters, but it does not know the recorder's.
  // The issues of a joined list may quote any of its pieces.
  const inheritsSecret = event.recheck
    ? (options.redact ?? origin?.redact) !== undefined
    : !isWholeReply(event) && options.redact !== undefined;
  const secrecy = { schema: origin?.schema, inheritsSecret };
  const { clipped: _clipped, placeholders: _placeholders, ...record } = recordAttempt(event, redact, secrecy);
  const feedback =
    record.redacted && event.feedback
      ? chooseCorrection({ attempts: [record] }, origin?.format ?? "json").feedback
      : redact(event.feedback);
  const context = options.context && toJson(options.context((await origin?.context()) as never));
  const { node, item, visit, contract, status } = event;
  return {
    v: 1,
    at: new Date().toISOString(),
    node,
    item: item && redact(item),
    visit,
    contract,
    status,
    ...placeOf(record, origin?.index, origin?.listAt?.join(".")),
    ...record,
    reply: inheritsSecret ? record.reply : redactReply(event.reply, redact),
    feedback,
    ...(context && { context: JSON.parse(context, (_, value: unknown) => redactLevel(value, redact)) }),
  };
}

/** The number of a sample's or a piece's attempt is not unique in its visit, so its line says more. */
export function placeOf(
  { sample, part }: AttemptRecord,
  index: number | undefined,
  listAt: string | undefined,
): Pick<RecordedAttempt, "index" | "listAt"> {
  if (part !== undefined) return { index, listAt };
  return sample === undefined ? {} : { index };
}

function redactBy(redact: Redact | undefined, text: string): string {
  const result: unknown = redact ? redact(text) : text;
  if (typeof result !== "string") throw new TypeError("redact must return the redacted text.");
  return result;
}

function redactLevel(value: unknown, redact: Redact): unknown {
  if (typeof value === "string") return redact(value);
  if (typeof value === "number") {
    const text = redact(String(value));
    return text === String(value) ? value : text;
  }
  return isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, member]) => [redact(key), member]))
    : value;
}

const Path = z.array(z.union([z.string(), z.number()]));
const Issues = z.array(
  z.looseObject({
    code: z.string(),
    path: Path,
    message: z.string(),
    expected: z.string().optional(),
    received: z.string().optional(),
    suggestion: z.string().optional(),
    excerpt: z.string().optional(),
    line: z.number().optional(),
    column: z.number().optional(),
  }),
);

const RecordedSchema = z.looseObject({
  v: z.literal(1),
  node: z.string(),
  item: z.string().optional(),
  visit: z.string(),
  contract: z.string().optional(),
  status: z.string(),
  number: z.number(),
  sample: z.number().optional(),
  part: z.number().optional(),
  recheck: z.boolean().optional(),
  index: z.number().optional(),
  listAt: z.string().optional(),
  reply: z.string(),
  finish: z.enum(FINISHES).optional(),
  failure: z.enum(FAILURES).optional(),
  issues: Issues,
  warnings: Issues.optional(),
  repairs: z.array(
    z.looseObject({
      code: z.string(),
      offset: z.number().optional(),
      path: Path.optional(),
      count: z.number().optional(),
    }),
  ),
  feedback: z.string(),
  ms: z.number(),
  tokens: z.number().optional(),
});

export function parseRecordedAttempt(line: string): RecordedAttempt {
  return parseLine(line, RecordedSchema) as RecordedAttempt;
}
