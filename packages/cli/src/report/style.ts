export const STYLE = `
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --dim: light-dark(#57606a, #9da7b3); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; margin-bottom: 0; }
h2 { font-size: 1.15rem; margin: 2rem 0 0; }
h3 { font-size: 0.95rem; margin: 0; grid-column: 1 / -1; }
p { margin: 0.3rem 0 0.8rem; }
.note { color: var(--dim); font-size: 0.85rem; font-weight: normal; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; overflow-wrap: break-word; }
th, td { text-align: left; vertical-align: top; padding: 0.45rem 0.6rem; border-bottom: 1px solid var(--line); max-width: 18rem; }
thead th { font-size: 0.8rem; color: var(--dim); white-space: nowrap; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.bar { display: flex; width: 9rem; height: 0.8rem; margin-top: 0.35rem; border-radius: 3px; overflow: hidden; }
.swatch { display: inline-block; width: 0.65rem; height: 0.65rem; margin-right: 0.35rem; border-radius: 2px; }
.first-try { background: #2f9e6e; }
.repaired { background: #3b8fd9; }
.retried { background: #e5a21a; }
.failed { background: #d6453d; }
.unfinished { background: #8b949e; }
details { border-top: 1px solid var(--line); }
summary { padding: 0.45rem 0; cursor: pointer; }
section { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr)); gap: 0.3rem 1rem; margin: 0.3rem 0 1rem 1.1rem; }
pre, code { font: 0.82rem/1.6 ui-monospace, monospace; }
pre { margin: 0; padding: 0.6rem 0.75rem; white-space: pre-wrap; border-radius: 5px; max-height: 26rem; overflow-y: auto; }
.reply { background: var(--soft); }
.reply code:empty::before { content: "(empty)"; color: var(--dim); }
.feedback { border: 1px solid var(--line); color: var(--dim); }
ol { margin: 0.4rem 0; padding-left: 1.5rem; font-size: 0.88rem; }
mark { color: inherit; border-radius: 2px; background: color-mix(in srgb, var(--mark) 25%, transparent); }
mark.issue { --mark: #d6453d; }
mark.repair { --mark: #2f7bc0; }
mark[data-label]::before { content: attr(data-label); padding: 0 0.25rem; border-radius: 2px; background: var(--mark); color: white; font: 0.68rem system-ui, sans-serif; white-space: nowrap; }
`;
