import "./imports.js";
export * from "../dist/recording/index.js";
