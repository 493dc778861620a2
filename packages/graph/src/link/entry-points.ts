/** Marks the nodes that may be used although no edge leads to them. */
import type { EntryKind, FileRole } from '@codemap/core'
import type { Traits } from '@codemap/core/lowered'
import { exportsOf } from '../modules/module-system.js'
import type { CodeSymbol } from '../records/code.js'
import { NO_FILE } from '../records/rows.js'
import { ancestryOf, attachedTo, methodsOf } from '../resolve/hierarchy.js'
import type { Program } from '../resolve/program.js'
import { symbolOf, type Unit } from '../resolve/unit.js'
import { exportedBy } from './exports.js'
import { Links, nodeIn, nodeOf } from './links.js'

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
  if (traits.implicitInterfaces) markCompleting(program, unit, links)
}

/** Marks the repository's programs and its public interface, which no one file decides. */
export function markExposed(program: Program): Links {
  const links = new Links(NO_FILE)
  for (const system of program.moduleSystems) {
    for (const unit of system.programs?.() ?? []) links.mark(nodeIn(unit), 'main')
    const offered = (system.publicModules?.() ?? []).flatMap(({ parts }) => parts)
    for (const entity of exportedBy(program, offered)) {
      const node = nodeOf(entity)
      if (node && (symbolOf(entity)?.visibility ?? 'public') === 'public') links.mark(node, 'api')
    }
    for (const { unit, names } of system.calledExports?.() ?? []) {
      for (const node of exportedBy(program, [exportsOf(unit)], names).map(nodeOf)) if (node) links.mark(node, 'weak')
    }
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

/** A type that embeds one from a library, other than a lock, is as a rule completed to fit that library's interface. */
function markCompleting(program: Program, unit: Unit, links: Links): void {
  for (const attachment of unit.entities.filter(({ declaration }) => declaration.role === 'attachment')) {
    const target = attachedTo(program, attachment)
    const bases = target.kind === 'instance' ? ancestryOf(program, target.type) : []
    if (!bases.some((base) => base.kind === 'external' && !base.name?.endsWith('Mutex'))) continue
    for (const method of methodsOf(attachment))
      if (symbolOf(method)?.visibility === 'public') links.mark(nodeIn(unit, method.declaration.symbol), 'weak')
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
