import "./imports.js";
export * from "../dist/postgres/index.js";
