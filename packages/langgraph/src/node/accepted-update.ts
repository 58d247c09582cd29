import { AIMessage } from "@langchain/core/messages";
import type { Repair } from "#core";
import { isPlainObject } from "#engine";
import { holdsAfterWrite, isReplacedByWrite } from "../compat/try-write.js";
import { channelsOf } from "../langgraph-internals.js";
import type { Visit } from "../state/visit.js";
import { withUpdate } from "./build-update.js";
import type { Execution } from "./execution.js";
import type { Proposal } from "./proposal.js";

type Destination = Pick<Execution, "definition" | "state" | "config">;

export interface Acceptance {
  readonly value: unknown;
  readonly repairs: readonly Repair[];
  readonly proposal: Proposal | undefined;
  /** The visit as it stood before, when this value carries it on. */
  readonly earlier: Visit | undefined;
}

/** The update for an accepted value: through `into`, with whatever the function returned around it. */
export async function acceptedUpdate(destination: Destination, acceptance: Acceptance): Promise<unknown> {
  const { value, proposal } = acceptance;
  const { into } = destination.definition.options;
  let update: unknown;
  if (typeof into === "function") {
    const message = proposal?.message ?? new AIMessage(proposal?.arrival.text ?? "");
    update = await into(value, destination.state, { message });
  } else {
    update = { ...proposal?.ownKeys, ...(into === undefined ? (value as object) : { [into]: value }) };
  }
  if (isPlainObject(update)) {
    const stale = withdrawnKeys(destination, acceptance).filter(
      (key) => !Object.hasOwn(update as object, key),
    );
    update = { ...clearing(destination, stale), ...update };
  }
  return proposal?.command ? withUpdate(proposal.command, update) : update;
}

/** The fields that this value takes back, if it lacks them. Left in state, they would make a value that nobody wrote. */
function withdrawnKeys({ definition }: Destination, { repairs, earlier }: Acceptance): string[] {
  const { into } = definition.options;
  const fields = [...(definition.plan.output.target.keys ?? [])];
  if (into !== undefined) return fields.filter((key) => Object.hasOwn(earlier?.written ?? {}, key));
  if (earlier && hasWritten(earlier)) return fields;
  const nulls = repairs.filter(({ code, path }) => code === "null-to-absent" && path?.length === 1);
  return fields.filter((key) => nulls.some(({ path }) => path?.[0] === key));
}

/** Whether a value of this visit has been accepted, and so is in state. */
export function hasWritten({ written, digest, attempts }: Visit): boolean {
  return (written ?? digest) !== undefined || attempts.some(({ sentBackBy }) => sentBackBy);
}

/** A key whose reducer gathers values is left as it is: what it holds is not this value's alone. */
function clearing({ config }: Destination, keys: readonly string[]): Record<string, unknown> {
  const channels = channelsOf(config);
  const update: Record<string, unknown> = {};
  for (const key of keys) {
    if (!channels?.has(key) || (channels.read(key) ?? null) === null || !isReplacedByWrite(config, key))
      continue;
    // A reducer such as `next ?? held` would pass over a plain `undefined`.
    update[key] = holdsAfterWrite(config, key, undefined) ? undefined : { __overwrite__: undefined };
  }
  return update;
}
