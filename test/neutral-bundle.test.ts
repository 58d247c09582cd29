import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { root } from "./support/snippets.js";

const program = `
  import { guard } from "./packages/core/src/index.ts";
  import { z } from "zod";
  const ask = guard((_, { attempt }) => (attempt.isRetry ? "Sure! {n: '1',}" : "No."), {
    output: z.object({ n: z.number() }),
    timeBudgetMs: 60000,
  });
  globalThis.result = ask.safe().then(JSON.stringify);
`;

test("the core bundles for a neutral platform, and runs with web globals alone and no eval", async () => {
  const stdin = { contents: program, resolveDir: fileURLToPath(root) };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    platform: "neutral",
    format: "iife",
    write: false,
  });
  const web = {
    AbortController,
    AbortSignal,
    DOMException,
    URL,
    clearTimeout,
    crypto,
    performance,
    setTimeout,
  };
  runInNewContext(outputFiles[0].text, web, { contextCodeGeneration: { strings: false } });
  expect(JSON.parse(await web.result)).toMatchObject({ status: "ok", value: { n: 1 }, attempts: [{}, {}] });
});
