import { CodemapError } from '@codemap/core'
import ignore, { type Ignore } from 'ignore'

/** Which files to index, in the syntax of .gitignore, with `{a,b}` for alternatives. */
export interface Patterns {
  include?: readonly string[]
  exclude?: readonly string[]
}

/** Tells whether a path is included and not excluded. An empty `include` lets every file in. */
export function selectorOf({ include = [], exclude = [] }: Patterns): (path: string) => boolean {
  const [included, excluded] = [include, exclude].map((list) =>
    list.length === 0 ? undefined : matcherOf(list.flatMap((pattern) => expand(pattern.replace(/^(!?)\.\//, '$1/')))),
  )
  return (path) => (included?.ignores(path) ?? true) && !excluded?.ignores(path)
}

/** A caller's `include` replaces the configured one, and their `exclude` adds to it. */
export function selectorFor(configured: Patterns, given: Patterns): (path: string) => boolean {
  const include = requirePatterns('include', given.include) ?? configured.include
  return selectorOf({
    include,
    exclude: [...(configured.exclude ?? []), ...(requirePatterns('exclude', given.exclude) ?? [])],
  })
}

export function requirePatterns(option: string, list: readonly string[] | undefined): readonly string[] | undefined {
  if (list === undefined || (Array.isArray(list) && list.every((pattern) => typeof pattern === 'string'))) return list
  throw new CodemapError('invalid-argument', `${option} must be a list of patterns; pass ["src/**"]`)
}

/** Patterns come from the repository, and each pair of braces multiplies their number. */
const MOST_ALTERNATIVES = 1000

function expand(pattern: string): string[] {
  const excess = excessOf(pattern, '**')
  if (excess) {
    const start = JSON.stringify(pattern.slice(0, 40))
    throw new CodemapError('invalid-argument', `the pattern that starts ${start} has ${excess}; write a simpler one`)
  }
  let patterns = ['']
  for (const [index, part] of pattern.split(/\{([^{}]*,[^{}]*)\}/).entries()) {
    const choices = index % 2 === 0 ? [part] : part.split(',')
    if (patterns.length * choices.length > MOST_ALTERNATIVES) {
      throw new CodemapError(
        'invalid-argument',
        `the pattern ${JSON.stringify(pattern)} has over ${MOST_ALTERNATIVES} alternatives; split it, or use *`,
      )
    }
    patterns = patterns.flatMap((start) => choices.map((choice) => start + choice))
  }
  return patterns
}

const MOST = { characters: 1000, wildcards: 6 }

/** Matches paths against patterns in the syntax of .gitignore. */
export function matcherOf(patterns: readonly string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns)
}

/**
 * What a pattern has too much of, if anything. It becomes a regular expression: the engine refuses a very long one, and
 * each `wildcard` that can backtrack multiplies its time.
 */
export function excessOf(pattern: string, wildcard: '*' | '**'): string | undefined {
  if (pattern.length > MOST.characters) return `over ${MOST.characters} characters`
  const count = pattern.match(/\*+/g)?.filter((run) => run.startsWith(wildcard)).length ?? 0
  return count > MOST.wildcards ? `over ${MOST.wildcards} of ${wildcard}` : undefined
}
