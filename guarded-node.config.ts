// The gate on this repository's own examples.
import type { GateConfig } from "guarded-node/testing";
import { plan } from "./examples/planner.js";
import { cited } from "./examples/rag.js";
import { Article } from "./examples/writer.js";

export default {
  fixtures: "examples/fixtures",
  contracts: { writer: Article, plan, cited },
} satisfies GateConfig;
