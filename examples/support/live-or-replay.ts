import { readFileSync, writeFileSync } from "node:fs";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ChatOpenAI } from "@langchain/openai";
import type { AttemptEvent, Reply } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";

interface Recording {
  readonly model: string;
  readonly replies: Reply[];
}

interface Source {
  readonly model: BaseChatModel;
  /** Says where the replies come from. */
  readonly banner: string;
  /** With RECORD=1, makes this live run the one that is replayed. */
  readonly record: (event: AttemptEvent) => void;
}

/** The endpoint named by OPENAI_BASE_URL and OPENAI_MODEL, or else a replay of a recorded run. */
export function liveOrReplay(file: URL): Source {
  const {
    OPENAI_BASE_URL: baseURL,
    OPENAI_MODEL: name,
    OPENAI_API_KEY: apiKey = "none",
    RECORD,
  } = process.env;
  if (!baseURL) {
    const { model, replies }: Recording = JSON.parse(readFileSync(file, "utf8"));
    const banner = `This is a replay of unedited replies from ${model}.\nSet OPENAI_BASE_URL and OPENAI_MODEL to run it live.`;
    return { model: scriptedModel(replies), banner, record: () => {} };
  }
  if (!name)
    throw new Error("OPENAI_BASE_URL is set, so set OPENAI_MODEL to the name of a model that it serves.");
  const recording: Recording = { model: name, replies: [] };
  return {
    model: new ChatOpenAI({ model: name, apiKey, configuration: { baseURL }, maxRetries: 1 }),
    banner: `Running live against ${name}.`,
    record({ reply: text, finish, tokens }) {
      recording.replies.push({ text, finish, tokens });
      if (RECORD === "1") writeFileSync(file, `${JSON.stringify(recording, null, 2)}\n`);
    },
  };
}
