import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import devServer from "../langgraph.json" with { type: "json" };
import { root } from "./support/snippets.js";

const examples = readdirSync(new URL("examples", root)).filter((name) => name.endsWith(".ts"));

async function run(example, env = {}) {
  const options = { cwd: root, env: { ...process.env, OPENAI_BASE_URL: "", RECORD: "", ...env } };
  return (await promisify(execFile)(process.execPath, ["--import", "tsx", `examples/${example}`], options))
    .stdout;
}

/** What a model is told is pinned in the core's snapshot of feedback. Here only its presence is. */
const withoutWording = (output) =>
  output.replace(/^( {2}(?:wrong|fed back|sent back) +).*(?:\n {13}.*)*/gm, "$1…");

test.each(examples)("%s prints what it did before", async (example) => {
  await expect(withoutWording(await run(example))).toMatchFileSnapshot(
    `example-output/${example.replace(/ts$/, "txt")}`,
  );
});

test("the writer runs live against the endpoint in the environment", async () => {
  const content = JSON.stringify({ title: "Live", draft: "x".repeat(100), tags: ["sea"], level: "easy" });
  const server = createServer((_, response) => {
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const env = {
    OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
    OPENAI_MODEL: "mock",
    OPENAI_API_KEY: "dummy",
  };
  expect(await run("writer.ts", env)).toMatch(
    /^Running live against mock\.[^]*ended as "ok"[^]*"title": "Live"/,
  );
});

test.each(Object.values(devServer.graphs))("langgraph.json names a graph at %s", async (entry) => {
  const [file, name] = entry.split(":");
  const graph = (await import(fileURLToPath(new URL(file, root))))[name];
  expect(Object.keys(graph.channels)).toContain("guards");
});
