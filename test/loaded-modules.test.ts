import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { root } from "./support/snippets.js";

const FOR_TOOLS = {
  tooling: "packages/core/dist/tooling/",
  recording: "packages/langgraph/dist/recording/",
  testing: "packages/langgraph/dist/testing/",
  cli: "packages/cli/",
};

/** Every script that V8 parses in a new process, by whichever means it was loaded. */
async function loadedBy(specifier: string): Promise<string[]> {
  const program = `
    import { Session } from "node:inspector";
    const urls = [];
    const session = new Session();
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
    session.post("Debugger.enable");
    await import(${JSON.stringify(specifier)});
    console.log(JSON.stringify(urls.filter((url) => url.startsWith("file:"))));
  `;
  const args = ["--input-type=module", "--eval", program];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: root });
  return JSON.parse(stdout).map((url) => url.replace(root.href, ""));
}

test.each(["guarded-node", "guarded-node/core"])(
  "%s loads no fixture, gate or recording code",
  async (entry) => {
    const loaded = await loadedBy(entry);
    expect(loaded).toContain("packages/core/dist/index.js");
    const folders = Object.values(FOR_TOOLS);
    expect(loaded.filter((file) => folders.some((folder) => file.startsWith(folder)))).toEqual([]);
  },
);

// Without these, a folder that had moved would pass the test above.
test.each([
  ["guarded-node/recording", ["tooling", "recording"]],
  ["guarded-node/testing", ["tooling", "testing"]],
  ["./packages/cli/dist/main.js", ["tooling", "cli"]],
])("%s is seen to load %j", async (entry, expected) => {
  const loaded = await loadedBy(entry);
  const seen = Object.keys(FOR_TOOLS).filter((name) =>
    loaded.some((file) => file.startsWith(FOR_TOOLS[name])),
  );
  expect(seen).toEqual(expect.arrayContaining(expected));
});
