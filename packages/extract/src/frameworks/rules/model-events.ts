/** The callbacks that an ORM runs when a record is created, changed or deleted. */
import { type Cell, type HandlerNote, type ListenerNote, MODEL_EVENTS } from '@codemap/core/internal'
import { isString } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, itemsOf, wordOf } from '../syntax.js'
import { channelOf, listen } from './listeners.js'
import { SCRIPTS } from './methods.js'

const RAILS_CALLBACK =
  /^(before|after|around)_((create|update|save|destroy)(_commit)?|commit|validation|initialize|touch|rollback|perform|enqueue)$|^validate$/
const TIMED = /^(before|after|around|pre|post)_?/i
const ELOQUENT_EVENTS = 'creating created updating updated saving saved deleting deleted'.split(' ')

/** Active Record's `after_save :water` and the like. */
export const railsCallbacks: Framework = {
  languages: ['ruby'],
  sign: /^[ \t]*((before|after|around)_(?!action)\w+|validate)[ (]+:/m,
  call(call, at) {
    const { name, args, named, token } = call
    const [site, owner] = [at.referenceAt(token), at.ownerAt(token.start)]
    const events = named.has('on') ? itemsOf(named.get('on')).map(wordOf) : [name]
    for (const member of RAILS_CALLBACK.test(name) ? args.filter(isString).map(wordOf) : []) {
      at.notes.posts.push({ site, owner, via: 'hook', target: `n${owner}`, member })
      at.notes.hooks.push({ controller: owner, method: member, site, only: [] })
      for (const event of events) onWrite(call, event, `n${owner}`, [{ cell: `n${owner}`, member }], at)
    }
    return undefined
  },
}

/** `@AfterCreate` in Sequelize, `@BeforeInsert` in TypeORM and MikroORM, and `@PrePersist` in JPA and Doctrine. */
export const annotatedCallbacks: Framework = {
  languages: [...SCRIPTS, 'java', 'kotlin', 'php'],
  sign: /(@|#\[[\w\\]*)(Before|After|Pre|Post)(Create|Insert|Persist|Update|Save|Upsert|Destroy|Remove|Delete)\b/,
  annotated(place, annotations, at) {
    for (const call of annotations)
      if (TIMED.test(call.name)) onWrite(call, call.name, `n${at.parentOf(place)}`, [{ cell: `n${place}` }], at)
  },
}

/** Sequelize's `Bed.afterCreate(water)` and `addHook`, and Mongoose's `bedSchema.pre('save', water)`. */
export const scriptCallbacks: Framework = {
  languages: SCRIPTS,
  sign: /\.(before|after)(Create|Update|Save|Destroy)\(|\.addHook\(.(before|after)|[sS]chema\.(pre|post)\(/,
  call(call, at) {
    const { name, args, receiver } = call
    const isNamed = name === 'addHook' || (/^(pre|post)$/.test(name) && /schema$/i.test(wordOf(receiver)))
    if (isNamed || /^(before|after)[A-Z]/.test(name))
      onWrite(call, isNamed ? wordOf(args[0]) : name, channelOf(receiver, at), at.handlersOf(args.at(-1)), at)
    return undefined
  },
}

/** Eloquent's `static::created(...)` and its observers. */
export const eloquentCallbacks: Framework = {
  languages: ['php'],
  sign: /::((creat|updat|sav|delet)(ing|ed)|observe)\(|#\[ObservedBy\(/,
  call(call, at) {
    const { name, args, receiver, token } = call
    if (!receiver || (name !== 'observe' && !ELOQUENT_EVENTS.includes(name))) return undefined
    const isOwn = /^(static|self)$/.test(receiver.text)
    const model = isOwn ? `n${classAround(at.ownerAt(token.start), at)}` : channelOf(receiver, at)
    if (name === 'observe') observe(call, model, at)
    else onWrite(call, name, model, at.handlersOf(args[0]), at)
    return undefined
  },
  annotated(place, annotations, at) {
    for (const call of annotations) if (call.name === 'ObservedBy') observe(call, `n${place}`, at)
  },
}

/** SQLAlchemy's `@event.listens_for(Bed, 'after_insert')`. */
export const mapperEvents: Framework = {
  languages: ['python'],
  sign: /\blistens_for\(/,
  annotated(place, annotations, at) {
    for (const call of annotations.filter(({ name }) => name === 'listens_for'))
      onWrite(call, wordOf(call.args[1]), channelOf(call.args[0], at), [{ cell: `n${place}` }], at)
  },
}

function observe(call: Call, model: Cell | undefined, at: Reader): void {
  for (const cell of itemsOf(call.args[0]).flatMap((observer) => channelOf(observer, at) ?? []))
    for (const member of ELOQUENT_EVENTS) onWrite(call, member, model, [{ cell, member }], at)
}

function onWrite(call: Call, event: string, topic: Cell | undefined, handlers: HandlerNote[], at: Reader): void {
  const sentBy = writeNamed(event.replace(TIMED, '').toLowerCase())
  if (sentBy && topic) listen(call, MODEL_EVENTS, handlers, at, { topic, sentBy })
}

function writeNamed(event: string): ListenerNote['sentBy'] {
  if (/^(creat|insert|persist)/.test(event)) return 'create'
  if (event.startsWith('upsert')) return 'upsert'
  if (event.startsWith('updat')) return 'update'
  if (/^(destroy|delet|remov)/.test(event)) return 'delete'
  return /^(sav|commit|validat)/.test(event) ? 'save' : undefined
}

function classAround(inner: number, at: Reader): number {
  let place = inner
  while (place > 0 && !/^(class|trait)$/.test(at.file.symbols[place - 1].kind)) place = at.parentOf(place)
  return place
}
