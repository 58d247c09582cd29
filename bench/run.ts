// Runs every benchmark, or the named ones: npm run bench -- reading runaway
const SUITES: Readonly<Record<string, () => Promise<{ run(): Promise<void> }>>> = {
  reading: () => import("./reading.js"),
  graph: () => import("./graph.js"),
  model: () => import("./guarded-model.js"),
  gate: () => import("./gate.js"),
  "long-list": () => import("./long-list.js"),
  runaway: () => import("./runaway.js"),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
for (const name of names) {
  const load = SUITES[name];
  if (!load)
    throw new Error(`No benchmark is named "${name}". Choose from: ${Object.keys(SUITES).join(", ")}.`);
  console.log(`\n${name}`);
  await (await load()).run();
}
