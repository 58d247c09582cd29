export * from "@guarded-node/core/tooling";
