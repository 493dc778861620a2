/** Looks names up: in one scope, outward through scopes, and in modules with their wildcard imports. */
import { lowerBound } from '@codemap/core/internal'
import { type Binding, type Expression, type Opening, type Ref, Space } from '@codemap/core/lowered'
import type { Module, Part } from '../modules/module-system.js'
import { barrelOf } from './barrels.js'
import { denote, evaluate } from './evaluate.js'
import { About } from './keys.js'
import { isNeverExternal, memberOf } from './members.js'
import { inParts, isOverloadable } from './packages.js'
import type { Program } from './program.js'
import type { Dialect, Unit } from './unit.js'
import { type Candidate, MISSING, type Value } from './values.js'

/** Keeps a meaning that was found, perhaps on a `receiver` that is in scope, or gives nothing to search further out. */
export type Sift = (found: Value, receiver?: Value) => Value | undefined

/** What the name at `position` refers to. A name that nothing binds is external: a global, or from the standard library. */
export function lookUp(
  program: Program,
  unit: Unit,
  position: Ref,
  read: Extract<Expression, { form: 'name' }>,
  space: number,
  sift?: Sift,
): Value {
  const { name } = read
  const { scopes } = unit.lowered
  unit.note(name)
  for (let scope = read.scope; scope >= 0; scope = scopes.at(scope).parent) {
    const bindings = unit.bindingsUnnoted(scope, name)
    const bound = bindings && amongBindings(program, { unit, scope }, bindings, space, position)
    const kept = bound && sift ? sift(bound) : bound
    if (kept) return kept
    if (!scopes.at(scope).opens) continue
    for (const opening of openingsOf(program, { unit, scope })) {
      if (read.early && opening.of >= position) continue
      const opened = evaluate(program, unit, opening.of)
      let found =
        opened.kind === 'module'
          ? inModule(program, opened.module, name, space, unit, { hidden: !opening.trusted, opened: true })
          : memberOf(program, opened, name, space, unit)
      const child = opening.encloses && found.kind === 'missing' && space & Space.type && childOf(opened, name)
      if (child) return child
      if (sift) found = sift(found, opened.kind === 'module' ? undefined : opened) ?? MISSING
      // An external module or base class may have the name, but so may a scope further out, and that one is certain.
      if (
        found.kind !== 'missing' &&
        found.kind !== 'unknown' &&
        (found.kind !== 'external' || (opened.kind === 'module' && found.name === name))
      )
        return found
    }
  }
  const system = program.modulesOf(unit)
  const macros = space === Space.macro ? system?.macros?.(unit) : undefined
  const macro = macros && inModule(program, macros, name, space, unit)
  if (macro && macro.kind !== 'missing') return macro
  for (const [module, offered] of system?.implied?.(unit, name) ?? []) {
    const implied = inModule(program, module, offered, space, unit, { opened: true })
    if (implied.kind !== 'missing') return implied
  }
  const global = unit.dialect.traits.globalModules ? system?.global?.(unit, name) : undefined
  if (global) return { kind: 'module', module: global }
  return inPrelude(program, unit.dialect, name, space) ?? { kind: 'external', name, path: true }
}

function childOf(parent: Value, name: string): Value | undefined {
  const module = parent.kind === 'module' ? parent.module.child?.(name) : undefined
  return module && { kind: 'module', module }
}

export function inPrelude(program: Program, { prelude }: Dialect, name: string, space: number): Value | undefined {
  return (
    inScope(program, { unit: prelude, scope: 0 }, name, space) ??
    inScope(program, { unit: prelude, scope: prelude.lowered.exported }, name, space)
  )
}

/** What one scope binds a name to. With `hidden`, private bindings do not count. */
export function inScope(program: Program, part: Part, name: string, space: number, hidden = false): Value | undefined {
  const all = part.unit.bindings(part.scope, name)
  return all && amongBindings(program, part, hidden ? all.filter((binding) => !binding.private) : all, space, END)
}

/** A position after every expression. */
export const END = 2 ** 30 - 1

function amongBindings(
  program: Program,
  { unit, scope }: Part,
  all: Binding[],
  space: number,
  position: Ref,
): Value | undefined {
  if (all.length === 1) {
    const [only] = all
    if (!(only.space & space)) return undefined
    if (only.from !== undefined && only.from <= position) return boundTo(program, unit, only, space)
    if (only.from === undefined) {
      const value = boundTo(program, unit, only, space)
      return value.kind !== 'missing' || isDeadEnd(program, unit, only, space) ? value : undefined
    }
  }
  for (let index = lastBefore(all, position); index >= 0; index--) {
    const { from } = all[index]
    if (from !== undefined && from <= position && all[index].space & space)
      return boundTo(program, unit, all[index], space)
  }

  const bindings = all.filter((binding) => binding.space & space)
  const throughout = bindings.filter(({ from }) => from === undefined)
  const built =
    throughout.length > 1 ? throughout.filter(({ condition }) => !program.isExcluded(unit, condition)) : throughout
  const candidates: Candidate[] = []
  let isBroken = false
  for (const binding of built.length > 0 ? built : throughout) {
    const value = boundTo(program, unit, binding, space)
    if (value.kind === 'declared' && (!binding.alias || isOverloadable(value))) candidates.push(...value.candidates)
    else if (value.kind === 'missing') isBroken ||= isDeadEnd(program, unit, binding, space)
    else if (candidates.length === 0) return value
  }
  if (candidates.length > 0) return { kind: 'declared', candidates }
  if (isBroken) return MISSING
  // A closure or a loop may read a variable that is assigned further down.
  const later = unit.lowered.scopes.at(scope).hoists ? bindings.find(({ from }) => from !== undefined) : undefined
  return later && boundTo(program, unit, later, space)
}

/** For each long list of bindings: the least `from` at or after each place in it, which rises and so can be bisected. */
const EARLIEST = new WeakMap<Binding[], Int32Array>()

/** A place in `all` after which no binding takes effect by `position`. */
function lastBefore(all: Binding[], position: Ref): number {
  if (all.length < 32 || position === END) return all.length - 1
  let earliest = EARLIEST.get(all)
  if (!earliest) {
    earliest = Int32Array.from(all, ({ from = END }) => from)
    for (let at = all.length - 2; at >= 0; at--) earliest[at] = Math.min(earliest[at], earliest[at + 1])
    EARLIEST.set(all, earliest)
  }
  return lowerBound(earliest, position + 1) - 1
}

/** Whether an import leads nowhere at all, rather than to something in another namespace. */
function isDeadEnd(program: Program, unit: Unit, binding: Binding, space: number): boolean {
  return !binding.alias || space === Space.any || denote(program, unit, binding.value).kind === 'missing'
}

/** An alias and a declaration refer to something; a variable only holds a value. */
function boundTo(program: Program, unit: Unit, binding: Binding, space: number): Value {
  const refers = binding.alias || unit.lowered.expressions.at(binding.value).form === 'declaration'
  return refers ? denote(program, unit, binding.value, space) : evaluate(program, unit, binding.value)
}

/** A module's member: bound in it, or one of its submodules, or passed on by its wildcard imports at any distance. */
export function inModule(
  program: Program,
  module: Module,
  name: string,
  space: number,
  from: Unit,
  { hidden = false, opened = false } = {},
): Value {
  const queue = [{ module, hidden }]
  let seen: Set<Module | Unit | string> | undefined
  let mayBeExternal = module.open === true && !opened && !isNeverExternal(name)
  for (const next of queue) {
    const bound = inParts(program, next.module, name, space, from, next.hidden)
    if (bound) return bound
    const child =
      next.module === module && !opened && space & (Space.value | Space.type) ? module.child?.(name) : undefined
    if (child) return { kind: 'module', module: child }
    // A package of many files is a set of declarations, and passes nothing on.
    const [part] = next.module.parts
    if (!part || next.module.distance) continue
    const barrel = next === queue[0] && barrelOf(program, part, hidden)
    if (barrel) {
      for (const source of barrel.sourcesOf(name)) {
        const passedOn = inParts(program, source.module, name, space, from, source.hidden)
        if (passedOn) return passedOn
      }
      mayBeExternal ||= barrel.opensExternal && !isNeverExternal(name)
      break
    }
    part.unit.note(About.openings)
    for (const opening of openingsOf(program, part)) {
      if (next.hidden && opening.private) continue
      const value = evaluate(program, part.unit, opening.of)
      if (value.kind === 'module') {
        const key =
          value.module.parts.length === 1 && !value.module.distance
            ? `${value.module.parts[0].scope} ${value.module.parts[0].unit.path}`
            : value.module
        seen ??= new Set()
        if (!seen.has(key)) queue.push({ module: value.module, hidden: !opening.trusted })
        seen.add(key)
      } else if (value.kind === 'external') mayBeExternal ||= !isNeverExternal(name)
      else if (!isNeverExternal(name)) {
        const member = memberOf(program, value, name, space, from)
        if (member.kind !== 'missing' && member.kind !== 'external' && member.kind !== 'unknown') return member
      }
    }
  }
  if (!mayBeExternal || opened) return MISSING
  return inPrelude(program, from.dialect, name, space) ?? { kind: 'external', name, path: true }
}

export function openingsOf(program: Program, { unit, scope }: Part): Opening[] {
  const { opens = [] } = unit.lowered.scopes.at(scope)
  if (!opens.some((opening) => opening.condition)) return opens
  return opens.toSorted(
    (a, b) => Number(program.isExcluded(unit, a.condition)) - Number(program.isExcluded(unit, b.condition)),
  )
}
