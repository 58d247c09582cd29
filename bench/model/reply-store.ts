import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

/** A line of a replies file that holds a reply. */
export interface StoredReply {
  /** A hash of the whole request, seed included. */
  readonly request: string;
  readonly task: string;
  readonly text: string;
  readonly finish: string;
  readonly input: number;
  readonly output: number;
}

/** A line that says which request a call made. A call is one attempt of one arm, at one task, from one seed. */
interface StoredCall {
  readonly call: string;
  readonly request: string;
}

export interface Endpoint {
  readonly baseUrl: string;
  readonly apiKey: string;
}

interface Completion {
  readonly choices: [{ message: { content: string | null }; finish_reason: string }];
  readonly usage: { prompt_tokens: number; completion_tokens: number };
}

/** The server answered, but will not take such a request. */
export class Unsupported extends Error {}

/**
 * Asks for each distinct request once, ever. That shares calls between arms and resumes a run.
 * With no endpoint each call gets the reply that it got when it was stored, however its request is worded.
 */
export class ReplyStore {
  /** How many replies came from the model in this run. */
  asked = 0;
  readonly #replies = new Map<string, Promise<StoredReply> | StoredReply>();
  readonly #requests = new Map<string, string>();

  constructor(
    private readonly file: string,
    private readonly endpoint: Endpoint | undefined,
  ) {
    const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
    for (const line of lines.filter((each) => each.trim())) {
      const stored: StoredReply | StoredCall = JSON.parse(line);
      if ("call" in stored) this.#requests.set(stored.call, stored.request);
      else this.#replies.set(stored.request, stored);
    }
  }

  async replyTo(body: string, task: string, call: string): Promise<StoredReply> {
    const stored = this.#requests.get(call);
    const request =
      (!this.endpoint && stored) || createHash("sha256").update(body).digest("hex").slice(0, 16);
    const pending = this.#replies.get(request) ?? this.#ask(body, request, task);
    this.#replies.set(request, pending);
    const reply = await pending;
    if (request !== stored) {
      this.#requests.set(call, request);
      appendFileSync(this.file, `${JSON.stringify({ call, request })}\n`);
    }
    return reply;
  }

  async #ask(body: string, request: string, task: string): Promise<StoredReply> {
    if (!this.endpoint) {
      throw new Error(
        `${this.file} has no reply to a request of ${task}. Set OPENAI_BASE_URL to ask the model.`,
      );
    }
    const { baseUrl, apiKey } = this.endpoint;
    const headers = { "content-type": "application/json", authorization: `Bearer ${apiKey}` };
    const response = await fetch(`${baseUrl.replace(/\/$/, "")}/chat/completions`, {
      method: "POST",
      headers,
      body,
    });
    if (!response.ok) {
      const said = await response.text();
      const isAboutFormat =
        body.includes('"response_format"') && /response_format|schema|grammar/i.test(said);
      throw new (isAboutFormat ? Unsupported : Error)(
        `The endpoint answered ${response.status}: ${JSON.stringify(said)}`,
      );
    }
    const { choices, usage } = (await response.json()) as Completion;
    const [{ message, finish_reason: finish }] = choices;
    const reply = {
      request,
      task,
      text: message.content ?? "",
      finish,
      input: usage.prompt_tokens,
      output: usage.completion_tokens,
    };
    mkdirSync(dirname(this.file), { recursive: true });
    appendFileSync(this.file, `${JSON.stringify(reply)}\n`);
    this.asked++;
    return reply;
  }
}
