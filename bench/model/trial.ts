import { type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { defineContract } from "guarded-node/core";
import type { ReplyStore, StoredReply } from "./reply-store.js";
import type { Task } from "./tasks/task.js";

export const MAX_ATTEMPTS = 3;
const TEMPERATURE = 0.7;

/** One arm's go at one task, from one seed. It counts what the arm spends. */
export class Trial {
  readonly replies: StoredReply[] = [];
  /** A fault of the endpoint, which an arm must not take for a bad reply. */
  outage: unknown;

  constructor(
    readonly task: Task,
    private readonly arm: string,
    private readonly seed: number,
    private readonly modelName: string,
    private readonly store: ReplyStore,
  ) {}

  prompt(shape = defineContract({ schema: this.task.schema }).instructions()): BaseMessage[] {
    return [
      new SystemMessage("You turn text into data."),
      new HumanMessage(`${this.task.question}\n\n${shape}`),
    ];
  }

  /** The real client, for the next call. The seed goes by the attempt, so a blind retry gets a new reply. */
  model(): ChatOpenAI {
    return new ChatOpenAI({
      model: this.modelName,
      apiKey: "unused",
      temperature: TEMPERATURE,
      maxTokens: this.task.maxTokens,
      modelKwargs: { seed: this.seed * 100 + this.replies.length },
      maxRetries: 0,
      configuration: {
        baseURL: "http://127.0.0.1/v1",
        fetch: (_, init) => this.respond(init?.body as string),
      },
    });
  }

  private async respond(body: string): Promise<Response> {
    const call = [this.task.id, this.arm, this.seed, this.replies.length + 1].join("/");
    const reply = await this.store.replyTo(body, this.task.id, call).catch((error: unknown) => {
      throw (this.outage = error);
    });
    this.replies.push(reply);
    const { request, text, finish, input, output } = reply;
    return Response.json({
      id: request,
      object: "chat.completion",
      choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: finish }],
      usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    });
  }
}
