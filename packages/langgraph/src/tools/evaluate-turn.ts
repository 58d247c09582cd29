import type { AIMessage, ToolCall } from "@langchain/core/messages";
import type { Issue, Repair, Verdict } from "#core";
import {
  changedPlaces,
  type CheckedReply,
  clip,
  type CompiledContract,
  evaluate,
  formatPath,
  type ModelReply,
  type RuleInputs,
  toJson,
  type TurnVerdict,
  valueAt,
} from "#engine";
import { acceptedArgs } from "../messages/accepted-args.js";
import { readToolCalls, replyOfCall, type WrittenCall } from "../messages/read-tool-calls.js";
import { findLiveShapes } from "../state/storable.js";
import type { CompiledTool, Offered } from "./offered-tools.js";

/** The accepted value of a turn in which the model called tools. */
export class CheckedCalls {
  constructor(readonly calls: ToolCall[]) {}
}

export interface Turn {
  readonly message: AIMessage;
  /** How many different calls were streamed. Some clients keep only the last. */
  readonly callsSeen: number;
  /** Under v3, each call's text as it was streamed. */
  readonly streamed?: readonly string[] | undefined;
}

/** A turn is accepted whole or not at all: if one call is bad, no tool runs. */
export async function evaluateTurn(
  reply: ModelReply,
  turn: Turn | undefined,
  answer: CompiledContract<unknown>,
  offered: Offered,
  inputs: RuleInputs,
): Promise<TurnVerdict<unknown>> {
  const written = turn ? readToolCalls(turn.message) : [];
  const endedBadly = (reply.finish ?? "stop") !== "stop" || reply.rejected?.failure === "truncated";
  if (written.length === 0 || endedBadly || written.length < (turn?.callsSeen ?? 0)) {
    const verdict = await evaluate(reply, answer, inputs);
    return verdict.ok || written.length === 0
      ? verdict
      : { ...verdict, calls: checked(written, () => verdict, offered) };
  }

  const verdicts: Verdict<ToolCall>[] = [];
  const streamed = turn?.streamed?.length === written.length ? turn.streamed : [];
  for (const [index, call] of written.entries())
    verdicts.push(await evaluateCall(call, streamed[index], turn, offered, inputs));
  const under = <Placed extends Issue | Repair>(
    pick: (verdict: Verdict<ToolCall>) => readonly Placed[],
  ): Placed[] =>
    verdicts.flatMap((verdict, index) =>
      pick(verdict).map((item) => ({ ...item, path: [written[index]?.name ?? "", ...(item.path ?? [])] })),
    );
  const repairs = under((verdict) => verdict.repairs);
  const failures = verdicts.flatMap((verdict) => (verdict.ok ? [] : verdict.failure));
  const failure = (["denied", "clarify"] as const).find((stop) => failures.includes(stop)) ?? failures[0];
  const each = checked(written, (index) => verdicts[index] as Verdict<unknown>, offered);
  if (failure)
    return {
      ok: false,
      failure,
      issues: under((verdict) => (verdict.ok ? [] : verdict.issues)),
      repairs,
      calls: each,
    };
  const calls = verdicts.flatMap((verdict) => (verdict.ok ? verdict.value : []));
  return {
    ok: true,
    value: new CheckedCalls(calls),
    calls: each,
    repairs,
    warnings: under((verdict) => (verdict.ok ? verdict.warnings : [])),
  };
}

/** Each call with its tool's contract, so that the loop can hold a retry's lists to these. */
function checked(
  written: readonly WrittenCall[],
  verdictOf: (index: number) => Verdict<unknown>,
  offered: Offered,
): CheckedReply[] {
  return written.flatMap(({ name: tool, args: text }, index) => {
    const contract = offered.get(tool)?.();
    return contract ? { tool, contract, reply: { text }, verdict: verdictOf(index) } : [];
  });
}

async function evaluateCall(
  call: WrittenCall,
  streamed: string | undefined,
  turn: Turn | undefined,
  offered: Offered,
  inputs: RuleInputs,
): Promise<Verdict<ToolCall>> {
  const { id, name } = call;
  const contract = offered.get(name)?.();
  if (!contract) {
    const expected = `one of the tools ${[...offered.keys()].join(", ")}`;
    const issue = {
      code: "unknown-tool",
      path: [],
      message: `expected ${expected}, received "${clip(name, 60)}"`,
    };
    return { ok: false, failure: "schema", issues: [issue], repairs: [] };
  }
  const text = freeTextOf(call, streamed, turn, contract);
  const isProse = text !== undefined && contract.format === "text";
  // Some providers write nothing for a tool that takes nothing.
  let reply: ModelReply = call.args === "" ? { text: "{}" } : replyOfCall(call);
  if (text !== undefined)
    reply = { text, parsed: { value: isProse ? text : { input: text }, isVerbatim: true } };
  const verdict = await evaluate(reply, contract, { ...inputs, keepAligned: true });
  if (!verdict.ok) return verdict;
  const issues = findLiveShapes(verdict.aligned, contract.target.namesKey("args"));
  if (issues.length > 0) return { ok: false, failure: "schema", issues, repairs: verdict.repairs };
  const args = isProse ? { input: text } : await acceptedArgs(verdict, contract);
  await expectToolConverts(name, args, verdict.value, contract);
  return { ...verdict, value: { type: "tool_call", id: id || crypto.randomUUID(), name, args } };
}

/** A conversion is left to the tool's schema. If that makes none, the rules have checked a value that the tool never gets. */
async function expectToolConverts(
  name: string,
  args: unknown,
  value: unknown,
  { own }: CompiledTool,
): Promise<void> {
  const converted = changedPlaces(args, value);
  const parsed = converted.length > 0 ? await own?.().target.validate(args) : undefined;
  const place =
    parsed?.ok &&
    converted.find((path) => toJson(valueAt(parsed.value, path)) === toJson(valueAt(args, path)));
  if (!place) return;
  throw new TypeError(
    `The contract of the tool "${name}" converts ${place.length > 0 ? formatPath(place) : "its input"}, and the tool's own schema does not. ` +
      "Give both the same schema, or convert inside the rule.",
  );
}

/** Under v3, OpenAI's client parses free text as if it were JSON, and only the tool tells them apart. */
function freeTextOf(
  call: WrittenCall,
  streamed: string | undefined,
  turn: Turn | undefined,
  contract: CompiledTool,
): string | undefined {
  if (call.freeText !== undefined) return call.freeText;
  const { model_provider, output_version } = turn?.message.response_metadata ?? {};
  if (!contract.isFreeText || model_provider !== "openai" || output_version !== "v1") return undefined;
  return call.parsed ? streamed : call.args;
}
