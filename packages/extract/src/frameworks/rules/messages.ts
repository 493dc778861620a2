/** Messages that reach their handler by their type, and functions that are handed to a scheduler or a queue. */
import type { Cell } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import type { Framework, Reader } from '../reader.js'
import { callOf, tokenOf } from '../syntax.js'
import { SCRIPTS } from './methods.js'

const SENDS = /^(Send|Publish|publishEvent|publish|execute)$/
const BUS = /mediat|sender|publisher|bus$|context$/i
const HANDLES = /^(Handle|HandleAsync|handle|execute)$/

/** MediatR, Spring's application events and the CQRS module of NestJS. */
export const messages: Framework = {
  languages: ['csharp', 'java', 'kotlin', ...SCRIPTS],
  sign: /\b(IMediator|ISender|IPublisher|I(Request|Notification)Handler|publishEvent)\b|@(Transactional)?EventListener|@nestjs\/cqrs/,
  call({ name, args, receiver, token }, at) {
    const isSent = SENDS.test(name) && (name === 'publishEvent' || BUS.test(tokenOf(receiver)?.text ?? ''))
    const [type, site] = [isSent ? typeOf(args[0], at) : undefined, at.referenceAt(token)]
    if (type !== undefined && site >= 0) at.notes.sends.push([site, at.ownerAt(token.start), type])
    return undefined
  },
  finish(at) {
    const { symbols } = at.file
    for (const [place, [first]] of at.parameters) {
      const { name, parent = -1 } = symbols[place - 1]
      const bound = at.annotation(parent + 1, /^(Command|Query|Events)Handler$/)
      const isHandler =
        HANDLES.test(name) && (bound || /I(Request|Notification)Handler/.test(symbols[parent]?.signature ?? ''))
      if (!isHandler && !at.annotation(place, /EventListener$/)) continue
      const types = bound ? bound.args.map((node) => at.cellOf(node)) : [typeIn(first, at)]
      for (const type of types) if (type !== undefined) at.notes.receives.push([place, type])
    }
  },
}

/** The listeners of Laravel and Symfony, which take their event or message as a typed parameter. */
export const typedListeners: Framework = {
  languages: ['php'],
  sign: /namespace [\w\\]*(Listener|Subscriber|MessageHandler)|#\[As(MessageHandler|EventListener)/,
  finish(at) {
    for (const [place, [first]] of at.parameters) {
      const { name } = at.file.symbols[place - 1]
      const isListener =
        /^(handle|on[A-Z]|__invoke)/.test(name) || at.annotation(place, /^As(MessageHandler|EventListener)$/)
      const type = isListener && first?.field('type') ? at.referencesIn(first)[0] : undefined
      if (type !== undefined) at.notes.receives.push([place, `r${type}`])
    }
  },
}

export const schedulers: Framework = {
  languages: ['python', 'go', ...SCRIPTS],
  sign: /cron\.schedule\(|\b(scheduleJob|CronJob|AddFunc|add_job|basic_consume|QueueSubscribe)\(|\.consume\(|bullmq/,
  call({ name, args, named }, at) {
    if (!/^(schedule|scheduleJob|CronJob|AddFunc|add_job|basic_consume|QueueSubscribe|consume|Worker)$/.test(name))
      return undefined
    for (const node of [...args, ...named.values()])
      for (const handler of tokenOf(node) ? at.handlersOf(node) : [])
        if ('cell' in handler) at.notes.handlers.push(handler.cell)
    return undefined
  },
}

/** The type of a message that is made in place, or in a variable, or received as a parameter. */
function typeOf(node: SyntaxNode | undefined, at: Reader, depth = 0): Cell | undefined {
  const variable = node && at.variable(node)
  if (variable?.declaration) return typeIn(variable.declaration, at)
  const inner = variable?.value ?? (node?.type === 'with_expression' ? node.first : undefined)
  if (inner) return depth < 4 ? typeOf(inner, at, depth + 1) : undefined
  const reference = at.referenceAt(callOf(node)?.token)
  return reference < 0 ? undefined : `r${reference}`
}

function typeIn(declaration: SyntaxNode | undefined, at: Reader): Cell | undefined {
  const reference = at.referenceAt(tokenOf(declaration?.field('type') ?? declaration?.last))
  return reference < 0 ? undefined : `r${reference}`
}
