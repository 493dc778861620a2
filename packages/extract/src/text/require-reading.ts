import type { Reading } from '@codemap/core'
import { ROLES } from '@codemap/core/internal'

/** Throws an error that names the first thing in a plugin's result that is not as `Reading` says. */
export function requireReading(reading: Reading, lastLine: number): Reading {
  const { format = 'text', role = 'source', symbols = [], defines = [], uses = [] } = reading
  if (typeof reading !== 'object' || Array.isArray(reading))
    throw new Error('read must give { symbols, defines, uses }')
  if (!isWord(format)) throw new Error('format must be a string')
  if (!ROLES.includes(role)) throw new Error(`role must be one of ${ROLES.join(', ')}`)
  const isLine = (line: unknown): boolean => Number.isInteger(line) && Number(line) >= 1 && Number(line) <= lastLine
  const requireEach = <Entry extends { line: number; column?: number }>(
    name: string,
    list: readonly Entry[],
    faultOf: (entry: Entry, index: number) => string | false,
  ): void => {
    if (!Array.isArray(list)) throw new Error(`${name} must be a list`)
    for (const [index, entry] of list.entries()) {
      const { line, column = 0 } = entry ?? {}
      const fault = !isLine(line)
        ? 'a line of the file, counted from 1'
        : Number.isInteger(column) && column >= 0
          ? faultOf(entry, index)
          : 'a column, counted from 0'
      if (fault) throw new Error(`${name}[${index}] needs ${fault}`)
    }
  }
  requireEach(
    'symbols',
    symbols,
    ({ name, kind, line, startLine = line, endLine = line, parent, signature = '', doc = '' }, index) => {
      if (typeof name !== 'string' || !isWord(kind) || kind === 'file') return 'a name, and a kind other than "file"'
      if (!isLine(startLine) || !isLine(endLine)) return 'a startLine and an endLine in the file'
      if (typeof signature !== 'string' || typeof doc !== 'string') return 'strings as its signature and doc'
      return (
        parent !== undefined &&
        !(Number.isInteger(parent) && parent >= 0 && parent < index) &&
        'the index of an earlier symbol as its parent'
      )
    },
  )
  requireEach(
    'defines',
    defines,
    ({ space, key }) => !(isWord(space) && typeof key === 'string') && 'a space and a key',
  )
  requireEach(
    'uses',
    uses,
    ({ space = 'any', key, languages = [] }) =>
      !(isWord(space) && typeof key === 'string' && Array.isArray(languages)) &&
      'a key, a string as its space and a list as its languages',
  )
  return reading
}

function isWord(value: unknown): boolean {
  return typeof value === 'string' && value !== ''
}
