/** Marks the nodes that may be used although no edge leads to them. */
import type { EntryKind, FileRole } from '@codemap/core'
import { Space, type Traits } from '@codemap/core/lowered'
import type { Module } from '../modules/module-system.js'
import type { CodeSymbol } from '../records/code.js'
import { NO_FILE } from '../records/rows.js'
import { evaluate, read } from '../resolve/evaluate.js'
import { About } from '../resolve/keys.js'
import { inScope } from '../resolve/names.js'
import type { Program } from '../resolve/program.js'
import { symbolOf, type Unit } from '../resolve/unit.js'
import { optionsOf } from '../resolve/values.js'
import { Links, nodeIn } from './links.js'

/** Marks those that a file's own text gives away. */
export function markEntryPoints(program: Program, unit: Unit, role: FileRole, links: Links): void {
  const { traits } = unit.dialect
  const implicit = traits.implicitCalls ? new RegExp(traits.implicitCalls) : undefined
  for (const [index, symbol] of [...unit.code.symbols].entries()) {
    const isTest = (role === 'test' || symbol.test) && isTestCase(symbol)
    const entry = isTest ? 'test' : entryKindOf(symbol, traits, implicit)
    if (entry) links.mark(nodeIn(unit, index), entry)
  }
  markConditional(program, unit, links)
}

/** Marks the repository's programs and its public interface, which no one file decides. */
export function markExposed(program: Program): Links {
  const links = new Links(NO_FILE)
  for (const system of program.moduleSystems) {
    for (const unit of system.programs?.() ?? []) links.mark(nodeIn(unit), 'main')
    markPublic(program, links, system.publicModules?.() ?? [])
  }
  return links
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
  for (const [index, { parent }] of [...unit.code.symbols].entries()) {
    if (parent !== undefined && excluded.has(parent)) excluded.add(index)
    if (unit.excluded || excluded.has(index)) links.mark(nodeIn(unit, index), 'conditional')
  }
}

function isTestCase({ name, kind, annotations = [] }: CodeSymbol): boolean {
  const isNamedAsOne =
    /^(test|Test|Benchmark|Fuzz|Example)/.test(name) || annotations.some((annotation) => /test$/i.test(annotation))
  return isNamedAsOne && (kind === 'function' || kind === 'method')
}

function entryKindOf(
  { name, kind, annotations = [] }: CodeSymbol,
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
    const bindings = unit.allBindings(scope)
    const { opens = [] } = unit.lowered.scopes.at(scope)
    unit.note(About.openings)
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
        if (symbolOf(entity)?.visibility === 'public') links.mark(nodeIn(entity.unit, entity.declaration.symbol), 'api')
      }
    }
  }
}
