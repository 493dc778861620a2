/** The methods that implement a gRPC or Connect service. Go's are found in the graph, since its types implement unawares. */
import type { Framework } from '../reader.js'
import { entriesOf, wordOf } from '../syntax.js'
import { nameIn, SCRIPTS } from './methods.js'
import { declareNamed } from './procedures.js'

/** The generated base of a service, and what the signature of one of its procedures has. */
const BASES: [base: RegExp, procedure: RegExp][] = [
  [/\b(\w+)Servicer\b/, /def [A-Z]/],
  [/\b(\w+?)CoroutineImplBase\b/, /\boverride\b/],
  [/\b(\w+)ImplBase\b/, /StreamObserver/],
  [/\b(\w+)\.\1Base\b/, /ServerCallContext/],
]

export const grpc: Framework = {
  languages: ['python', 'java', 'kotlin', 'csharp', 'rust', ...SCRIPTS],
  sign: /Servicer\)|ImplBase\b|ServerCallContext|\btonic\b|\.addService\(|ConnectRouter|@Grpc(Stream)?Method/,
  call(call, at) {
    const { name, args } = call
    if (!/^(addService|service)$/.test(name) || args.length !== 2 || !SCRIPTS.includes(at.file.language))
      return undefined
    const service = wordOf(wordOf(args[0]) === 'service' ? args[0].first : args[0])
    const body = at.variable(args[1])?.value ?? args[1]
    const methods = body.childrenOf('method_definition').map((node) => [wordOf(node.field('name')), node] as const)
    for (const [key, value] of [...entriesOf(body), ...methods]) {
      const place = at.ownerAt(value.start)
      const handlers = at.file.symbols[place - 1]?.name === key ? [{ cell: `n${place}` }] : at.handlersOf(value)
      const [framework, router] = [name === 'service' ? 'connect' : 'grpc', at.group(undefined, [])]
      at.route(call, { framework, router, methods: ['RPC'], path: [procedure(service, key)], handlers })
    }
    return undefined
  },
  finish(at) {
    const { symbols, language } = at.file
    for (const [index, { kind, name, signature, parent = -1, overloadKey }] of symbols.entries()) {
      if (kind !== 'method') continue
      const holder = symbols[parent]
      const marked = at.annotation(index + 1, /^Grpc(Stream)?Method$/)
      const [base] = BASES.find(([, shape]) => shape.test(signature)) ?? []
      const inherited = base?.exec(holder?.signature.replace(holder.name, '') ?? '')?.[1]
      const trait = language === 'rust' && /\bRequest<.*\bResponse</s.test(signature) ? overloadKey : undefined
      const service = marked ? (nameIn(marked.args[0], at) ?? holder?.name) : (inherited ?? trait)
      if (service) declareNamed(at, index + 1, 'grpc', 'RPC', procedure(service, nameIn(marked?.args[1], at) ?? name))
    }
  },
}

/** As the schema spells it, whatever the language's own habit. */
function procedure(service: string, method: string): string {
  return `${service}/${method.replace(/(?:^|_)([a-z])/g, (_, first) => first.toUpperCase())}`
}
