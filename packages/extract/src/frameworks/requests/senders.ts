/** What a call asks for, judged by its shape alone. Whether there is such a route is for the graph to say. */
import { HTTP_METHODS, type RequestNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString } from '../paths.js'
import { methodsIn } from '../rules/methods.js'
import { endOf, SOCKET } from '../rules/procedures.js'
import { type Call, callOf, entriesOf, FUNCTIONS, tokenOf, wordOf } from '../syntax.js'
import { holdsPath, mayBePath, type UrlReader } from './urls.js'

export type Asked = Omit<RequestNote, 'site' | 'owner'>

/** Words that a sender's name may have beside its verb, as in `PostAsJsonAsync`. */
const BESIDE_VERB =
  /^(json|as|async|from|string|for|object|entity|api|http|request|req|do|send|form|ajax|raw|use|auth)$/
/** These send a request, of a method that an argument or an option gives. */
const SENDS =
  /^\$?(use)?(lazy)?(api|auth|o)?fetch(er|json|api)?$|request(json|withcontext|message)?$|^(\$?(axios|api|http)|ky|got|ajax|call|json|exchange|inject|useswr\w*|eventsource|websocket|sendbeacon|visit|goto|uri|urlopen)$/i
const CLIENT = /client|http|api|axios|request|agent|fetch|server|mvc|template|^(\$?this|self|app|ky|got|\$)$/i
/** These have methods of the same names, and either hold values or only pretend to serve. */
const NO_CLIENT =
  /mock|stub|nock|respx|responses|router|cache|map$|headers|params|cookies|storage|disk|config|redis|^(fs|os|env|path)$/i
const TRPC_VERBS: [string, RegExp][] = [
  ['QUERY', /^(use(Suspense)?(Infinite)?Query|query(Options)?|infiniteQueryOptions|prefetch)$/],
  ['MUTATION', /^(useMutation|mutate(Async)?|mutationOptions)$/],
  ['SUBSCRIPTION', /^(useSubscription|subscribe|subscriptionOptions)$/],
]

/** The HTTP request that a call may send. */
export function requestBy(call: Call, urls: UrlReader): Asked | undefined {
  const { name, args, named, receiver } = call
  const holder = endOf(receiver)
  const verb = verbIn(name === 'uri' ? holder : name)
  const isSender = verb !== undefined || SENDS.test(name) || (name === 'open' && /^(window|xhr)/i.test(holder))
  const position = args.length > 1 && methodsIn(args[0]).length > 0 ? 1 : /Context$/.test(name) ? 2 : 0
  const [first, second, third] = args.slice(0, 3).map((node) => entriesOf(isSender ? urls.valueOf(node) : node))
  const options = [named, first, second, third]
  const option = (...keys: string[]): SyntaxNode | undefined =>
    options.flatMap((entries) => keys.flatMap((key) => entries?.get(key) ?? []))[0]
  const isConfigured = args.length === 0 || first.size > 0 || (!verb && second?.has('method') && second.has('url'))
  const target = (isConfigured && (isSender || option('method')) && option('url', 'path')) || args[position]
  if (!target || (NO_CLIENT.test(holder) && !/client|mvc/i.test(holder))) return undefined
  // Mock Service Worker's `http.get(path, resolver)`.
  if (/^(http|rest)$/.test(holder) && FUNCTIONS.has(args[1]?.type)) return undefined
  if (!isSender && !mayHoldPath(target)) return undefined
  const url = urls.read(target)
  const isClient =
    isSender &&
    (!/^(GET|PUT|DELETE)$/.test(verb ?? '') ||
      !receiver ||
      CLIENT.test(holder) ||
      /ur[li]|route|endpoint/i.test(target.text))
  const isWord = isString(target) && CLIENT.test(holder) && !/^(\$?this|self|app)$/.test(holder)
  if (!holdsPath(url) && !(isClient && (mayBePath(url) || isWord))) return undefined
  const [given] = methodsIn(position > 0 ? args[position - 1] : undefined, option('method', 'type'))
  const isOpen = args.length > position + 1 && (option('method') !== undefined || entriesOf(args.at(-1)).size === 0)
  const method =
    verb ?? given ?? (/^(\$?fetch|visit|goto|EventSource|WebSocket)$/.test(name) && !isOpen ? 'GET' : undefined)
  return { method, url, position, ...(!isSender && target === args[position] && { kind: 'wrapped' }) }
}

/** The procedures, fields, events or commands that a call may ask for by name. */
export function namesAskedBy(call: Call, urls: UrlReader): Asked[] {
  const { name, args, receiver, node } = call
  const holder = endOf(receiver)
  const named = (method: string): Asked[] => {
    // A URL has no spaces, but the name of an event may.
    const words = isString(args[0]) && /^[a-z]{1,20}( [a-z]{1,20}){1,3}$/i.test(wordOf(args[0]))
    return args[0] ? [{ method, url: words ? [wordOf(args[0])] : urls.read(args[0]) }] : []
  }
  if (
    /^(emit|emitWithAck)$/.test(name)
      ? SOCKET.test(holder)
      : name === 'send' && /^(ipcRenderer|webContents)$/.test(holder)
  )
    return named('EVENT')
  if (name === 'invoke' && /^(|ipcRenderer|core|tauri|__TAURI__)$/.test(holder) && isString(args[0]))
    return named('COMMAND')
  if (name === 'gql' || name === 'graphql') return fieldsIn(node.text)
  const method = TRPC_VERBS.find(([, verbs]) => verbs.test(name))?.[0]
  const chain = method && receiver && receiver.end - receiver.start < 200 ? receiver.text.replace(/\s|\?/g, '') : ''
  if (method && /^(this\.)?\w*(trpc|api|client)\w*(\.\w+)+$/i.test(chain)) return [{ method, url: [chain] }]
  const isStub = /(client|stub)$/i.test(holder) && !HTTP_METHODS.includes(name.toUpperCase())
  return isStub ? [{ method: 'RPC', url: [`${holder}.${name}`] }] : []
}

function verbIn(name: string): string | undefined {
  if (!/get|post|put|patch|del|head|options/i.test(name)) return undefined
  const [verb, other] = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .split(/[_$]/)
    .filter(Boolean)
    .filter((word) => !BESIDE_VERB.test(word))
  const method = verb === 'del' ? 'DELETE' : verb?.toUpperCase()
  return other === undefined && HTTP_METHODS.includes(method) ? method : undefined
}

/** A cheap test, since it is made for nearly every call. */
function mayHoldPath(node: SyntaxNode): boolean {
  if (node.end - node.start > 300 || callOf(node)) return false
  return tokenOf(node)
    ? /url|path|endpoint/i.test(node.text)
    : /^\w?["'`]([$#]?\{[^}]*\})?\/\w|\+ ["']\/\w/.test(node.text)
}

/** The root fields of each operation in a GraphQL document. */
function fieldsIn(document: string): Asked[] {
  const found: Asked[] = []
  let [depth, method] = [0, 'QUERY']
  const text = document
    .slice(document.indexOf('`') + 1)
    .replace(/\$\{[^}]*\}|#.*|"[^"]*"|\([^()]*\)|(\.\.\.|@)\s*\w+|\w+\s*:/g, ' ')
  for (const [token] of text.matchAll(/[{}]|\w+/g)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1
    else if (depth === 0 && /^(query|mutation|subscription|fragment|type|input)$/.test(token))
      method = token.toUpperCase()
    else if (depth === 1 && /^[QMS]/.test(method)) found.push({ method, url: [token] })
  }
  return found
}
