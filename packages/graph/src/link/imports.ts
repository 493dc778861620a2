import { denote } from '../resolve/evaluate.js'
import type { Program, Unit } from '../resolve/program.js'
import { optionsOf } from '../resolve/values.js'
import { type Links, siteAt } from './links.js'

/**
 * Links a file to each file that it imports, and through barrels to the file that defines each imported name. Of a
 * package with many files, it links those that the file uses, so `used` must be complete.
 */
export function linkImports(program: Program, unit: Unit, links: Links, used: ReadonlySet<Unit>): void {
  for (const [index, fact] of (unit.facts?.imports ?? []).entries()) {
    const takesNames = fact.names.some(({ name }) => name !== '*')
    for (const target of importedBy(program, unit, index, (parts) => {
      if (takesNames) return []
      const inUse = parts.filter((part) => used.has(part))
      // An import that takes no names is there for its side effects, which any file of the package may have.
      return fact.names.length === 0 ? parts : inUse
    })) {
      if (target !== unit)
        links.add(
          links.nodeIn(unit),
          links.nodeIn(target),
          'imports',
          siteAt(unit.path, { ...fact, name: fact.specifier }),
        )
    }
  }
}

/** The files whose declarations `unit` can name: itself, its package, and whatever it imports. */
export function filesInSight(program: Program, unit: Unit): Set<Unit> {
  const inSight = new Set([unit])
  for (const index of unit.lowered.imports.keys()) {
    const takesNames = unit.facts?.imports[index].names.some(({ name }) => name !== '*')
    for (const target of importedBy(program, unit, index, (parts) => (takesNames ? [] : parts))) inSight.add(target)
  }
  for (const opening of unit.lowered.scopes[0].opens ?? []) {
    const opened = denote(program, unit, opening.of)
    if (opened.kind === 'module')
      for (const part of opened.module.parts)
        if (opened.module.distance?.(unit, part.unit) !== Infinity) inSight.add(part.unit)
  }
  return inSight
}

function importedBy(program: Program, unit: Unit, index: number, ofPackage: (parts: Unit[]) => Unit[]): Set<Unit> {
  const targets = unit.lowered.imports[index]
    .flatMap((ref) => optionsOf(denote(program, unit, ref)))
    .flatMap((value) => {
      if (value.kind === 'declared') return value.candidates.map(({ entity }) => entity.unit)
      if (value.kind !== 'module') return []
      const { parts, distance } = value.module
      const files = parts.map((part) => part.unit)
      return distance ? ofPackage(files.filter((file) => distance(unit, file) < Infinity)) : files
    })
  return new Set(targets.filter((target) => !target.isPrelude))
}
