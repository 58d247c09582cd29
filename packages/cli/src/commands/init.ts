import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { writeFile } from "../files/write-file.js";
import { type Io, PASSED } from "../io.js";
import { CONFIG_FILE } from "../project.js";
import { CIRCLECI_CONFIG, CIRCLECI_JOB, CONFIG, FIXTURES, GITHUB_WORKFLOW } from "../templates.js";

const CIRCLECI_FILE = ".circleci/config.yml";
const FIXTURE_FILE = "fixtures/replies.jsonl";

export async function init(
  _: unknown,
  { ci }: { readonly ci?: "github" | "circleci" },
  io: Io,
): Promise<number> {
  const exists = (file: string): boolean => existsSync(resolve(io.cwd, file));
  const usesCircleCi = ci ? ci === "circleci" : exists(".circleci");
  const files: Record<string, string> = {
    [CONFIG_FILE]: CONFIG,
    // The first cases name the template's contract, which another config would not have.
    ...(!exists(CONFIG_FILE) && { [FIXTURE_FILE]: FIXTURES }),
    ...(usesCircleCi
      ? { [CIRCLECI_FILE]: CIRCLECI_CONFIG }
      : { ".github/workflows/guarded-node.yml": GITHUB_WORKFLOW }),
  };
  for (const [file, text] of Object.entries(files)) {
    const isThere = exists(file);
    if (!isThere) writeFile(file, text, io, { flag: "wx" });
    io.stdout.write(isThere ? `kept   ${file}, which was there\n` : `wrote  ${file}\n`);
    if (isThere && file === CIRCLECI_FILE)
      io.stdout.write(`\nAdd this under its jobs, and to a workflow:\n\n${CIRCLECI_JOB}`);
  }
  io.stdout.write("\nRun the gate with: npx guarded-node check\n");
  return PASSED;
}
