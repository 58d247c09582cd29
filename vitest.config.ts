import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`packages/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: "#core", replacement: source("core/src/index.ts") },
      { find: "#engine", replacement: source("core/src/engine.ts") },
      { find: "#tooling", replacement: source("core/src/tooling/index.ts") },
      { find: /^guarded-node$/, replacement: source("langgraph/src/index.ts") },
      { find: "guarded-node/core", replacement: source("langgraph/src/core.ts") },
      { find: /^guarded-node\/(\w+)$/, replacement: source("langgraph/src/$1/index.ts") },
    ],
  },
  test: {
    env: { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
