import "./imports.js";
export * from "../dist/index.js";
