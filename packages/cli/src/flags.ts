import { existsSync } from 'node:fs'
import { isAbsolute, join, relative, resolve } from 'node:path'
import { CodemapError, formatId } from '@codemap/core'
import { HANDED_ON } from '@codemap/core/internal'
import type { CodeEdgeKind, Detail, Encoding, ExploreTask, Repo } from '@codemap/sdk'
import { type Command, Option } from 'commander'

/** The flags of all commands, as parsed. */
export interface Flags {
  root: string
  json?: boolean
  cache: boolean
  cacheDir?: string
  plugin?: string[]
  exact?: boolean
  full?: boolean
  regex?: boolean
  files?: 'source' | 'all'
  budget?: number
  encoding?: Encoding
  detail?: Detail
  limit?: number
  depth?: number
  debounce?: number
  focus?: string[]
  query?: string
  diff?: string
  historyWeight?: number
  minConfidence?: number
  task?: ExploreTask
  seen?: string
  maxCharacters?: number
  direction?: 'in' | 'out' | 'both'
  edgeKinds?: CodeEdgeKind[]
  level?: 'file' | 'folder'
  includePublic?: boolean
  name?: string
}

/** A command's flags. They serve as the options of each function that it calls, which takes the ones it knows. */
export function flagsOf<Given extends object = Flags>(command: Command): Given {
  return { ...command.optsWithGlobals<Given>(), [HANDED_ON]: true }
}

export const budgetFlag = (fallback = 'no limit'): Option =>
  countFlag('--budget', `the most tokens to print (default: ${fallback})`, 4000)
export const limitFlag = (fallback = 'all'): Option =>
  countFlag('--limit', `the most entries to list (default: ${fallback})`, 20)
export const encodingFlag = (): Option =>
  new Option('--encoding <name>', 'how to count tokens (default: o200k_base)').choices(['o200k_base', 'cl100k_base'])
export const detailFlag = (): Option =>
  new Option('--detail <level>', 'how much of each symbol (default: signatures)').choices(['names', 'signatures'])
export const filesFlag = (): Option =>
  new Option('--files <which>', 'all also has templates, schemas, settings and documents (default: source)').choices([
    'source',
    'all',
  ])
export const diffFlag = (): Option =>
  new Option('--diff <ref>', 'start from what differs from this commit (default, with no other start: HEAD)')

/** Checked while parsing, so that a bad value fails before any indexing is done. */
export function countFlag(name: string, description: string, example: number): Option {
  return new Option(`${name} <n>`, description).argParser((text) => {
    if (/^[1-9]\d{0,14}$/.test(text)) return Number(text)
    const meant = Math.round(Number(text.replace(/k$/i, 'e3').replace(/[,_]/g, '')))
    throw new CodemapError(
      'invalid-argument',
      `${name} must be a positive integer, got ${JSON.stringify(text)}; pass ${meant > 0 && meant < 1e15 ? meant : example}`,
    )
  })
}

export function fractionFlag(name: string, description: string): Option {
  return new Option(`${name} <share>`, description).argParser((text) => {
    if (/^(0|1|0?\.\d+|1\.0+)$/.test(text)) return Number(text)
    throw new CodemapError(
      'invalid-argument',
      `${name} must be a number from 0 to 1, got ${JSON.stringify(text)}; pass 0.5`,
    )
  })
}

/** A path or symbol from the command line. Paths are from the root, but one from the current folder works too. */
export function fromRoot({ root }: Repo, given: string, flags: Flags): string {
  // A `#` may be part of a file's name, so the longest start that exists is the path.
  const whole = given.replace(/(:\d+)+(-\d+)?$/, '')
  const starts = [...`${whole}#`.matchAll(/#/g)].map(({ index }) => whole.slice(0, index))
  const path = starts.findLast((start) => existsSync(start)) ?? starts[0]
  const absolute = resolve(path)
  const isElsewhere =
    path !== '' &&
    (isAbsolute(path) || ((path.startsWith('..') || !existsSync(join(root, path))) && existsSync(absolute)))
  const inside = [resolve(flags.root), root]
    .map((base) => relative(base, absolute))
    .find((candidate) => !candidate.startsWith('..'))
  if (!isElsewhere || inside === undefined) return given
  const rest = given.slice(path.length)
  return (rest.startsWith('#') ? formatId(inside) : inside || '.') + rest
}
