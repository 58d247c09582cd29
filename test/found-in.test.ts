import { guardedNode } from "guarded-node";
import { defineContract, foundIn } from "guarded-node/core";
import { expect, test } from "vitest";
import { z } from "zod";

const output = defineContract({
  schema: z.object({ to: z.string().nullable() }),
  rules: [foundIn("to", (state: { text: string }) => state.text)],
});
const state = { text: "Write to\nada@example.com" };

test("a node reads the source from its state, and takes null on the retry", async () => {
  const node = guardedNode(
    (_, { attempt }) =>
      attempt.feedback.includes("null is the right answer") ? { to: null } : { to: "Bea" },
    { output },
  );
  expect(await node(state)).toMatchObject({ to: null });
});

test("the nearest passage passes through redact", async () => {
  const node = guardedNode(() => '{"to": "to ada(at)example.com"}', {
    output,
    maxAttempts: 1,
    redact: (text) => text.replace(/\b\w+@[\w.]+/g, "[email]"),
  });
  const error = await node(state).catch((thrown) => thrown);
  expect(error.issues[0].suggestion).toContain('passage is "to [email]"');
  expect(JSON.stringify([error, error.message])).not.toContain("ada@");
});
