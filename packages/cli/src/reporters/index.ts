import { github } from "./github.js";
import { junit } from "./junit.js";
import { type Outcome, type Surroundings, totalsOf } from "./outcome.js";
import { terminal } from "./terminal.js";
import { printableJson } from "../printable-json.js";

export const REPORTERS = {
  terminal,
  json: (outcome) => printableJson({ ...totalsOf(outcome), problems: outcome.problems }, 2),
  junit,
  github,
} satisfies Record<string, (outcome: Outcome, surroundings: Surroundings) => string | AsyncIterable<string>>;
