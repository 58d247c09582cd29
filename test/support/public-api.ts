import { fileURLToPath } from "node:url";
import { type Node, SyntaxKind } from "typescript/ast";
import {
  API,
  type Checker,
  ModuleKind,
  SignatureKind,
  SymbolFlags,
  type Symbol as TsSymbol,
} from "typescript/sync";
import manifest from "../../package.json" with { type: "json" };
import { root } from "./snippets.js";

export interface Entry {
  /** As an application imports it. */
  readonly name: string;
  /** Its exports and the unexported types that they reach, by name, with no comment and no file path. */
  readonly declarations: string;
  /** The exports, and the properties as `Type.property`, that have no doc comment. */
  readonly undocumented: readonly string[];
  /** The exported functions whose doc comment has no `@example`. */
  readonly withoutExample: readonly string[];
}

const MEMBERS = new Set([
  SyntaxKind.PropertySignature,
  SyntaxKind.MethodSignature,
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.MethodDeclaration,
]);
/** An object type in one of these is inferred, matched against, or not the caller's to write. */
const NOT_OPTIONS = new Set([
  SyntaxKind.VariableStatement,
  SyntaxKind.TypeParameter,
  SyntaxKind.ConditionalType,
  SyntaxKind.Constructor,
]);
/** Its keywords are JSON Schema's own. */
const NOT_OURS = new Set(["PlainJsonSchema"]);
const HAS_SUMMARY = /^[^@]/;
const HAS_EXAMPLE = /^ *@example\s+[^@\s]/m;
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*"|`[^`]*`)|\s*\/\*[^]*?\*\/|\s*\/\/.*/g;

/** Reads the built `.d.ts` files, which are what a user's compiler sees. */
export function readPublicApi(): Entry[] {
  const files = Object.entries(manifest.exports).map(([path, file]) => ({
    name: manifest.name + path.slice(1),
    file: fileURLToPath(new URL(file.replace(/\.js$/, ".d.ts"), root)),
  }));
  const api = new API({ cwd: fileURLToPath(root) });
  try {
    const program = api.createProgram(
      files.map(({ file }) => file),
      { module: ModuleKind.NodeNext, types: [] },
    );
    const { checker } = program.getProject();
    const entries = files.map(({ name, file }) => {
      const source = program.getSourceFile(file);
      const module = source && checker.getSymbolAtLocation(source);
      if (!module) throw new Error(`${file} is not built. Run npx tsc -b.`);
      const exported = checker.getExportsOfModule(module);
      return { name, exports: new Map(exported.map((each) => [each.name, targetOf(each, checker)])) };
    });
    const publicSymbols = new Set(entries.flatMap(({ exports }) => [...exports.values()]));
    return entries.map(({ name, exports }) => ({
      name,
      declarations: describe(exports, publicSymbols, checker),
      undocumented: undocumentedIn(exports, publicSymbols, checker),
      withoutExample: withoutExampleIn(exports, checker),
    }));
  } finally {
    api.close();
  }
}

function describe(exports: Map<string, TsSymbol>, publicSymbols: Set<TsSymbol>, checker: Checker): string {
  const reached = new Set(exports.values());
  const keysOnly = new Set<TsSymbol>();
  for (const symbol of reached)
    for (const node of statementsOf(symbol).flatMap((statement) => descendantsOf(statement))) {
      const named = ownSymbolAt(node, checker);
      // Another entry's export is in that entry's snapshot.
      if (!named || publicSymbols.has(named)) continue;
      // `keyof typeof table` shows a user the table's keys, and none of the types in it.
      (node.parent.parent.getText().startsWith("keyof typeof ") && node.parent.kind === SyntaxKind.TypeQuery
        ? keysOnly
        : reached
      ).add(named);
    }
  const exported = [...exports.keys()].sort().map((name) => {
    const symbol = exports.get(name) as TsSymbol;
    return print(symbol, "export ") + (name === symbol.name ? "" : `\nexport { ${symbol.name} as ${name} };`);
  });
  const hidden = [...new Set([...reached, ...keysOnly])]
    .filter((symbol) => !publicSymbols.has(symbol))
    .map((symbol) => [symbol.name, print(symbol, "")])
    .sort()
    .map(([, text]) => text);
  return `${[...exported, ...hidden].join("\n\n")}\n`;
}

function print(symbol: TsSymbol, prefix: string): string {
  const tidy = (text: string) =>
    text
      .replace(STRING_OR_COMMENT, "$1")
      // A comment leaves a line break where the compiler would have written none.
      .replace(/(?<=[(<[])\s*\n\s*/g, "")
      .replace(/(?<![{;\s])\s*\n\s*/g, " ")
      .replace(/^(export )?(declare )?/, prefix)
      // The compiler writes these for a type that the file does not import.
      .replace(/import\("[^"]*"\)\./g, "")
      .replace(/\n\s*(#private|private .*);/g, "");
  return statementsOf(symbol)
    .map((statement) => tidy(statement.getText()))
    .join("\n");
}

/** The properties are those of an export, of what it extends or is made of, and of what it takes or gives. */
function undocumentedIn(
  exports: Map<string, TsSymbol>,
  publicSymbols: Set<TsSymbol>,
  checker: Checker,
): string[] {
  // Each overload, and each variant of a union, needs its own: an editor shows that of the one in use.
  const lacking = new Set<string>();
  const note = (name: string, node: Node) => {
    if (!HAS_SUMMARY.test(commentOf(node))) lacking.add(name);
  };
  for (const [name, symbol] of exports) for (const statement of statementsOf(symbol)) note(name, statement);

  const owners = new Set(exports.values());
  const isLeaf = ({ kind }: Node) => NOT_OPTIONS.has(kind);
  for (const owner of owners)
    for (const node of statementsOf(owner).flatMap((statement) => descendantsOf(statement, isLeaf))) {
      const named = ownSymbolAt(node, checker);
      if (named && !publicSymbols.has(named) && !NOT_OURS.has(named.name)) owners.add(named);
      const member = MEMBERS.has(node.kind) && (node as Node & { name: Node }).name;
      // A computed name is a brand, and no user reads it.
      if (member && member.kind !== SyntaxKind.ComputedPropertyName && !/^(#|private )/.test(node.getText()))
        note(`${owner.name}.${member.getText()}`, node);
    }
  return [...lacking].sort();
}

function withoutExampleIn(exports: Map<string, TsSymbol>, checker: Checker): string[] {
  const isFunction = (symbol: TsSymbol) => {
    const type = symbol.flags & SymbolFlags.Value ? checker.getTypeOfSymbol(symbol) : undefined;
    return type !== undefined && checker.getSignaturesOfType(type, SignatureKind.Call).length > 0;
  };
  const hasExample = (overload: Node) => HAS_EXAMPLE.test(commentOf(overload));
  return [...exports]
    .filter(([, symbol]) => isFunction(symbol) && !statementsOf(symbol).every(hasExample))
    .map(([name]) => name)
    .sort();
}

/** The text of a node's doc comment, without its stars. */
function commentOf(node: Node): string {
  const comment = node.jsDoc?.at(-1)?.getText() ?? "";
  return comment.replace(/^\/\*\*|\*\/$|^ *\*(?!\/)/gm, "").trim();
}

function targetOf(symbol: TsSymbol, checker: Checker): TsSymbol {
  return symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** What an identifier names, if that is declared at the top level of one of our files. */
function ownSymbolAt(node: Node, checker: Checker): TsSymbol | undefined {
  const found = node.kind === SyntaxKind.Identifier ? checker.getSymbolAtLocation(node) : undefined;
  const symbol = found && targetOf(found, checker);
  return symbol && statementsOf(symbol).length > 0 ? symbol : undefined;
}

function statementsOf(symbol: TsSymbol): Node[] {
  return symbol.declarations.flatMap((handle) => {
    if (!/\/packages\/\w+\/dist\//.test(handle.path)) return [];
    const node = handle.resolve() as Node;
    const statement = node.kind === SyntaxKind.VariableDeclaration ? node.parent.parent : node;
    return statement.parent?.kind === SyntaxKind.SourceFile ? [statement] : [];
  });
}

function descendantsOf(node: Node, isLeaf = (_: Node) => false): Node[] {
  const found = [node];
  if (!isLeaf(node)) node.forEachChild((child) => void found.push(...descendantsOf(child, isLeaf)));
  return found;
}
