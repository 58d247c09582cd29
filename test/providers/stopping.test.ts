// A guarded model aborts a request whose reader has left, where the bare model only stops reading.
import { setTimeout as sleep } from "node:timers/promises";
import { guardedModel } from "guarded-node";
import { describe, expect, onTestFinished, test } from "vitest";
import { PROVIDERS } from "./mocks/all.js";
import { serve } from "./mocks/server.js";
import { PROMPT } from "./ways.js";

const text = "Once upon a time there was a very long tale.".repeat(2);
/** Long enough for a chunk to cross loopback. */
const SETTLE_MS = 100;

function heldTurn() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  return { turn: { text, midway: () => released }, release };
}

async function firstWords(stream) {
  let read = "";
  while (read === "") read = (await stream.next()).value.text;
  return read;
}

describe.each(PROVIDERS)("$name", (provider) => {
  const mock = serve(provider);

  test("leaving one stream leaves no rejection unhandled, and does not stop another on that client", async () => {
    const unhandled = [];
    const note = (error) => unhandled.push(error);
    process.on("unhandledRejection", note);
    onTestFinished(() => void process.off("unhandledRejection", note));

    const [left, kept] = [heldTurn(), heldTurn()];
    const model = guardedModel(mock.model([kept.turn, left.turn]));
    const staying = await model.stream(PROMPT);
    let read = await firstWords(staying);
    for await (const chunk of await model.stream(PROMPT)) if (chunk.text) break;
    // Some clients look at the signal only when a chunk comes.
    left.release();
    await sleep(SETTLE_MS);
    kept.release();
    for await (const chunk of staying) read += chunk.text;
    expect([read, unhandled]).toEqual([text, []]);
  });
});
