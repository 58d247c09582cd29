export { postgresLedger } from "./postgres-ledger.js";
