// How LangChain's chat models keep what is bound to them, which it does not document.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { type Runnable, RunnableBinding, type RunnableConfig } from "@langchain/core/runnables";

/** A config, with a provider's call options beside its keys. */
export type CallOptions = RunnableConfig & Readonly<Record<string, unknown>>;

/** A chat model, and the options that each of its calls gets. */
export interface Bound {
  readonly client: BaseChatModel;
  readonly options: CallOptions;
}

/** What `initChatModel` gives. */
interface Configurable {
  readonly _queuedMethodOperations: {
    bindTools?: [tools: object[], options?: CallOptions];
    withStructuredOutput?: unknown;
  };
  readonly _configPrefix: string;
  readonly _modelInstanceCache?: Map<string, unknown>;
  _modelParams(config: RunnableConfig): Record<string, unknown>;
  _getModelInstance(config?: RunnableConfig): Promise<Runnable>;
}

/** Nothing for whatever does more than call one chat model: a chain, fallbacks, retries or listeners. */
export function unbind(model: unknown): Bound | undefined {
  if (isBinding(model)) {
    const inner = unbind(model.bound);
    const isPlain = !model.configFactories?.length && !("maxAttemptNumber" in model);
    return inner && isPlain
      ? { ...inner, options: { ...inner.options, ...model.config, ...model.kwargs } }
      : undefined;
  }
  if (!isChatModel(model)) return undefined;
  // OpenAI's `withConfig` gives a new model, which keeps the options to itself.
  if (!isConfigurable(model))
    return { client: model, options: (model as { defaultOptions?: CallOptions }).defaultOptions ?? {} };
  return model._queuedMethodOperations.withStructuredOutput ? undefined : { client: model, options: {} };
}

/** The model that `withStructuredOutput` has put in front of its parser. */
export function modelBehind(structured: unknown): Bound | undefined {
  if (isBinding(structured) && !unbind(structured)) return modelBehind(structured.bound);
  const { first } = Object(structured) as { first?: unknown };
  return first === undefined ? unbind(structured) : modelBehind(first);
}

export function isConfigurable(model: object): model is Configurable {
  return "_queuedMethodOperations" in model && "_getModelInstance" in model;
}

/** The client that serves this call. A configurable model keeps one for each config that it has ever been given. */
export async function clientFor(model: Bound, config: RunnableConfig): Promise<Bound> {
  const { client, options } = model;
  if (!isConfigurable(client)) return model;
  const params = client._modelParams({ configurable: { ...options.configurable, ...config.configurable } });
  const picked = Object.entries(params)
    .filter(([key]) => !/^(__|checkpoint_|(thread|run)_id$)/.test(key))
    .map(([key, value]) => [client._configPrefix + key, value]);
  const made = await client._getModelInstance(
    picked.length > 0 ? { configurable: Object.fromEntries(picked) } : {},
  );
  dropOldClients(client);
  const inner = unbind(made) as Bound;
  return { client: inner.client, options: { ...inner.options, ...options } };
}

const MAX_CLIENTS = 32;

/** Under `configurableFields: "any"`, each user's or request's id makes a client. The first has the model's profile. */
function dropOldClients({ _modelInstanceCache: clients }: Configurable): void {
  if (!clients || clients.size <= MAX_CLIENTS) return;
  for (const key of [...clients.keys()].slice(1, 1 - MAX_CLIENTS)) clients.delete(key);
}

/** The client with these members in place of its own. One with private members runs only as itself, and stays as it is. */
export function viewOf<Client extends object>(client: Client, members: object): Client {
  if (usesPrivateMembers(client.constructor)) return client;
  // What a subclass writes to `this`, such as a count of its calls, still reaches the client.
  return new Proxy(client, {
    get: (_, key, view): unknown => Reflect.get(Object.hasOwn(members, key) ? members : client, key, view),
  });
}

/** As it is written, or as TypeScript, esbuild, Babel and SWC compile it for older targets. */
const PRIVATE_MEMBER =
  /\.#[\p{ID_Start}_$]|_class_?private_?(?:field|method)|__private(?:Get|Set|Method|Wrapper)/iu;
const knownClasses = new WeakMap<object, boolean>();

/** Only its source tells. */
function usesPrivateMembers(type: unknown): boolean {
  if (typeof type !== "function") return false;
  const uses =
    knownClasses.get(type) ??
    (PRIVATE_MEMBER.test(Function.prototype.toString.call(type)) ||
      usesPrivateMembers(Object.getPrototypeOf(type)));
  knownClasses.set(type, uses);
  return uses;
}

/** The options that hold the tools which were bound to the model before it was guarded. */
export function boundOptions({ client, options }: Bound): CallOptions {
  const [tools, queued] = (isConfigurable(client) && client._queuedMethodOperations.bindTools) || [];
  if (tools) return { tools, ...queued, ...options };
  // A few models keep their tools in a field, and show them only here.
  return options.tools || isConfigurable(client)
    ? options
    : { tools: Object(client.invocationParams({} as never)).tools, ...options };
}

function isBinding(value: unknown): value is RunnableBinding<unknown, unknown> {
  return Object(value) === value && RunnableBinding.isRunnableBinding(value);
}

/** By its members, since an application may have two copies of `@langchain/core`. */
function isChatModel(value: unknown): value is BaseChatModel {
  return (value as Partial<BaseChatModel> | undefined)?._modelType?.() === "base_chat_model";
}
