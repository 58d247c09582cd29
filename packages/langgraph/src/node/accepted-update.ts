import { AIMessage } from "@langchain/core/messages";
import { withUpdate } from "./build-update.js";
import type { Execution } from "./execution.js";
import type { Proposal } from "./proposal.js";

/** The update for an accepted value: through `into`, with whatever the function returned around it. */
export async function acceptedUpdate(
  { definition, state }: Pick<Execution, "definition" | "state">,
  value: unknown,
  proposal: Proposal | undefined,
): Promise<unknown> {
  const { into } = definition.options;
  let update: unknown;
  if (typeof into === "function") {
    const message = proposal?.message ?? new AIMessage(proposal?.arrival.text ?? "");
    update = await into(value, state, { message });
  } else {
    update = { ...proposal?.ownKeys, ...(into === undefined ? (value as object) : { [into]: value }) };
  }
  return proposal?.command ? withUpdate(proposal.command, update) : update;
}
