import { z } from "zod";
import { clip } from "../json/text.js";
import { parseJson } from "../read/parse-json.js";
import type { Finish } from "../types/reader-settings.js";
import type { Issue } from "../types/verdict.js";
import { type ModelReply, rejectedReply } from "./model-reply.js";

const CLIENT_PARSE_ERROR = "client-parse-error";

const ClientIssues = z
  .array(z.object({ message: z.string(), path: z.array(z.union([z.string(), z.number()])).catch([]) }))
  .min(1);

/** OpenAI's SDK gives these errors no `name`. */
const FINISH_BY_MESSAGE: ReadonlyMap<string, Finish> = new Map([
  ["Could not parse response content as the length limit was reached", "length"],
  ["Could not parse response content as the request was rejected by the content filter", "filter"],
]);

/** Kinds of stack frame, as a minifier leaves them: it renames no built-in and no property. */
const FRAME_KINDS: readonly (readonly [string, RegExp])[] = [
  ["awaiting", /^async /],
  ["map", /^Array\.map /],
  ["unwrap", /^[\w$]+\.parseResponse /],
  ["hook", /^Object\.(?:<anonymous> \(|.*\$parseRaw)/],
  ["callback", /[^)]$/],
];

/** Innermost first. The SDK maps over a body that it has read, and calls a zod schema through a hidden hook. */
const PARSING_A_REPLY = /hook (?:named )?callback map|map (?:named |callback )?callback unwrap/;

interface ClientError extends Error {
  readonly lc_error_code?: string;
  readonly llmOutput?: unknown;
}

/**
 * The bad reply behind an error that a model client throws when it parses replies itself.
 * The core imports no client, and a bundler renames classes, so errors are known by the strings that they hold.
 */
export function replyFromError(error: unknown): ModelReply | undefined {
  if (!(error instanceof Error)) return undefined;
  const { name, message, lc_error_code, llmOutput }: ClientError = error;
  const finish = name === "ModelRefusalError" ? "refusal" : FINISH_BY_MESSAGE.get(message);
  if (finish) return { text: "", finish };
  if (isFromOpenAiParser(error)) return unparsedReply(error);
  if (lc_error_code !== "OUTPUT_PARSING_FAILURE") return undefined;
  return unparsedReply(error, typeof llmOutput === "string" ? llmOutput : undefined);
}

/** A garbled HTTP body or a bug throws the same errors. Only the stack's shape shows that the reply was being parsed. */
function isFromOpenAiParser({ name, stack = "" }: Error): boolean {
  if (!/^(Syntax|\$?Zod)Error$/.test(name)) return false;
  const kinds = Array.from(
    stack.matchAll(/^ +at (.+)$/gm),
    ([, frame = ""]) => FRAME_KINDS.find(([, pattern]) => pattern.test(frame))?.[0] ?? "named",
  );
  return PARSING_A_REPLY.test(kinds.join(" "));
}

/**
 * A reply that a client's parser threw for. It is never accepted, since the rest of the function has not run.
 * Nor is it held against the contract, which may describe what the function would have made of it.
 */
export function unparsedReply(error: Error, text?: string): ModelReply {
  const read = text === undefined ? undefined : parseJson(text, { tolerance: "fenced" });
  // LangChain's parsers quote the reply first, and end with a link.
  const reason = (error.message.split('". Error: ').at(-1) as string).replace(
    /\s+Troubleshooting URL: .*\s*$/,
    "",
  );
  const issues = schemaIssuesIn(reason);
  if (issues)
    return {
      text: text ?? "",
      rejected: {
        ok: false,
        failure: "schema",
        issues,
        repairs: [],
        partial: read?.ok ? read.value : undefined,
      },
    };
  if (read && !read.ok) return { text: text as string, rejected: read };
  return rejectedReply(text ?? "", read ? "schema" : "syntax", {
    code: CLIENT_PARSE_ERROR,
    message: `the model client could not parse the reply: ${clip(reason.replace(/\s+/g, " "), 400)}`,
  });
}

/** A schema library's issues reach us only as JSON inside the error's message. */
function schemaIssuesIn(reason: string): Issue[] | undefined {
  const list = parseJson(reason.slice(reason.indexOf("["), reason.lastIndexOf("]") + 1), {
    tolerance: "strict",
  });
  const issues = ClientIssues.safeParse(list.ok && list.value).data;
  return issues?.map(({ path, message }) => ({ code: CLIENT_PARSE_ERROR, path, message }));
}
