/** The one check at the top of each public function. */
import { invalid } from '../require.js'
import { ARGUMENTS, isRecord, OPTIONS } from './shapes.js'

/**
 * Marks options that codemap hands on to another of its functions. They may hold more than that function knows, and
 * the user has been warned already. A spread keeps the mark.
 */
export const HANDED_ON = Symbol.for('codemap.handedOn')

type Arguments = { [Name in keyof typeof ARGUMENTS]?: unknown }
/** Fails to compile when a type has an option that its function does not list. */
type Listing<Options, Known> = [keyof Options] extends [Known] ? unknown : { unlisted: Exclude<keyof Options, Known> }

/** What other libraries call our options. */
const SYNONYMS: [given: RegExp, option: string][] = [
  [/token(s|limit)$/i, 'budget'],
  [/^(ignore|skip)/i, 'exclude'],
  [/^(max|top|topK|count|maxResults)$/i, 'limit'],
  [/^abort/i, 'signal'],
]

const warned = new Set<string>()

/**
 * Throws `invalid-argument` if an argument or a `known` option has the wrong shape. Any other option only warns, once.
 * It gives back a copy of the options, in which `null` has become `undefined`.
 */
export function checkCall(callee: string, given: Arguments): void
export function checkCall<Options extends object, Known extends keyof Options & keyof typeof OPTIONS>(
  callee: string,
  given: Arguments,
  options: Options,
  known: readonly Known[] & Listing<Options, Known>,
): Options
export function checkCall(
  callee: string,
  given: Arguments,
  options: unknown = {},
  known?: readonly (keyof typeof OPTIONS)[],
): unknown {
  for (const name of Object.keys(given) as (keyof Arguments)[]) ARGUMENTS[name](name, given[name])
  if (!known) return undefined
  if (!isRecord(options)) throw invalid(`the options of ${callee}`, 'an object', options, `{ ${known.join(', ')} }`)
  // A spread with a symbol beside it takes many times as long, and lookups in a graph come through here.
  const checked: Record<string | symbol, unknown> = Object.assign({}, options)
  checked[HANDED_ON] = true
  for (const name of known) {
    const value = options[name] ?? undefined
    if (value !== undefined) OPTIONS[name](name, value)
    if (name in options) checked[name] = value
  }
  for (const name of options[HANDED_ON] ? [] : Object.keys(options))
    if (options[name] !== undefined && !(known as readonly string[]).includes(name)) warnOf(callee, name, known)
  return checked
}

function warnOf(callee: string, name: string, known: readonly string[]): void {
  const meant =
    SYNONYMS.find(([given, option]) => given.test(name) && known.includes(option))?.[1] ?? mostAlike(name, known)
  const remedy = meant ? `use ${meant}` : `its options are ${known.join(', ')}`
  const warning = `codemap: ${callee} has no option ${JSON.stringify(name)}, and ignores it; ${remedy}`
  if (!warned.has(warning)) console.warn(warning)
  warned.add(warning)
}

/** Goes by the pairs of letters that two names share. */
function mostAlike(name: string, known: readonly string[]): string | undefined {
  const pairsIn = (word: string): string[] =>
    Array.from(`${word} `, (_, at) => ` ${word} `.slice(at, at + 2).toLowerCase())
  const own = pairsIn(name)
  const likeness = (other: string): number =>
    pairsIn(other).filter((pair) => own.includes(pair)).length / Math.max(own.length, other.length + 1)
  return known.filter((other) => likeness(other) >= 0.5).sort((a, b) => likeness(b) - likeness(a))[0]
}
