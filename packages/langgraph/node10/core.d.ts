import "./imports.js";
export * from "../dist/core.js";
