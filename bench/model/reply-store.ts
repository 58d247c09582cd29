import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";

export interface Endpoint {
  readonly model: string;
  /** Without it, only stored replies are used. */
  readonly baseUrl?: string;
  readonly apiKey?: string;
}

/** The part of a chat completion that is kept. */
const Reply = z.object({
  choices: z.array(z.object({ message: z.looseObject({}), finish_reason: z.string().nullish() })).min(1),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }),
});
const Line = Reply.extend({ request: z.string() });

export type Reply = z.infer<typeof Reply>;

/** Asks for each distinct request once, ever. That pairs the arms, and resumes a run. */
export class ReplyStore {
  readonly #replies = new Map<string, Promise<Reply> | Reply>();
  #endsMidLine: boolean;

  constructor(private readonly file: string) {
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    this.#endsMidLine = /[^\n]$/.test(text);
    for (const [index, line] of text.split("\n").entries()) {
      const { data } = Line.safeParse(jsonIn(line));
      if (data) this.#replies.set(data.request, data);
      // A run that was killed may leave half a line, which is asked for again. Any other file must not be added to.
      else if (!'{"request":'.startsWith(line.trim().slice(0, 11)))
        throw new Error(`${file}:${index + 1}: this is not a file of stored replies.`);
    }
  }

  async replyTo(request: object, endpoint: Endpoint, task: string): Promise<Reply> {
    const sorted = Object.entries(request).sort(([one], [other]) => (one < other ? -1 : 1));
    const body = JSON.stringify(Object.fromEntries(sorted));
    const hash = createHash("sha256").update(body).digest("hex").slice(0, 16);
    const reply = this.#replies.get(hash) ?? this.#ask(body, hash, endpoint, task);
    this.#replies.set(hash, reply);
    return reply;
  }

  async #ask(body: string, hash: string, { model, baseUrl, apiKey }: Endpoint, task: string): Promise<Reply> {
    if (!baseUrl)
      throw new Error(
        `${this.file} has no reply of ${model} to a request of ${task}. Give --base-url, or the flags that it was made with.`,
      );
    const response = await fetch(`${baseUrl.replace(/\/+$/, "")}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body,
    }).catch((error: Error) => {
      throw new Error(`${model} could not be reached: ${((error.cause as Error) ?? error).message}`);
    });
    const said = await response.text();
    const { data } = Reply.safeParse(jsonIn(said));
    if (!response.ok || !data) {
      const fault = response.ok ? "no choices or no usage" : `status ${response.status}`;
      throw new Error(`${model} answered ${task} with ${fault}: ${JSON.stringify(said.slice(0, 500))}`);
    }
    const line = JSON.stringify({ request: hash, model, task, ...data });
    mkdirSync(dirname(this.file), { recursive: true });
    appendFileSync(this.file, `${this.#endsMidLine ? "\n" : ""}${line}\n`);
    this.#endsMidLine = false;
    return data;
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
