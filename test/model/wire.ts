// Real clients on the providers' mocks, for conversations of several turns.
import { anthropic } from "../providers/mocks/anthropic.js";
import { openAiChat } from "../providers/mocks/openai-chat.js";
import { serve, TOOL_NAME } from "../providers/mocks/server.js";

export const CLIENTS = [openAiChat, anthropic];

/** As `serve`, but a turn may name its `tool`, and each reply has ids of its own: state joins messages by id. */
export function serveTurns(provider) {
  let replies = 0;
  return serve({
    ...provider,
    respond(turn, body) {
      const reply = provider.respond(turn, body);
      const number = ++replies;
      const chunks = reply.chunks.map((chunk) =>
        chunk
          .replaceAll(`"name":"${TOOL_NAME}"`, `"name":"${turn.tool ?? TOOL_NAME}"`)
          .replace(/"id":"([^"]+)"/g, `"id":"$1_${number}"`),
      );
      return { ...reply, chunks };
    },
  });
}
