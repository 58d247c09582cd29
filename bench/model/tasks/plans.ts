import { knownReferences, noCycles, relativePaths, uniqueIds } from "guarded-node/core";
import { z } from "zod";
import type { Random } from "../random.js";
import type { Template } from "./task.js";

const STEPS = ["fetch", "lint", "compile", "test", "bundle", "sign", "upload", "notify"];
const RULES = [
  uniqueIds("steps[].id"),
  knownReferences("steps[].needs[]", "steps[].id"),
  noCycles("steps[].needs[]", "steps[].id"),
];
const Step = z.object({
  id: z.string(),
  needs: z.array(z.string()).describe("ids of other steps; [] if none"),
});
const list = new Intl.ListFormat("en-GB");

/** Each step needs only earlier ones, so there is no cycle. */
function stepsOf(random: Random, ids: readonly string[]): { id: string; needs: string[] }[] {
  return ids.map((id, index) => ({
    id,
    needs: random.some(ids.slice(0, index), Math.min(index, random.integer(1, 2))),
  }));
}

const needsOf = (needs: readonly string[]): string =>
  needs.length > 0 ? `needs ${list.format(needs)}` : "comes first and has no needs";

const pipeline: Template = (random) => {
  const steps = stepsOf(random, random.some(STEPS, 3));
  return {
    question: `Write this pipeline as a plan. Each step's name is its id.\n\n${steps.map(({ id, needs }) => `The step ${id} ${needsOf(needs)}.`).join(" ")}`,
    schema: z.object({ steps: z.array(Step).min(1) }),
    rules: RULES,
    answer: { steps },
  };
};

const numbered: Template = (random) => {
  const titles = random.some(STEPS, 3);
  const steps = stepsOf(random, ["s1", "s2", "s3"]).map((step, index) => ({
    ...step,
    title: titles[index],
  }));
  return {
    question: `Write these steps as a plan.\n\n${steps.map(({ id, title, needs }) => `id ${id}, title ${title}: ${needsOf(needs)}`).join("\n")}`,
    schema: z.object({ steps: z.array(Step.extend({ title: z.string() })).min(1) }),
    rules: RULES,
    answer: { steps },
  };
};

const scripts: Template = (random) => {
  const steps = stepsOf(random, random.some(STEPS, 3)).map((step) => ({
    ...step,
    script: `${random.one(["ci", "tools"])}/${step.id}.sh`,
  }));
  return {
    question: `Write this as a plan. Each step's name is its id.\n\n${steps.map(({ id, script, needs }) => `The step ${id} runs ${script} and ${needsOf(needs)}.`).join("\n")}`,
    schema: z.object({
      steps: z.array(Step.extend({ script: z.string().describe("a relative path") })).min(1),
    }),
    rules: [...RULES, relativePaths("steps[].script")],
    answer: { steps },
  };
};

export const plans = { pipeline, numbered, scripts };
