export * from "@guarded-node/core";
