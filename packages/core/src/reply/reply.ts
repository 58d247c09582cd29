import type { Finish } from "../types/reading.js";

const REPLY = Symbol.for("guarded-node.reply");

export interface ReplyDetails {
  /** How the provider says that the reply ended. Leave it out when that is unknown. */
  readonly finish?: Finish | undefined;
  /** What the call cost, prompt included. Counts toward `tokenBudget`. */
  readonly tokens?: number | undefined;
}

export interface Reply extends ReplyDetails {
  readonly text: string;
}

/** A model's text with what the provider said about it. Clients give `null` for a reply with no text. */
export function reply(text: string | null | undefined, { finish, tokens }: ReplyDetails = {}): Reply {
  if (typeof (text ?? "") !== "string") {
    throw new TypeError("reply() takes the model's text. Return a value that is already parsed as it is.");
  }
  if (tokens !== undefined && !(Number.isFinite(tokens) && tokens >= 0)) {
    throw new TypeError(`reply(): tokens must be a number, 0 or more, not ${String(tokens)}.`);
  }
  return Object.assign({ text: text ?? "", finish, tokens }, { [REPLY]: true });
}

/** By a symbol, which a model cannot write. */
export function isReply(value: unknown): value is Reply {
  return typeof value === "object" && value !== null && REPLY in value;
}
