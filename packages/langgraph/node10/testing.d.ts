import "./imports.js";
export * from "../dist/testing/index.js";
