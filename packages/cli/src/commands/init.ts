import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathFrom, repositoryRoot } from "../files/find-files.js";
import { writeFile } from "../files/write-file.js";
import { type Io, PASSED } from "../io.js";
import { CONFIG_FILE } from "../project.js";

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

const CONFIG = `import { defineContract } from "guarded-node/core";
import type { GateConfig } from "guarded-node/testing";
import { z } from "zod";

// Replace this with imports of the contracts that your application uses.
const ticket = defineContract({
  name: "ticket",
  schema: z.object({ team: z.enum(["billing", "delivery"]), urgent: z.boolean() }),
});

export default {
  fixtures: "fixtures",
  contracts: { ticket },
} satisfies GateConfig;
`;

const FIXTURES = [
  {
    id: "chatter",
    contract: "ticket",
    raw: "Sure! {team: 'Billing', urgent: true}",
    expect: { ok: true, value: { team: "billing", urgent: true } },
  },
  {
    id: "cut-off",
    contract: "ticket",
    raw: '{"team": "delivery", "urg',
    expect: { ok: false, failure: "truncated" },
  },
]
  .map((fixture) => `${JSON.stringify(fixture)}\n`)
  .join("");

// "--no" keeps npx from fetching some other package of this name.
const githubWorkflow = (name: string, folder: string): string => `name: ${name}
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
permissions:
  contents: read
jobs:
  replies:
    runs-on: ubuntu-latest${folder && `\n    defaults:\n      run:\n        working-directory: ${JSON.stringify(folder)}`}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # A reviewer lets a case be removed or changed by adding the label "fixtures-changed".
      - run: npx --no guarded-node check --reporter github --base "origin/$GITHUB_BASE_REF" \${WAIVED:+--allow-changes}
        env:
          WAIVED: \${{ contains(github.event.pull_request.labels.*.name, 'fixtures-changed') && 'yes' || '' }}
`;

const circleCiJob = (
  name: string,
  folder: string,
): string => `  ${name}:${folder && `\n    working_directory: ${JSON.stringify(`~/project/${folder}`)}`}
    docker:
      - image: cimg/node:lts
    steps:
      - checkout${folder && ":\n          path: ~/project"}
      - run: npm ci
      # Add --base "$(git merge-base HEAD origin/main)" to keep the fixtures append-only.
      - run: npx --no guarded-node check --reporter junit --out test-results/guarded-node.xml
      - store_test_results:
          path: test-results
`;

const circleCiConfig = (name: string, folder: string): string => `version: 2.1
jobs:
${circleCiJob(name, folder)}workflows:
  replies:
    jobs:
      - ${name}
`;
