import type { AIMessage } from "@langchain/core/messages";
import type { Finish } from "#core";
import { PROVIDERS, type ReasonKind } from "./providers.js";
import type { ModelRequest } from "./read-request.js";

export interface Ending {
  /**
   * `"broken"`: what was sent is not a whole reply. `"unknown"`: no provider documents the reason.
   * `"unproven"`: it ended normally as far as can be seen, but perhaps not where the model meant it to.
   */
  readonly finish: Finish | "broken" | "unknown" | "unproven";
  readonly reason: string;
}

/** Clients disagree with themselves, and the gravest reason holds. */
const GRAVEST_FIRST = ["refusal", "filter", "length", "broken", "unknown", "unproven", "stop"] as const;

const FINISH_BY_REASON = new Map<string, Ending["finish"]>([
  ["context_exceeded", "length"], // LangChain's own word
  ...PROVIDERS.flatMap(({ reasons }) =>
    (Object.entries(reasons) as [ReasonKind, readonly string[]][]).flatMap(([kind, words]) =>
      words.map((word) => [word, kind === "sequence" ? "unproven" : kind] as const),
    ),
  ),
]);
const KNOWN_REASON = new RegExp(
  [...FINISH_BY_REASON.keys()].sort((a, b) => b.length - a.length).join("|"),
  "g",
);

interface FinishFields {
  readonly finish_reason?: unknown;
  readonly normalized_finish_reason?: unknown;
  readonly finishReason?: unknown;
  readonly stop_reason?: unknown;
  readonly stopReason?: unknown;
  readonly done_reason?: unknown;
  readonly status?: unknown;
  readonly messageStop?: { readonly stopReason?: unknown };
  readonly incomplete_details?: { readonly reason?: unknown } | null;
}

/** How a message ended. `generationInfo` is the only place where some streamed replies say so. */
export function readFinish(
  message: AIMessage,
  generationInfo: object = {},
  request?: ModelRequest,
): Ending | undefined {
  const sources = [message.response_metadata ?? {}, message.additional_kwargs ?? {}, generationInfo];
  const stated = statedReasons(sources);
  const real = request?.provider.inventsStop ? stated.filter((reason) => reason !== "stop") : stated;
  const ending = classifyReasons(real);
  if (!ending) return stated.length > 0 ? { finish: "unproven", reason: "stop" } : undefined;
  const mayBeSequence = request?.hasStopSequence && !request.provider.namesStopSequence;
  return ending.finish === "stop" && mayBeSequence ? { ...ending, finish: "unproven" } : ending;
}

function statedReasons(sources: readonly FinishFields[]): string[] {
  const own = sources
    .flatMap((fields) => [
      fields.finish_reason,
      fields.finishReason,
      fields.stop_reason,
      fields.stopReason,
      fields.done_reason,
      fields.messageStop?.stopReason,
      fields.incomplete_details?.reason,
      // Other clients use this name for other things.
      FINISH_BY_REASON.has(String(fields.status)) && fields.status,
    ])
    .filter(isReason);
  const normalized = sources.map((fields) => fields.normalized_finish_reason).filter(isReason);
  // LangChain's "other" means only that it does not know the provider's word.
  return [...own, ...normalized.filter((reason) => reason !== "other" || own.length === 0)];
}

export function classifyReasons(fields: readonly unknown[]): Ending | undefined {
  const endings = fields
    .filter(isReason)
    .flatMap((reason) => finishesOf(reason.toLowerCase()).map((finish) => ({ finish, reason })));
  return GRAVEST_FIRST.flatMap((finish) => endings.filter((ending) => ending.finish === finish))[0];
}

/** Joining a stream's chunks joins their reasons too: "lengthlength". */
function finishesOf(reason: string): Ending["finish"][] {
  const words = reason.match(KNOWN_REASON) ?? [];
  return words.join("") === reason ? words.flatMap((word) => FINISH_BY_REASON.get(word) ?? []) : ["unknown"];
}

function isReason(field: unknown): field is string {
  return typeof field === "string" && field !== "";
}
