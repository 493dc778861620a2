import { appendTo } from '@codemap/core/internal'
import type { CallExpression } from '@codemap/core/lowered'
import { cached } from '../modules/module-system.js'
import { acceptsCount } from '../resolve/overloads.js'
import { type Dialect, type Entity, type Program, symbolOf, type Unit } from '../resolve/program.js'
import type { Verdict } from './call-targets.js'
import { filesInSight } from './imports.js'

/** Judges a call on a receiver of unknown type by its name alone. `undefined` leaves it unresolved. */
export type Guesser = (unit: Unit, name: string, call: CallExpression) => Verdict | undefined

/** Beyond this many namesakes, listing them tells a reader nothing. */
const MOST_CANDIDATES = 8

/**
 * A guess needs exactly one method of that name and arity in the files that the caller can see, and a name that the
 * standard library does not use too. A name that the repository never declares is external by elimination.
 */
export function createGuesser(program: Program): Guesser {
  const declaredIn = cached((dialect: Dialect) => {
    const byName = new Map<string, Entity[]>()
    for (const unit of program.units) {
      if (unit.dialect === dialect)
        for (const entity of unit.entities)
          if (entity.declaration.symbol !== undefined) appendTo(byName, entity.declaration.name, entity)
    }
    return byName
  })
  const standardNames = cached(({ prelude }: Dialect) => new Set(prelude.lowered.declarations.map(({ name }) => name)))
  let sight: { unit: Unit; files: Set<Unit> } | undefined

  return (unit, name, call) => {
    const namesakes = declaredIn(unit.dialect).get(name)
    if (!namesakes) return { outcome: 'external' }
    if (standardNames(unit.dialect).has(name)) return undefined
    if (sight?.unit !== unit) sight = { unit, files: filesInSight(program, unit) }
    const { files } = sight

    const fitting = namesakes.filter(
      (entity) => files.has(entity.unit) && symbolOf(entity)?.kind === 'method' && acceptsCount({ entity }, call),
    )
    const targets = [...new Map(fitting.map((entity) => [symbolOf(entity), entity])).values()]
    if (targets.length === 0 || targets.length > MOST_CANDIDATES) return undefined
    return { outcome: targets.length === 1 ? 'guessed' : 'ambiguous', targets }
  }
}
