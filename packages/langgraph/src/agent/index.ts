export { type GuardMiddlewareOptions, guardMiddleware } from "./guard-middleware.js";
