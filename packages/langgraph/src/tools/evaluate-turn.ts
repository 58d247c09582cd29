import type { AIMessage, ToolCall } from "@langchain/core/messages";
import { z } from "zod";
import { defineContract, type Issue, type Repair, type Verdict } from "#core";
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
  toolCalledIn,
  type TurnVerdict,
  valueAt,
} from "#engine";
import { acceptedArgs } from "../messages/accepted-args.js";
import { contentBlocks } from "../messages/call-copies.js";
import { readToolCalls, replyOfCall, type WrittenCall } from "../messages/read-tool-calls.js";
import { findLiveShapes } from "../state/storable.js";
import type { CompiledTool, Offered } from "./offered-tools.js";

/** The accepted value of a turn in which the model called tools. */
export class CheckedCalls {
  constructor(readonly calls: ToolCall[]) {}
}

/** The answer of a turn that no contract describes. Whatever it says may be just what the user asked for. */
export const ANY_TEXT = defineContract({
  format: "text",
  schema: z.string(),
  allow: ["placeholder", "leaked-markup"],
});

/** What a model's turn is held to, besides the contract for its answer. */
export interface TurnRules {
  readonly offered: Offered;
  /** The tools of which it must call one, when `tool_choice` says so. */
  readonly demanded?: readonly string[] | undefined;
  /** The message itself is handed on, so an answer need not be text, and JSON is written back clean. */
  readonly handsOnMessage?: boolean;
  /** A call that is written as text counts as one, so it may not pass as the answer. */
  readonly readsTextCalls?: boolean;
}

export interface Turn {
  readonly message?: AIMessage | undefined;
  readonly followsToolResult?: boolean | undefined;
}

/** A turn is accepted whole or not at all: if one call is bad, no tool runs. */
export async function evaluateTurn(
  reply: ModelReply,
  turn: Turn,
  answer: CompiledContract<unknown>,
  rules: TurnRules,
  inputs: RuleInputs,
): Promise<TurnVerdict<unknown>> {
  const { offered, demanded } = rules;
  const written = turn.message ? readToolCalls(turn.message) : [];
  const endedBadly = (reply.finish ?? "stop") !== "stop" || reply.rejected?.failure === "truncated";
  if (!endedBadly && turn.message) {
    if (demanded && !written.some(({ name }) => demanded.includes(name)))
      return missingCall(demanded, written);
    const inText = written.length === 0 && rules.readsTextCalls && callAfterProse(reply.text, offered);
    if (inText) return missingCall([inText], [], "one written as text, after other words");
    if (written.length === 0 && rules.handsOnMessage && needsNoText(reply, turn, answer))
      return { ok: true, value: "", repairs: [], warnings: [] };
  }
  if (written.length === 0 || endedBadly) {
    const verdict = await evaluate(reply, answer, {
      ...inputs,
      keepAligned: inputs.keepAligned || (answer.format === "json" && rules.handsOnMessage === true),
    });
    return verdict.ok || written.length === 0
      ? verdict
      : { ...verdict, calls: checked(written, () => verdict, offered) };
  }

  const verdicts: Verdict<ToolCall>[] = [];
  for (const call of written) verdicts.push(await evaluateCall(call, offered, inputs));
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

/** The tool of a tagged call that ends the text. It is not run, since the words before it may only be quoting it. */
function callAfterProse(text: string, offered: Offered): string | undefined {
  const start = text.search(/^(?:<|\[TOOL_CALLS\])/m);
  const name = start > 0 && !text.includes("```") ? toolCalledIn(text.slice(start)) : undefined;
  return name !== undefined && offered.has(name) ? name : undefined;
}

function missingCall(
  demanded: readonly string[],
  [other]: readonly WrittenCall[],
  instead = "none",
): Verdict<never> {
  const expected = `a call to ${clip(demanded.map((name) => `"${name}"`).join(" or "), 400)}`;
  const received = other ? `a call to "${clip(other.name, 60)}"` : instead;
  const issue = { code: "no-tool-call", path: [], message: `expected ${expected}, received ${received}` };
  return { ok: false, failure: "schema", issues: [{ ...issue, suggestion: "make that call" }], repairs: [] };
}

/** Models often have nothing to add to a tool's result. And an image, a sound or a request for approval is an answer too. */
function needsNoText(
  reply: ModelReply,
  { message, followsToolResult }: Turn,
  answer: CompiledContract<unknown>,
): boolean {
  if (answer.format !== "text" || reply.rejected || reply.text.trim() !== "" || !message) return false;
  const { audio, function_call, tool_outputs, images } = message.additional_kwargs;
  return (
    Boolean(followsToolResult || audio || function_call || images) ||
    [tool_outputs].flat().some((item) => /image|approval/.test(String(Object(item).type))) ||
    contentBlocks
      .entries(message)
      .some(({ type }) => /image|audio|video|file|inline|media|approval/i.test(String(type)))
  );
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
  offered: Offered,
  inputs: RuleInputs,
): Promise<Verdict<ToolCall>> {
  const { id, name } = call;
  const contract = offered.get(name)?.();
  if (!contract) {
    const expected = offered.size > 0 ? `one of the tools ${[...offered.keys()].join(", ")}` : "no tool call";
    const issue = {
      code: "unknown-tool",
      path: [],
      message: `expected ${expected}, received "${clip(name, 60)}"`,
    };
    return { ok: false, failure: "schema", issues: [issue], repairs: [] };
  }
  const text = call.freeText;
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
