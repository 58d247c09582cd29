import { toJson } from "../json/text.js";
import type { ReplyForm } from "../types/attempt-record.js";
import type { MaybePromise } from "../types/maybe-promise.js";
import type { Finish } from "../types/reader-settings.js";
import type { SchemaResult } from "../types/target.js";
import { sourceOf } from "../types/verdict-source.js";
import type { Failure, Issue, Path, Rejected, Verdict } from "../types/verdict.js";

const REPLY = Symbol.for("guarded-node.reply");

export interface ReplyDetails {
  /** How the provider says that the reply ended. Leave it out when that is unknown. */
  readonly finish?: Finish | undefined;
  /** What the call cost, prompt included. Counts toward `tokenBudget`. */
  readonly tokens?: number | undefined;
}

/**
 * A model's text with how it ended and what it cost. Make one with `reply()`: a plain object of this shape is
 * taken for a parsed value.
 */
export interface Reply extends ReplyDetails {
  /** What the model wrote, before any repair. */
  readonly text: string;
}

/**
 * Joins a model's text with how it ended and what it cost. Return it from a guarded function, so that a cut
 * reply is noticed and `tokenBudget` is counted. `null`, which clients give for no text, is an empty reply.
 *
 * @example
 * const triage = guard(
 *   async (ticket: string, { attempt }) => {
 *     const { text, isCutOff, tokens } = await complete(`${ticket}\n${attempt.feedback}`);
 *     return reply(text, { finish: isCutOff ? "length" : "stop", tokens });
 *   },
 *   { output: Route, tokenBudget: 4000 },
 * );
 */
export function reply(text: string | null | undefined, { finish, tokens }: ReplyDetails = {}): Reply {
  if (typeof (text ?? "") !== "string") {
    throw new TypeError("reply() takes the model's text. Return a value that is already parsed as it is.");
  }
  if (tokens !== undefined && !(Number.isFinite(tokens) && tokens >= 0)) {
    throw new TypeError(`reply(): tokens must be a number, 0 or more, not ${String(tokens)}.`);
  }
  return Object.assign({ text: text ?? "", finish, tokens }, { [REPLY]: true });
}

/** By a symbol, which a model cannot write. */
function isReply(value: unknown): value is Reply {
  return typeof value === "object" && value !== null && REPLY in value;
}

/** Whatever a guarded function gave back, in the one form that the pipeline takes. */
export interface ModelReply extends Reply {
  /** It was parsed before it came; `text` is only for the record. */
  readonly parsed?: {
    readonly value: unknown;
    /** No parser read it from a model's JSON, so its control characters are meant. */
    readonly isVerbatim?: boolean;
  };
  readonly form?: ReplyForm | undefined;
  /** No attempt can follow it: its text has been handed on already, or it is how a guard further in has ended. */
  readonly endsVisit?: true | "timeout" | "disputed";
  /** It was rejected before it came. */
  readonly rejected?: Rejected | undefined;
  /** What else is wrong with a value that the schema takes, given how this reply came. */
  readonly vet?:
    | ((result: SchemaResult<unknown> & { ok: true }) => MaybePromise<readonly Issue[]>)
    | undefined;
}

export function toModelReply(returned: unknown): ModelReply {
  if (typeof returned === "string") return { text: returned };
  if (returned === undefined) return { text: "" };
  if (isReply(returned)) return returned;
  const source = sourceOf(returned);
  if (source) {
    const verdict = returned as Verdict<unknown>;
    // An accepted text is read again, because the contract has its own schema and tolerance.
    return verdict.ok ? source : { ...source, rejected: verdict };
  }
  if (returned !== null && Object.hasOwn(returned, "lc_kwargs") && "getType" in Object(returned)) {
    throw new TypeError(
      "A LangChain message is not a reply. Pass on its text, as reply(message.text, { finish }), or use guardedNode().",
    );
  }
  if (Symbol.asyncIterator in Object(returned)) {
    throw new TypeError(
      "A stream is not a reply. Return the whole reply: in a graph, model.invoke() streams too.",
    );
  }
  return { text: toJson(returned), parsed: { value: returned } };
}

export function rejectedReply(text: string, failure: Failure, issue: Omit<Issue, "path">): ModelReply {
  return { text, rejected: { ok: false, failure, issues: [{ ...issue, path: [] }], repairs: [] } };
}

/** A parser has rounded any whole number past 2^53, and an id that is nearly right is wrong. 6.02e23 has lost nothing. */
export function rejectRounded({ text, parsed }: ModelReply): Rejected | undefined {
  if (parsed?.isVerbatim || !/\d{16}/.test(text)) return undefined;
  const pending: [unknown, Path][] = [[parsed?.value, []]];
  const seen = new Set<unknown>();
  for (const [value, path] of pending) {
    if (isRounded(value)) {
      const message = "this number has more digits than can be kept exactly";
      const issue = {
        code: "lossy-number",
        path,
        message,
        suggestion: `keep it within ±${Number.MAX_SAFE_INTEGER}, or quote it if a string is allowed`,
      };
      return { ok: false, failure: "schema", issues: [issue], repairs: [] };
    }
    if (typeof value !== "object" || value === null || seen.has(value)) continue;
    seen.add(value);
    for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value))
      pending.push([child, [...path, step]]);
  }
  return undefined;
}

function isRounded(value: unknown): boolean {
  return (
    Number.isInteger(value) &&
    !Number.isSafeInteger(value) &&
    /\.\d{15}/.test((value as number).toExponential())
  );
}
