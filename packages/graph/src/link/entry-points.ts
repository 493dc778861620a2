import type { EntryKind, SymbolFact } from '@codemap/core'
import { Space, type Traits } from '@codemap/core/lowered'
import type { Module } from '../modules/module-system.js'
import { evaluate, read } from '../resolve/evaluate.js'
import { inScope } from '../resolve/names.js'
import type { Program, Unit } from '../resolve/program.js'
import { optionsOf } from '../resolve/values.js'
import type { Links } from './links.js'

/** Marks the nodes that may be used although no edge leads to them. */
export function markEntryPoints(program: Program, links: Links): void {
  for (const unit of program.units) {
    const { traits } = unit.dialect
    const implicit = traits.implicitCalls ? new RegExp(traits.implicitCalls) : undefined
    for (const [index, symbol] of (unit.facts?.symbols ?? []).entries()) {
      const node = links.nodes[links.nodeIn(unit, index)]
      const entry = node.role === 'test' && isTestCase(symbol) ? 'test' : entryKindOf(symbol, traits, implicit)
      if (entry) node.entry = entry
    }
    markConditional(program, unit, links)
  }
  for (const system of program.moduleSystems) {
    for (const unit of system.programs?.() ?? []) links.nodes[links.nodeIn(unit)].entry = 'main'
    markPublic(program, links, system.publicModules?.() ?? [])
  }
}

/** Calls are resolved for a default build, so the callers of what that build leaves out are not all seen. */
function markConditional(program: Program, unit: Unit, links: Links): void {
  const { scopes } = unit.lowered
  const excluded = new Set<number | undefined>()
  for (const { bindings } of scopes) {
    for (const { condition, value } of bindings) {
      if (program.isExcluded(unit, condition)) excluded.add(unit.entityAt(value)?.declaration.symbol)
    }
  }
  for (const [index, { parent }] of (unit.facts?.symbols ?? []).entries()) {
    if (parent !== undefined && excluded.has(parent)) excluded.add(index)
    if (unit.excluded || excluded.has(index)) links.nodes[links.nodeIn(unit, index)].entry ??= 'conditional'
  }
}

function isTestCase({ name, kind, annotations = [] }: SymbolFact): boolean {
  const isNamedAsOne =
    /^(test|Test|Benchmark|Fuzz|Example)/.test(name) || annotations.some((annotation) => /test$/i.test(annotation))
  return isNamedAsOne && (kind === 'function' || kind === 'method')
}

function entryKindOf(
  { name, kind, annotations = [] }: SymbolFact,
  traits: Traits,
  implicit: RegExp | undefined,
): EntryKind | undefined {
  if (traits.mainNames?.includes(name) && (kind === 'function' || kind === 'method')) return 'main'
  if (annotations.some((annotation) => !traits.inertAnnotations?.includes(annotation.replace(/^.*[.:]/, ''))))
    return 'annotated'
  return kind !== 'constructor' && implicit?.test(name) ? 'implicit' : undefined
}

/** Marks all that a user of these modules can name, through re-exports and public submodules. */
function markPublic(program: Program, links: Links, modules: Module[]): void {
  const queue = modules.flatMap(({ parts }) => parts)
  const seen = new Set<string>()
  for (const part of queue) {
    const { unit, scope } = part
    if (seen.has(`${scope} ${unit.path}`)) continue
    seen.add(`${scope} ${unit.path}`)
    const { bindings, opens = [] } = unit.lowered.scopes[scope]
    const names = new Set(
      bindings.filter((binding) => !binding.private || binding.name === 'default').map(({ name }) => name),
    )
    const members = [...names].flatMap((name) =>
      optionsOf(inScope(program, part, name, Space.any) ?? { kind: 'missing' }),
    )
    for (const member of [
      ...members,
      ...opens.filter((opening) => !opening.private).map(({ of }) => evaluate(program, unit, of)),
    ]) {
      const isNamespace = member.kind === 'declared' && member.candidates[0].entity.declaration.role === 'namespace'
      const value = isNamespace ? read(program, member) : member
      if (value.kind === 'module') queue.push(...value.module.parts)
      for (const { entity } of member.kind === 'declared' ? member.candidates : []) {
        const node = links.nodes[links.nodeOf(entity) ?? -1]
        if (node?.visibility === 'public') node.entry ??= 'api'
      }
    }
  }
}
