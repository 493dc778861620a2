/** What waits for work: the workers of queues, and the receivers of signals and hooks. */
import { type Cell, type HandlerNote, hashText, type ListenerNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, callOf, entriesOf, isList, itemsOf, tokenOf, wordOf } from '../syntax.js'
import { SCRIPTS } from './methods.js'

/** Bull, BullMQ and Bee, with NestJS's wrappers of them and of its event emitter. */
export const queues: Framework = {
  languages: SCRIPTS,
  sign: /\bnew (Queue|Bull|Worker)\b|\.process\(|@(Processor|InjectQueue|OnEvent)\(/,
  call(call, at) {
    const { name, args, receiver, node } = call
    if (/^(Queue|Bull)$/.test(name) && args[0]) {
      const channel = channelOf(args[0], at)
      if (channel && at.ownerAt(node.start) > 0) at.notes.queues.push([`n${at.ownerAt(node.start)}`, channel])
    } else if (name === 'Worker' && args.length > 1) listen(call, channelOf(args[0], at), at.handlersOf(args[1]), at)
    else if (name === 'process' && /queue/i.test(receiver?.text.slice(0, 80) ?? '')) {
      const topic = isString(args[0]) ? channelOf(args[0], at) : undefined
      listen(call, channelOf(receiver, at), at.handlersOf(args.at(-1)), at, { topic })
    }
    return undefined
  },
  finish(at) {
    for (const [index, { name, kind }] of at.file.symbols.entries()) {
      const [place, handlers] = [index + 1, [{ cell: `n${index + 1}` }]]
      const [event, job] = [at.annotation(place, /^OnEvent$/), at.annotation(place, /^Process$/)]
      const processor = (job || name === 'process') && at.annotation(at.parentOf(place), /^Processor$/)
      const injected = kind === 'field' ? channelOf(at.annotation(name, /^InjectQueue$/)?.args[0], at) : undefined
      if (injected) at.notes.queues.push([`n${place}`, injected])
      if (event) listen(event, channelOf(event.args[0], at), handlers, at)
      if (processor)
        listen(job ?? processor, channelOf(processor.args[0], at), handlers, at, { topic: channelOf(job?.args[0], at) })
    }
  },
}

/** Django's and Blinker's signals, and Celery's tasks that have a name. */
export const signals: Framework = {
  languages: ['python'],
  sign: /@receiver\(|^[ \t]*\w+(\.\w+)?\.connect\(\s*[a-z_.]+\s*[,)]|@\w+\.connect\b|task\(.*\bname=/m,
  call(call, at) {
    const { name, args, receiver } = call
    if (name === 'connect' && tokenOf(args[0])) receive(call, receiver, at.handlersOf(args[0]), at)
    return undefined
  },
  annotated(place, annotations, at) {
    const handlers = [{ cell: `n${place}` }]
    for (const call of annotations) {
      const { name, args, named, receiver } = call
      if (name === 'receiver') for (const signal of itemsOf(args[0])) receive(call, signal, handlers, at)
      else if (name === 'connect') receive(call, receiver, handlers, at)
      else if (name.endsWith('task')) listen(call, channelOf(named.get('name'), at), handlers, at)
    }
  },
}

/** WordPress's actions and filters. */
export const hooks: Framework = {
  languages: ['php'],
  sign: /\badd_(action|filter)\(/,
  call(call, at) {
    const { name, args, token } = call
    if (!/^add_(action|filter)$/.test(name) || args.length < 2) return undefined
    const [holder, method] = isList(args[1]) ? itemsOf(args[1]) : []
    const own = /^(\$this|__CLASS__|(self|static)::class)$/.test(holder?.text ?? '')
    const cell = own ? `n${at.parentOf(at.ownerAt(token.start) || 1)}` : holder ? at.cellOf(holder) : 'n0'
    const member = wordOf(method ?? args[1])
    const isNamed = isString(method ?? args[1]) && /^\w+$/.test(member)
    listen(call, channelOf(args[0], at), isNamed && cell ? [{ cell, member }] : at.handlersOf(args[1]), at)
    return undefined
  },
}

/** The cell of a queue, a signal or an event: of its name, which is stored as a hash, or of the symbol that stands for it. */
export function channelOf(given: SyntaxNode | undefined, at: Reader): Cell | undefined {
  const node = entriesOf(given).get('name') ?? given
  if (isString(node)) return `gchannel${hashText(wordOf(node))}`
  const reference = at.referenceAt(callOf(node)?.token ?? tokenOf(node))
  return reference < 0 ? undefined : `r${reference}`
}

function receive(call: Call, signal: SyntaxNode | undefined, handlers: HandlerNote[], at: Reader): void {
  const sentBy = /^(?:pre|post)_(save|delete)$/.exec(wordOf(signal))?.[1] as ListenerNote['sentBy']
  const topic = channelOf(call.named.get('sender'), at)
  const isOfKnownModels = topic !== undefined || !call.named.has('sender')
  listen(call, channelOf(signal, at), handlers, at, { topic, sentBy: isOfKnownModels ? sentBy : undefined })
}

export function listen(
  call: Call,
  channel: Cell | undefined,
  handlers: HandlerNote[],
  at: Reader,
  terms: Partial<ListenerNote> = {},
): void {
  if (channel === undefined || handlers.length === 0) return
  at.adopt(call, handlers, `${call.name} ${callOf(call.receiver)?.name ?? tokenOf(call.receiver)?.text ?? 'handler'}`)
  at.notes.listeners.push({ channel, handlers, site: at.referenceAt(call.token), ...terms })
}
