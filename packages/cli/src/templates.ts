export const CONFIG = `import { defineContract } from "guarded-node/core";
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

export const FIXTURES = [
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
export const githubWorkflow = (name: string, folder: string): string => `name: ${name}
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

export const circleCiJob = (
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

export const circleCiConfig = (name: string, folder: string): string => `version: 2.1
jobs:
${circleCiJob(name, folder)}workflows:
  replies:
    jobs:
      - ${name}
`;
