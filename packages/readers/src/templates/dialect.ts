import type { Token } from '../tokens.js'
import type { Page } from './page.js'

/** What a string stands for: a key of a space, a path that is made into a URL, or the method of a form. */
export type Meaning = 'path' | 'message' | 'setting' | 'route' | 'url' | 'method'

/** How the code of one template language is read. */
export interface Dialect {
  tokenize(text: string, offset: number): Token[]
  /** Those in which the functions that it calls are written. */
  languages?: readonly string[]
  /** Keywords, and the functions and filters that come with the language. */
  builtIn: ReadonlySet<string>
  /** Variables that come with the language. Their members are left out too. */
  objects?: ReadonlySet<string>
  /** What the first argument of each function means. `*.name` is a method of anything. */
  takes: ReadonlyMap<string, Meaning>
  /** What a string means after `name:` or `name=`. */
  options?: ReadonlyMap<string, Meaning>
  /** Matches the code inside a double-quoted string. */
  interpolation?: RegExp
  /** A name after `|` is a filter. */
  filters?: boolean
  /** A name that is followed by a value calls it, with no brackets. */
  bareCalls?: boolean
  /** A dot joins strings, and is never before a member. */
  dotJoins?: boolean
  /** Whether a chain that starts with this name starts with a class or a module. Default: never. */
  isType?(name: string): boolean
  /** Whether a name that stands alone is called. Default: it is a variable. */
  isFunction?(name: string): boolean
  /** Gives a name a meaning of its own, and says whether it did. */
  claim?(page: Page, key: string, token: Token): boolean
  /** Completes a key, such as one that is relative to the template. */
  complete?(page: Page, meaning: Meaning, key: string): string
}

/** Builds `takes` or `options` from lists of names. */
export function meanings(lists: Partial<Record<Meaning, string>>): ReadonlyMap<string, Meaning> {
  const pairs = Object.entries(lists) as [Meaning, string][]
  return new Map(pairs.flatMap(([meaning, names]) => names.split(/\s+/).map((name) => [name, meaning] as const)))
}
