export * from "@guarded-node/core/engine";
