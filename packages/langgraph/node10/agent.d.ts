import "./imports.js";
export * from "../dist/agent/index.js";
