import { CodemapError } from './errors.js'
import type { RankEdge } from './graph.js'

/** Returns `value`, or throws an error that names the option and an `example` of a good value. */
export function requirePositiveInteger(option: string, value: unknown, example: number): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value > 0) return value
  const thousands = /^(\d+(?:\.\d+)?)k$/i.exec(typeof value === 'string' ? value : '')
  const meant = thousands ? Math.round(Number(thousands[1]) * 1000) : 0
  throw invalid(option, 'a positive integer', value, meant || example)
}

/** Returns `value` if it is a number from 0 to 1, or throws an error that names the option. */
export function requireFraction(option: string, value: unknown, example: number): number {
  if (typeof value === 'number' && value >= 0 && value <= 1) return value
  throw invalid(option, 'a number from 0 to 1', value, example)
}

/** Returns `value` if it is one of `choices`, or throws an error that lists them. */
export function requireChoice<Choice extends string>(
  option: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice
  throw invalid(option, `one of ${choices.join(', ')}`, value, choices[0])
}

export function invalid(option: string, wanted: string, value: unknown, example: number | string): CodemapError {
  return new CodemapError('invalid-argument', `${option} must be ${wanted}, got ${describe(value)}; pass ${example}`)
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value)
  if (typeof value === 'function') return 'a function'
  if (value instanceof Promise) return 'a promise, which must be awaited'
  if (Array.isArray(value)) return `a list of ${value.length}`
  return typeof value === 'object' && value !== null
    ? `{ ${Object.keys(value).slice(0, 4).join(', ')} }`
    : String(value)
}

export function requireEdge(edge: RankEdge): RankEdge {
  if (typeof edge?.from === 'string' && typeof edge.to === 'string' && isWeight(edge.weight)) return edge
  throw new CodemapError(
    'invalid-argument',
    `an edge must have string ends and a finite weight of 0 or more, got ${[edge?.from, edge?.to].map((end) => (typeof end === 'string' ? end : describe(end))).join(' → ')} with weight ${describe(edge?.weight)}`,
  )
}

export function isWeight(value: unknown): boolean {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0
}
