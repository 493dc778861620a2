/** The texts that a noted URL may have, once the constants, fields and functions of other files are filled in. */
import type { UrlNote, UrlPart } from '@codemap/core/internal'
import type { NotedFile } from '../noted-file.js'
import type { NotedFiles } from '../noted-files.js'

/** What is known of the call in which a URL is built. */
export interface Setting {
  /** The values of the function's parameters. With none, they are not known. */
  args?: string[][]
  /** The position of the object's class. */
  type?: number
  /** What stands for a member of the object that holds no known text. */
  own?: string
  /** Gets each member of the object that is looked up, with the class that declares it. */
  lookups?: Map<string, number | undefined>
}

type Named = Extract<UrlPart, { reference: number }>

export const HOLE = '{}'
const MOST = { depth: 6, values: 8 }

export function valuesOf(url: UrlNote, file: NotedFile, all: NotedFiles, setting: Setting, depth = 0): string[] {
  const inner = (part: UrlNote): string[] => valuesOf(part, file, all, setting, depth + 1)
  let values = ['']
  for (const [index, part] of url.entries()) {
    let ends: string[]
    if (typeof part === 'string') ends = [part]
    else if (depth > MOST.depth) ends = [HOLE]
    else if ('parameter' in part) ends = setting.args ? (setting.args[part.parameter] ?? ['']) : [HOLE]
    else if ('either' in part) ends = part.either.flatMap(inner)
    else {
      const args = part.args?.map(inner)
      const held = heldBy(part, file, all, setting).flatMap(([home, value]) =>
        valuesOf(value, home, all, part.own ? { ...setting, args } : { args }, depth + 1),
      )
      // A function that says nothing of its result, and is given a path, is taken to add a host or a query to it.
      const passed = index === 0 && part.wraps ? (args?.[0] ?? []) : []
      const others = part.own && setting.own ? [setting.own] : held.length > 0 ? held : [HOLE]
      ends = held.some((value) => /\w/.test(value)) ? held : passed.length > 0 ? passed : others
    }
    values = [...new Set(values.flatMap((start) => ends.map((end) => start + end)))].slice(0, MOST.values)
  }
  return values
}

/** Whether a URL depends on the class of the object that builds it. */
export function isOwn(url: UrlNote): boolean {
  return url.some(
    (part) =>
      typeof part === 'object' &&
      ('either' in part ? part.either.some(isOwn) : 'reference' in part && (part.own || part.args?.some(isOwn))),
  )
}

/** In `routes.beds.list`, any of the names may be the symbol, and the rest are keys inside it. */
function heldBy(
  { reference, name, own }: Named,
  file: NotedFile,
  all: NotedFiles,
  { type, lookups }: Setting,
): [NotedFile, UrlNote][] {
  const names = name.split('.')
  if (own && type !== undefined) {
    const owner = all.declarerOf(type, name)
    lookups?.set(name, owner)
    const member = owner === undefined ? undefined : all.childOf(owner, name)
    if (owner !== undefined)
      return [...all.urlsIn(owner, `.${name}`), ...(member === undefined ? [] : all.urlsIn(member, ''))]
  }
  for (let back = 0; back < names.length; back++) {
    const node = file.targetOf(reference - back)
    const found = node === undefined ? [] : all.urlsIn(node, ['', ...names.slice(names.length - back)].join('.'))
    if (found.length > 0) return found
  }
  return []
}
