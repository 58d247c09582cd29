// What approval hands on is whatever the state holds, so a review must know whether that is still the accepted value.
import { type AIMessage, BaseMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { toJson } from "#engine";
import { type Builder, hasReducer } from "../compat/builder.js";
import { readChannels } from "../compat/task.js";
import { isReplacedByWrite } from "../compat/try-write.js";
import { digestOf, type Guards, type Visit, visitAt } from "../state/visit.js";
import type { Definition } from "./definition.js";

/** A node with retry edges, as a later node that can reopen its visit sees it. */
export interface Writer {
  readonly name: string;
  readonly definition: Definition;
  readonly retryNode: string;
  /** The `retryVia` node for a broken rule, if there is one. */
  readonly via: string | undefined;
  readonly builder: Builder;
  /** A critic or a review follows. */
  canBeReopened: boolean;
  /** A review follows, and needs the whole of a value that failed. */
  isReviewed: boolean;
  /** It has the route `incomplete`, so a list without the items that were set aside is written. */
  readonly takesIncomplete: boolean;
}

type Written = NonNullable<Visit["written"]>;
type State = Readonly<Record<string, unknown>>;

/** For each `written` whose digests are still to come, what works them out. */
const unsealed = new WeakMap<Written, (state: State) => Written>();

/** What a visit keeps of the value that it has just accepted. Its router must call `sealWritten`. */
export function noteWritten(
  writer: Writer,
  config: LangGraphRunnableConfig,
  value: unknown,
  update: unknown,
  isRedacted: boolean,
): Pick<Visit, "value" | "written"> {
  const { into, redact } = writer.definition.options;
  const keys =
    typeof into === "function"
      ? Object.keys(Object(update)).filter((key) => key !== "guards")
      : [...new Set([...keysOf(writer), ...(into === undefined ? Object.keys(Object(value)) : [])])];
  if (!writer.isReviewed) return { written: Object.fromEntries(keys.map((key) => [key, []])) };

  // Otherwise the review shows the keys themselves, and any change to them is a change to what was shown.
  const gathering = typeof into === "function" ? keys.filter((key) => hasReducer(writer.builder, key)) : [];
  const before = update === undefined ? {} : readChannels(config, gathering);
  const digestsAt = (key: string, state: State): string[] => {
    const added = gathering.includes(key) ? addedTo(before[key], state[key]) : [];
    return [shortDigest(state[key]), ...added];
  };
  const written: Written = {};
  unsealed.set(written, (state) => Object.fromEntries(keys.map((key) => [key, digestsAt(key, state)])));

  const json = typeof into === "function" && !isRedacted ? toJson(value) : undefined;
  return { written, ...(json !== undefined && (!redact || redact(json) === json) && { value: json }) };
}

/** Only a router sees a node's write after the state's schema and reducers, and before it is checkpointed. */
export function sealWritten(state: { guards?: Guards }, writer: string): void {
  const written = visitAt(state.guards, writer)?.written;
  const seal = written && unsealed.get(written);
  if (!seal) return;
  Object.assign(written, seal(state));
  unsealed.delete(written);
}

/** An accepted value, as it now stands. */
export interface HeldValue {
  /** What approval would hand on. Absent when an earlier release stored a visit that cannot tell. */
  readonly json: string | undefined;
  readonly isChanged: boolean;
  /** The value read from state, unless an `into` function has made something else of it. */
  readonly inState?: { readonly value: unknown };
}

export function heldValue(writer: Writer, visit: Visit, config: LangGraphRunnableConfig): HeldValue {
  const { into } = writer.definition.options;
  const { written } = visit;
  if (!written && typeof into === "function") return { json: undefined, isChanged: false };
  const state = readChannels(config, written ? Object.keys(written) : keysOf(writer));
  const value = typeof into === "string" ? state[into] : state;
  const isChanged = written
    ? Object.entries(written).some(([key, digests]) => !stillHolds(config, key, state[key], digests))
    : digestOf(value) !== visit.digest;
  return {
    json: (isChanged ? undefined : visit.value) ?? toJson(value ?? null),
    isChanged,
    ...(typeof into !== "function" && { inState: { value } }),
  };
}

/** A list that gathers, such as a log, may have grown since, so long as the items that this value added are still in it. */
function stillHolds(
  config: LangGraphRunnableConfig,
  key: string,
  held: unknown,
  [whole, ...added]: readonly string[],
): boolean {
  if (whole === undefined || whole === shortDigest(held)) return true;
  if (added.length === 0 || isReplacedByWrite(config, key)) return false;
  const parts = new Set(itemsOf(held));
  return added.every((part) => parts.has(part));
}

/** The state keys that the value itself goes to. */
function keysOf({ definition, builder }: Writer): string[] {
  const { into } = definition.options;
  const keys = typeof into === "string" ? [into] : [...(definition.plan.output.target.keys ?? [])];
  return keys.filter((key) => Object.hasOwn(builder.channels, key));
}

/** Digests of the items that a write has appended to a list, or else of those that are new in it. */
function addedTo(before: unknown, after: unknown): string[] {
  const [old, items] = [itemsOf(before), itemsOf(after)];
  const known = new Set(old);
  return items.filter((item, index) => index >= old.length || !known.has(item));
}

function itemsOf(held: unknown): string[] {
  // Without a message's id, which its reducer may make up anew for the router and for the checkpoint.
  return (Array.isArray(held) ? held : []).map((part: unknown) =>
    shortDigest(BaseMessage.isInstance(part) ? [part.content, (part as AIMessage).tool_calls] : part),
  );
}

function shortDigest(value: unknown): string {
  return digestOf(value ?? null).slice(0, 24);
}
