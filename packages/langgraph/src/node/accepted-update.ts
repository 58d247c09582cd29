import { AIMessage } from "@langchain/core/messages";
import type { Repair, SetAsideItem } from "#core";
import { holdsAfterWrite, isReplacedByWrite } from "../compat/try-write.js";
import type { AcceptedVerdict } from "../messages/accepted-args.js";
import { withAcceptedCall, withAcceptedJson, withCalls, withText } from "../messages/rebuild-message.js";
import type { Visit } from "../state/visit.js";
import { CheckedCalls } from "../tools/evaluate-turn.js";
import type { Definition } from "./definition.js";
import type { Execution } from "./execution.js";
import type { Proposal } from "./proposal.js";
import { fromWrites, joinCommands, toWrites, type Write } from "./writes.js";

type Destination = Pick<Execution, "definition" | "node" | "state" | "config" | "channels">;

interface Acceptance {
  readonly verdict: AcceptedVerdict<unknown> & { readonly repairs: readonly Repair[] };
  readonly proposal: Proposal;
  /** The whole JSON, when the reply held only changes. */
  readonly merged?: string | undefined;
  /** Those of all the visit's attempts. */
  readonly repairs: readonly Repair[];
  readonly setAside?: readonly SetAsideItem[] | undefined;
  /** The visit as it stood before, when this value carries it on. */
  readonly earlier: Visit | undefined;
}

/** The update for an accepted value: through `into`, with whatever the function returned around it. */
export async function acceptedUpdate(destination: Destination, acceptance: Acceptance): Promise<unknown> {
  const { definition, node, state } = destination;
  const { verdict, proposal } = acceptance;
  const { into } = definition.options;
  const { value } = verdict;
  const isMessageUsed = typeof into === "function" || proposal.messages?.length;
  const message = isMessageUsed
    ? (proposal.accepted ?? (await acceptedMessage(definition, acceptance)))
    : undefined;
  const own = toWrites(
    node,
    typeof into === "function"
      ? await into(value, state, {
          message: message as AIMessage,
          runtime: destination.config,
          setAside: acceptance.setAside ?? [],
        })
      : into === undefined
        ? value
        : { [into]: value },
  );
  const isOpen = (key: string): boolean => !own.writes.some(([written]) => written === key);
  const rebuilt = (each: unknown): unknown => (each && each === proposal.message ? message : each);
  const messages = (isOpen("messages") ? (proposal.messages ?? []) : []).map(
    (write): Write => ["messages", Array.isArray(write) ? write.map(rebuilt) : rebuilt(write)],
  );
  const cleared = clearing(destination, withdrawnKeys(destination, acceptance).filter(isOpen));
  return fromWrites({
    writes: [...cleared, ...own.writes, ...messages],
    command: joinCommands(node, [proposal, own]),
  });
}

/** What may join a conversation holds the accepted calls, or the value that its changes made. */
export async function acceptedMessage(
  { plan, turn }: Definition,
  { verdict, proposal, merged }: Pick<Acceptance, "verdict" | "proposal" | "merged">,
): Promise<AIMessage> {
  const { reply, message = new AIMessage(reply.text) } = proposal;
  if (verdict.value instanceof CheckedCalls) return withCalls(message, verdict.value.calls);
  if (merged !== undefined) return withText(message, merged);
  if (turn?.handsOnMessage && plan.output.format === "json" && verdict.aligned !== undefined)
    return withAcceptedJson(message, verdict, plan.output);
  return reply.form === "tool-call" ? withAcceptedCall(message, verdict, plan.output) : message;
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
function clearing({ config, channels }: Destination, keys: readonly string[]): Write[] {
  return (
    keys
      .filter(
        (key) =>
          channels?.has(key) && (channels.read(key) ?? null) !== null && isReplacedByWrite(config, key),
      )
      // A reducer such as `next ?? held` would pass over a plain `undefined`.
      .map((key) => [key, holdsAfterWrite(config, key, undefined) ? undefined : { __overwrite__: undefined }])
  );
}
