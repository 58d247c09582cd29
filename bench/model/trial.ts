import { createHash } from "node:crypto";
import { type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import type { Endpoint, ReplyStore } from "./reply-store.js";
import type { Task } from "./tasks.js";

export interface Settings {
  readonly endpoints: readonly Endpoint[];
  readonly store: ReplyStore;
  readonly decoding: "constrained" | "free";
  readonly temperature: number;
  readonly maxTokens: number;
}

/** One arm's go at one task. All that an arm could gain by, but for its messages, is set here. */
export class Trial {
  readonly spent = { calls: 0, tokens: 0 };
  /** A fault of an endpoint, which an arm must not pass off as a bad reply. */
  outage: Error | undefined;

  constructor(
    readonly task: Task,
    private readonly settings: Settings,
  ) {}

  /** The shape is stated as the task's own JSON Schema. What varies comes last, for a server's prompt cache. */
  get prompt(): BaseMessage[] {
    const { ask, schema, text } = this.task;
    const shape = `Reply with only a JSON object, on one line, that meets this JSON Schema:\n${JSON.stringify(schema)}`;
    return [new SystemMessage(`${ask}\n${shape}`), new HumanMessage(text)];
  }

  /** Of LangChain's methods, `jsonMode` is the one that expects loose text. */
  get method(): "jsonSchema" | "jsonMode" {
    return this.settings.decoding === "constrained" ? "jsonSchema" : "jsonMode";
  }

  /** The real client, whose requests go through the store. */
  model(index: number): ChatOpenAI {
    const { endpoints, temperature, maxTokens } = this.settings;
    const endpoint = endpoints[index] as Endpoint;
    // A retry gets a new seed, and so does one model that is named twice.
    let seed = createHash("sha256").update(`${this.task.id}/${index}`).digest().readUIntBE(0, 3);
    return new ChatOpenAI({
      model: endpoint.model,
      apiKey: "unused",
      temperature,
      maxTokens,
      maxRetries: 0,
      configuration: {
        baseURL: "http://127.0.0.1/v1",
        fetch: (_, init) => this.#respond({ ...JSON.parse(init?.body as string), seed: seed++ }, endpoint),
      },
    });
  }

  async #respond(request: object, endpoint: Endpoint): Promise<Response> {
    const { store, decoding } = this.settings;
    const { id, schema } = this.task;
    const format = { type: "json_schema", json_schema: { name: "answer", strict: true, schema } };
    const sent = { ...request, response_format: decoding === "constrained" ? format : undefined };
    const { choices, usage } = await store.replyTo(sent, endpoint, id).catch((error: Error) => {
      throw (this.outage ??= error);
    });
    const tokens = usage.prompt_tokens + usage.completion_tokens;
    this.spent.calls++;
    this.spent.tokens += tokens;
    return Response.json({ object: "chat.completion", choices, usage: { ...usage, total_tokens: tokens } });
  }
}
