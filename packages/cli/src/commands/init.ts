import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathFrom, repositoryRoot } from "../files/repository.js";
import { writeFile } from "../files/write-file.js";
import { type Io, PASSED } from "../io.js";
import { CONFIG_FILE } from "../project.js";
import { CONFIG, circleCiConfig, circleCiJob, FIXTURES, githubWorkflow } from "../templates.js";

const FIXTURE_FILE = "fixtures/replies.jsonl";

export async function init(
  _: unknown,
  { ci }: { readonly ci?: "github" | "circleci" },
  io: Io,
): Promise<number> {
  const exists = (file: string): boolean => existsSync(resolve(io.cwd, file));
  // A CI service reads its jobs only at the root, where each package's needs a name of its own.
  const root = repositoryRoot(io);
  const atRoot = (file: string): string => pathFrom(io.cwd, resolve(root, file));
  const folder = pathFrom(root, io.cwd);
  const job = `guarded-node${folder && `-${folder.replace(/\W+/g, "-")}`}`;
  const circleCiFile = atRoot(".circleci/config.yml");
  const usesCircleCi = ci ? ci === "circleci" : exists(atRoot(".circleci"));
  const files: Record<string, string> = {
    [CONFIG_FILE]: CONFIG,
    // The first cases name the template's contract, which another config would not have.
    ...(!exists(CONFIG_FILE) && { [FIXTURE_FILE]: FIXTURES }),
    ...(usesCircleCi
      ? { [circleCiFile]: circleCiConfig(job, folder) }
      : { [atRoot(`.github/workflows/${job}.yml`)]: githubWorkflow(job, folder) }),
  };
  for (const [file, text] of Object.entries(files)) {
    const isThere = exists(file);
    if (!isThere) writeFile(file, text, io, { flag: "wx" });
    io.stdout.write(isThere ? `kept   ${file}, which was there\n` : `wrote  ${file}\n`);
    if (isThere && file === circleCiFile)
      io.stdout.write(`\nAdd this under its jobs, and to a workflow:\n\n${circleCiJob(job, folder)}`);
  }
  io.stdout.write("\nRun the gate with: npx guarded-node check\n");
  return PASSED;
}
