import { createRequire } from "node:module";
import { crc32 } from "node:zlib";
import { ChatBedrockConverse } from "@langchain/aws";
import { brokenRule, pluck, textOf } from "./conversation-rules.js";
import { json, pieces, reasonOf, TOKENS, TOOL_NAME, wholeArgs } from "./server.js";

// ChatBedrockConverse overwrites `clientOptions.endpoint`, so only a client of our own stays on loopback.
const fromAws = createRequire(createRequire(import.meta.url).resolve("@langchain/aws"));
const { BedrockRuntimeClient } = fromAws("@aws-sdk/client-bedrock-runtime");
const account = { region: "us-east-1", credentials: { accessKeyId: "dummy", secretAccessKey: "dummy" } };

const reasons = { stop: "end_turn", tool: "tool_use", length: "max_tokens", filter: "guardrail_intervened" };
const usage = { inputTokens: TOKENS.input, outputTokens: TOKENS.output, totalTokens: TOKENS.total };

function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
const withChecksum = (...parts) => Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);
const STRING_HEADER = 7;
const header = ([name, value]) =>
  Buffer.from([name.length, ...Buffer.from(name), STRING_HEADER, 0, value.length, ...Buffer.from(value)]);

/** One message of AWS's binary event stream. */
function frame([event, payload]) {
  const fields = { ":message-type": "event", ":event-type": event, ":content-type": "application/json" };
  const headers = Buffer.concat(Object.entries(fields).map(header));
  const body = Buffer.from(JSON.stringify(payload));
  const prelude = withChecksum(uint32(16 + headers.length + body.length), uint32(headers.length));
  return withChecksum(prelude, headers, body);
}

function blocksOf({ text, calls = [], reasoning }) {
  return [
    reasoning && {
      whole: { reasoningContent: { reasoningText: { text: reasoning, signature: "signed" } } },
      deltas: [
        ...pieces(reasoning).map((piece) => ({ reasoningContent: { text: piece } })),
        { reasoningContent: { signature: "signed" } },
      ],
    },
    text && { whole: { text }, deltas: pieces(text).map((piece) => ({ text: piece })) },
    ...calls.map((args, index) => {
      const toolUse = { toolUseId: `tooluse_${index}`, name: TOOL_NAME };
      const deltas = pieces(args).map((input) => ({ toolUse: { input } }));
      return { whole: { toolUse: { ...toolUse, input: wholeArgs(args) } }, start: { toolUse }, deltas };
    }),
  ].filter(Boolean);
}

export const bedrock = {
  name: "Bedrock",
  http2: true,
  client: (url, settings) =>
    new ChatBedrockConverse({
      model: "anthropic.claude-sonnet-4-5",
      maxRetries: 0,
      ...settings,
      ...account,
      client: new BedrockRuntimeClient({
        ...account,
        endpoint: url,
        defaultsMode: "standard",
        maxAttempts: 1,
      }),
    }),

  complaint({ messages, toolConfig }) {
    const turns = messages.map(({ role, content }) => ({
      role,
      text: textOf(content),
      calls: pluck(content, (block) => block.toolUse?.toolUseId),
      answers: pluck(content, (block) => block.toolResult?.toolUseId),
    }));
    return (
      brokenRule(turns, { noEmptyTurn: true, userLast: true, alternate: true }) ??
      (!toolConfig && turns.some(({ calls }) => calls.length > 0) ? "tool calls without tools" : undefined)
    );
  },

  respond(turn, _body, path) {
    const blocks = blocksOf(turn);
    const stopReason = reasonOf(reasons, turn);
    if (!path.endsWith("converse-stream")) {
      const message = { role: "assistant", content: blocks.map((block) => block.whole) };
      return json({ output: { message }, stopReason, usage, metrics: { latencyMs: 1 } });
    }
    const events = [
      ["messageStart", { role: "assistant" }],
      ...blocks.flatMap(({ start, deltas }, contentBlockIndex) => [
        ...(start ? [["contentBlockStart", { contentBlockIndex, start }]] : []),
        ...deltas.map((delta) => ["contentBlockDelta", { contentBlockIndex, delta }]),
        ["contentBlockStop", { contentBlockIndex }],
      ]),
      ["messageStop", { stopReason }],
      ["metadata", { usage, metrics: { latencyMs: 1 } }],
    ];
    const chunks = (turn.dropped ? events.slice(0, -3) : events).map(frame);
    return { type: "application/vnd.amazon.eventstream", chunks };
  },
};
