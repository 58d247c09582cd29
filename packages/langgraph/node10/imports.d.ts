// TypeScript's `moduleResolution: "node"` reads neither `exports` nor `imports`. `typesVersions` leads it to this
// folder, and these stand in for `imports`. Without them, every type from the core would silently be `any`.
declare module "#core" {
  export * from "guarded-node/internal/core";
}
declare module "#engine" {
  export * from "guarded-node/internal/engine";
}
declare module "#tooling" {
  export * from "guarded-node/internal/tooling";
}
