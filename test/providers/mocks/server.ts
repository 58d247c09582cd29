import { createServer } from "node:http";
import { createServer as createHttp2Server } from "node:http2";
import { parsePartialJson } from "@langchain/core/output_parsers";
import { afterAll, beforeAll } from "vitest";

/** What the mock model says, in no provider's format. */
export interface Turn {
  text?: string;
  /** Each tool call's arguments. */
  calls?: string[];
  reasoning?: string;
  commentary?: string;
  /** The query of a search that the provider runs itself. */
  search?: string;
  /** The input of a call to a tool that takes no JSON. */
  freeText?: string;
  refusal?: string;
  /** A key of the provider's `reasons`, or a reason in its own words. */
  end?: string;
  /** The stream closes cleanly before its last events. */
  dropped?: boolean;
  /** The second half of the reply is sent when this has resolved. */
  midway?: () => Promise<unknown>;
  /** In place of a reply. */
  http?: { status: number; body: string };
}

export const TOKENS = { input: 7, output: 5, total: 12 };
export const TOOL_NAME = "extract";

export const pieces = (text = "") => text.match(/.{1,5}/gsu) ?? [];
export const reasonOf = (reasons, { end, calls }: Turn) => reasons[end ?? (calls ? "tool" : "stop")] ?? end;
export const json = (value) => ({ type: "application/json", chunks: [JSON.stringify(value)] });
export const sse = (events) => ({
  type: "text/event-stream",
  chunks: events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  ),
});

/** Serves a provider's wire format on loopback for the tests of a suite. A request that breaks its rules gets a 400. */
export function serve(provider) {
  const sockets = new Set<{ destroy(): void }>();
  const mock = {
    url: "",
    requests: [],
    turns: [] as Turn[],
    /** A client for this server, which will give these replies in order. */
    model(turns: Turn[], settings = {}) {
      mock.turns = [...turns];
      mock.requests = [];
      return provider.client(mock.url, settings);
    },
  };
  const server = (provider.http2 ? createHttp2Server : createServer)(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    mock.requests.push(body);
    const complaint = provider.complaint(body) ?? (mock.turns.length === 0 && "no reply is left");
    const turn = complaint ? failure(400, complaint) : mock.turns.shift();
    const {
      type,
      chunks,
      status = 200,
    } = turn.http
      ? (provider.raw?.(turn.http, body) ?? {
          status: turn.http.status,
          type: "application/json",
          chunks: [turn.http.body],
        })
      : provider.respond(turn, body, request.url);
    response.writeHead(status, { "content-type": type });
    for (const [index, chunk] of chunks.entries()) {
      if (turn.midway && index === Math.floor(chunks.length / 2)) await turn.midway();
      response.write(chunk);
    }
    response.end();
  });
  server.on("connection", (socket) => sockets.add(socket));

  beforeAll(async () => {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    mock.url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return mock;
}

export const failure = (status: number, message: string): Turn => ({
  http: { status, body: JSON.stringify({ message, error: { message } }) },
});

// Some clients fetch more than replies, such as a tokenizer. Nothing may leave loopback.
const realFetch = globalThis.fetch;
globalThis.fetch = (input, init) => {
  const { hostname } = new URL(input instanceof Request ? input.url : input);
  return hostname === "127.0.0.1"
    ? realFetch(input, init)
    : Promise.reject(new Error(`${hostname} is not a mock`));
};

/** Where arguments travel as an object, a server sends what it could make of cut ones. */
export function wholeArgs(args: string) {
  return parsePartialJson(args) ?? {};
}
