/** What is asked for by name and not by path: tRPC's procedures, GraphQL's root fields, socket events and desktop commands. */
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, callOf, entriesOf, FUNCTIONS, tokenOf, wordOf } from '../syntax.js'
import { nameIn, SCRIPTS } from './methods.js'

const OPERATION = /^(query|mutation|subscription)$/i
/** The end of a socket, or of a channel between a desktop application's processes. */
export const SOCKET = /socket|^(io|sio|nsp|ipcMain|ipcRenderer|webContents)$/i
/** The library sends these itself. */
const BUILT_IN_EVENT =
  /^(connect(ion|ing|_error)?|disconnect(ing)?|reconnect\w*|error|close|open|end|data|timeout|drain|ping|pong|upgrade|lookup|secureConnect)$/

export const trpc: Framework = {
  languages: SCRIPTS,
  sign: /[pP]rocedure\b|@trpc\/|TRPCRouter/,
  call({ name, args }, at) {
    if (!/^(router|create(TRPC)?Router|mergeRouters)$/.test(name)) return undefined
    const router = at.router()
    for (const argument of args) at.mount(router, [], at.cellOf(argument))
    return router
  },
  /** An object of procedures and other routers, whether or not it is passed to `router`. */
  value(node, at) {
    const entries = node.type === 'object' ? [...entriesOf(node)] : []
    const isRouter = (value: SyntaxNode): boolean => /router|procedure/i.test(value.text.slice(0, 60))
    if (!entries.some(([, value]) => isRouter(value) || OPERATION.test(callOf(value)?.name ?? ''))) return undefined
    const router = at.group(undefined, [])
    for (const [key, value] of entries) {
      const call = callOf(value)
      if (!call || !OPERATION.test(call.name)) at.mount(router, [key], at.cellOf(value))
      else {
        const [methods, handlers] = [[call.name.toUpperCase()], at.handlersOf(call.args[0])]
        at.route(call, { framework: 'trpc', router, methods, path: [key], handlers })
      }
    }
    return router
  },
}

export const graphql: Framework = {
  languages: [...SCRIPTS, 'java', 'kotlin', 'python', 'go'],
  sign: /\b(Query|Mutation|Subscription): ?\{|@nestjs\/graphql|type-graphql|@(Dgs)?(Query|Mutation|Subscription)(Mapping)?\b(?!\(\s*(value|"))|strawberry|graphene|ariadne|(query|mutation)Resolver\)/,
  finish(at) {
    const { symbols, text, language } = at.file
    for (const [index, { kind, name, parent = -1, attachedTo }] of symbols.entries()) {
      if (kind !== 'method' && kind !== 'function') continue
      const place = index + 1
      const holder = attachedTo ?? symbols[parent]?.name ?? ''
      const root = /(query|mutation|subscription)(resolver)?$/i.exec(holder)?.[1]
      const marked = at.annotation(
        place,
        /^(Dgs)?(Query|Mutation|Subscription)(Mapping)?$|^(field|mutation|subscription)$/,
      )
      const given = nameIn(
        marked?.named.get('name') ?? entriesOf(marked?.args.at(-1)).get('name') ?? marked?.args[0],
        at,
      )
      let operation: string | undefined
      if (language === 'go') operation = /^[a-z]+Resolver$/.test(holder) ? root : undefined
      else if (language === 'python')
        operation = OPERATION.test(wordOf(marked?.receiver))
          ? wordOf(marked?.receiver)
          : marked || name.startsWith('resolve_')
            ? root
            : undefined
      // Spring Data has a `@Query` too.
      else if (marked)
        operation = /graphql/.test(text) ? /query|mutation|subscription/i.exec(marked.name)?.[0] : undefined
      else
        operation =
          SCRIPTS.includes(language) &&
          /^[QMS]/.test(holder) &&
          OPERATION.test(holder) &&
          symbols[parent].kind !== 'class'
            ? holder
            : undefined
      if (operation)
        declareNamed(at, place, 'graphql', operation.toUpperCase(), given ?? inCamelCase(name.replace(/^resolve_/, '')))
    }
  },
}

export const sockets: Framework = {
  languages: [...SCRIPTS, 'python'],
  sign: /([sS]ocket\w*(\(\))?|\bs?io|ipcMain|ipcRenderer)\s*\.(on|once|handle|event)\b|@SubscribeMessage/,
  call(call, at) {
    const { name, args, receiver } = call
    if (!/^(on|once|handle)$/.test(name) || args.length !== 2 || !SOCKET.test(endOf(receiver))) return undefined
    const path = at.pathOf(args[0])
    if (BUILT_IN_EVENT.test(wordOf(args[0])) || FUNCTIONS.has(args[0].type)) return undefined
    const [framework, method] = /^ipc/.test(endOf(receiver))
      ? ['electron', name === 'handle' ? 'COMMAND' : 'EVENT']
      : ['socket', 'EVENT']
    at.route(call, {
      framework,
      router: at.group(undefined, []),
      methods: [method],
      path,
      handlers: at.handlersOf(args[1]),
    })
    return undefined
  },
  annotated(place, annotations, at) {
    for (const { name, args, receiver } of annotations) {
      if (name !== 'SubscribeMessage' && !(/^(on|event)$/.test(name) && SOCKET.test(endOf(receiver)))) continue
      const event = isString(args[0]) ? nameIn(args[0], at) : at.file.symbols[place - 1].name
      if (event && !BUILT_IN_EVENT.test(event)) declareNamed(at, place, 'socket', 'EVENT', event)
    }
  },
}

export const tauri: Framework = {
  languages: ['rust'],
  sign: /#\[tauri::command|tauri::\{?[^;]*\bcommand\b/,
  annotated(place, _, at) {
    if (at.annotation(place, /^command$/)) declareNamed(at, place, 'tauri', 'COMMAND', at.file.symbols[place - 1].name)
  },
}

/** The name of what a method is called on. In `io.to(room).emit()` that is `io`. */
export function endOf(receiver: SyntaxNode | undefined): string {
  const call: Call | undefined = callOf(receiver)
  if (call && /^(to|in|of|except|timeout|compress)$/.test(call.name)) return endOf(call.receiver)
  const name = call?.name ?? tokenOf(receiver)?.text ?? ''
  return /^(broadcast|volatile)$/.test(name) ? endOf(receiver?.first) : name
}

/** Notes that the function at a place serves what is asked for by a name. */
export function declareNamed(at: Reader, place: number, framework: string, method: string, name: string): void {
  const line = at.file.source.lineAt(at.file.symbols[place - 1].nameStart)
  const [router, handlers] = [at.group(undefined, []), [{ cell: `n${place}` }]]
  at.notes.routes.push({ framework, router, methods: [method], path: [name], handlers, owner: place, site: -1, line })
}

function inCamelCase(name: string): string {
  return name
    .replace(/^[A-Z]/, (first) => first.toLowerCase())
    .replace(/(?<=.)_([a-z])/g, (_, next) => next.toUpperCase())
}
