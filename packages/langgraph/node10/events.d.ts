import "./imports.js";
export * from "../dist/events/index.js";
