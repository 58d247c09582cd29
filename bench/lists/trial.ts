import { isDeepStrictEqual } from "node:util";
import { ChatOpenAI } from "@langchain/openai";
import type { Endpoint, ReplyStore } from "../model/reply-store.js";
import { type Arm, ARMS } from "./arms.js";
import type { Document, Row, Value } from "./documents.js";

interface Settings {
  readonly endpoint: Endpoint;
  readonly store: ReplyStore;
  /** The most tokens in a reply. */
  readonly limit: number;
}

export interface Outcome {
  readonly arm: string;
  readonly layout: string;
  /** Of the rows. `failed` is no value at all. */
  readonly result: "right" | "wrong" | "failed";
  readonly hasWrongField: boolean;
  readonly calls: number;
  readonly input: number;
  readonly output: number;
}

/** One arm's go at one document. Arms that send the same request share its reply, and each pays for it. */
export async function runTrial(
  arm: string,
  document: Document,
  { endpoint, store, limit }: Settings,
): Promise<Outcome> {
  const spent = { calls: 0, input: 0, output: 0 };
  let outage: Error | undefined;
  const fetch = async (_: unknown, init?: RequestInit): Promise<Response> => {
    const { choices, usage } = await store
      .replyTo(JSON.parse(init?.body as string), endpoint, document.id)
      .catch((error: Error) => Promise.reject((outage = error)));
    spent.calls++;
    spent.input += usage.prompt_tokens;
    spent.output += usage.completion_tokens;
    return Response.json({ object: "chat.completion", choices, usage });
  };
  const model = new ChatOpenAI({
    model: endpoint.model,
    apiKey: "unused",
    temperature: 0,
    maxTokens: limit,
    maxRetries: 0,
    configuration: { baseURL: "http://127.0.0.1/v1", fetch },
  });
  const value = await (ARMS[arm] as Arm)(document, model).finally(() => {
    if (outage) throw outage;
  });
  return { arm, layout: document.layout, ...judge(value, document.truth), ...spent };
}

/** A list is right if it has every row, in order, and no other. Letter case does not count. */
export function judge(value: Value | undefined, truth: Value): Pick<Outcome, "result" | "hasWrongField"> {
  if (!value) return { result: "failed", hasWrongField: false };
  const rows = value.rows.map(({ item, qty }): Row => ({ item: item.toLowerCase(), qty }));
  return {
    result: isDeepStrictEqual(rows, truth.rows) ? "right" : "wrong",
    hasWrongField: numberIn(value.note) !== truth.note || value.total !== truth.total,
  };
}

/** The prompt does not forbid the words before it. */
function numberIn(note: string | undefined): string | undefined {
  return note?.replace(/^Delivery note /, "");
}
