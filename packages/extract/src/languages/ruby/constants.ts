/**
 * Any file may add to any class, so constants are offered to one package under their full names, and each `class` or
 * `module` attaches its methods to the one that its name leads to.
 *
 * @module
 */
import type { Visibility } from '@codemap/core'
import { type Declaration, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, declare, openMembers } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import { packageNamed } from '../../lowering/packages.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

/** The body of a class or a module, while it is being lowered. */
export interface Body {
  declaration: Declaration
  members: Place
  instance: Ref
  /** The full names of the classes and modules around the code, innermost first. */
  nesting: string[]
  /** That of the methods that follow. */
  visibility: Visibility
  /** It is `class << self`. */
  isSingleton?: boolean
}

const bodies = new WeakMap<Declaration, Body>()

export const constantHandlers: Handlers = {
  constant: (node, at) => lowerConstant(node, at),
  scope_resolution: (node, at) => lowerConstant(node, at),
  class: (node, at) => lowerClass(node, node.field('name'), node.field('superclass')?.first, node.field('body'), at),
  module: (node, at) => lowerClass(node, node.field('name'), undefined, node.field('body'), at),

  singleton_class(node, at) {
    const body = bodyAt(at)
    if (!body) return at.lower(node.field('body'))
    const before = { ...body }
    Object.assign(body, { isSingleton: true, visibility: 'public' })
    at.lower(node.field('body'))
    Object.assign(body, { isSingleton: before.isSingleton, visibility: before.visibility })
    return UNKNOWN
  },
}

export function bodyAt({ draft, context: { type } }: Place): Body | undefined {
  return type === undefined ? undefined : bodies.get(draft.lowered.declarations[type])
}

/** Gives the place inside a type or an attachment, where `self` is the class. */
export function enterClass(holder: Declared, outer: Place, nesting: string[]): Place {
  const members = openMembers(holder, outer)
  const instance = members.context.self ?? UNKNOWN
  holder.declaration.supertypes ??= []
  bodies.set(holder.declaration, { declaration: holder.declaration, members, instance, nesting, visibility: 'public' })
  return members.with({ scope: outer.scope, self: outer.draft.classOf(instance), function: undefined })
}

/** Searches the enclosing modules, then the top, then the ancestors. What names an ancestor must not ask for those. */
export function lowerConstant(node: SyntaxNode, at: Place, namesAncestor = false): Ref {
  const { draft } = at
  const [scope, name] = [node.field('scope'), node.field('name') ?? node]
  const isPath = /^(::)?[A-Z][\w:]*$/.test(node.text)
  if (!isPath && node.type !== 'scope_resolution') return at.lower(node)
  const outer = scope && lowerConstant(scope, at, namesAncestor)
  const body = bodyAt(at)
  const options = isPath ? inEnclosingModules(node.text, at) : []
  const holder = outer ?? body?.instance
  if (holder !== undefined && !namesAncestor) options.push(draft.member(holder, `=${name.text}`, Space.type))
  options.push(outer === undefined ? at.name(name.text, Space.type) : draft.add({ form: 'external' }))
  return at.use('type', name, draft.first(options))
}

/** The constant that a path names where the source does not spell it as one. */
export function constantWritten(path: string, at: Place): Ref {
  return at.draft.first(inEnclosingModules(path, at))
}

function inEnclosingModules(path: string, at: Place): Ref[] {
  const nesting = path.startsWith('::') ? [] : (bodyAt(at)?.nesting ?? [])
  return [...nesting.map((each) => `${each}::`), ''].map((prefix) =>
    constantNamed(at, prefix + path.replace(/^::/, '')),
  )
}

function constantNamed(at: Place, fullName: string): Ref {
  return at.draft.member(packageNamed(at, ''), `=${fullName}`, Space.type)
}

/** Binds a constant where it is written, and gives its full name. */
function offer(path: SyntaxNode, value: Ref, at: Place): string {
  const body = bodyAt(at)
  const written = path.text.replace(/^::/, '')
  const [head] = written.split('::')
  const nesting = path.text.startsWith('::') ? [] : (body?.nesting ?? [])
  // In `module Shop`, `class Shop::Till` means the same `Shop`.
  const same = head === written ? undefined : nesting.find((each) => `::${each}`.endsWith(`::${head}`))
  const fullName = same ? same + written.slice(head.length) : [...nesting.slice(0, 1), written].join('::')
  const { lowered, language, source } = at.draft
  const isPrelude = source.text === language.prelude
  at.with({ scope: lowered.exported }).bind(isPrelude ? fullName : `=${fullName}`, value, { space: Space.type })
  if (head === written) body?.members.bind(`=${written}`, value, { space: Space.type })
  return fullName
}

function lowerClass(
  node: SyntaxNode,
  path: SyntaxNode | undefined,
  base: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  at: Place,
): Ref {
  if (!path) return at.lowerChildren(node)
  const { draft } = at
  const name = path.field('name') ?? path
  const declared = declare(at.with({ function: undefined }), 'type', {
    node,
    name,
    kind: node.type === 'module' ? 'module' : 'class',
    visibility: 'public',
    signature: draft.source.signature(node.start, (base ?? path).end),
  })
  const fullName = offer(path, declared.ref, at)
  const { inside } = declared
  const isPrelude = draft.source.text === draft.language.prelude
  const holder = isPrelude ? declared : declare(inside, 'attachment')
  if (!isPrelude) {
    declared.declaration.partial = true
    const isCore = new RegExp(`^class ${fullName.replace(/\W/g, '_')}$`, 'm').test(draft.language.prelude)
    holder.declaration.type = isCore ? draft.builtin(fullName) : draft.instance(constantNamed(at, fullName))
  }
  // A module's methods call those of whatever includes it.
  if (node.type === 'module') declared.declaration.supertypes = [UNKNOWN]
  if (base) holder.declaration.supertypes = [lowerAncestor(base, inside)]
  if (base && /^(::)?(ActiveRecord::Base|ApplicationRecord)$/.test(base.text))
    holder.declaration.supertypes?.push(draft.builtin('ActiveRecordModel'))
  const nesting = [fullName, ...(bodyAt(at)?.nesting ?? [])]
  enterClass(holder, inside.with({ scope: draft.addScope(-1) }), nesting).lower(body)
  return declared.ref
}

export function lowerAncestor(node: SyntaxNode, at: Place): Ref {
  return at.inherit(node, () => at.draft.instance(lowerConstant(node, at, true)))
}

/** `Till = Class.new(Base) do … end` and `Struct.new` declare a class too. */
export function assignConstant(node: SyntaxNode, path: SyntaxNode, right: SyntaxNode | undefined, at: Place): Ref {
  const maker = right?.type === 'call' ? `${right.field('receiver')?.text}.${right.field('method')?.text}` : ''
  if (/^(Class\.new|Struct\.new|Data\.define)$/.test(maker)) {
    const base = maker === 'Class.new' ? right?.field('arguments')?.first : right?.field('receiver')
    return lowerClass(node, path, base, right?.field('block')?.field('body'), at)
  }
  const name = path.field('name') ?? path
  const { declaration, ref, inside } = declare(at, 'value', {
    node,
    name,
    kind: 'constant',
    visibility: 'public',
    signature: path.text,
  })
  offer(path, ref, at)
  declaration.type = inside.lower(right)
  return declaration.type
}
