import type { ReadSymbol } from '@codemap/core'
import type { TextSymbol } from '@codemap/core/internal'

/** Past this many, a file keeps its outermost ones. */
const MOST_SYMBOLS = 5000
const LONGEST = { name: 200, signature: 300, doc: 1000 }

/** A reader's symbols in order of position, each inside the file and with a name that no other has. */
export function arrangeSymbols(given: readonly ReadSymbol[], lineCount: number): TextSymbol[] {
  const depths: number[] = []
  const starts: number[] = []
  for (const { parent, line, startLine = line } of given) {
    depths.push(parent === undefined ? 0 : depths[parent] + 1)
    starts.push(Math.min(lineCount, Math.max(Math.min(startLine, line), parent === undefined ? 1 : starts[parent])))
  }
  const kept = [...given.keys()]
    .sort((a, b) => depths[a] - depths[b] || a - b)
    .slice(0, MOST_SYMBOLS)
    .sort((a, b) => starts[a] - starts[b] || a - b)
  const places = new Map(kept.map((index, place) => [index, place]))
  const taken = new Map<string, number>()
  const symbols: TextSymbol[] = []
  for (const index of kept) {
    const { kind, line, column = 0, endLine = line, signature, doc } = given[index]
    const name = given[index].name.slice(0, LONGEST.name) || '""'
    const parent = places.get(given[index].parent ?? -1)
    const path = parent === undefined ? name : `${symbols[parent].qualifiedName}.${name}`
    let qualifiedName = path
    while (taken.has(qualifiedName)) {
      taken.set(path, (taken.get(path) ?? 1) + 1)
      qualifiedName = `${path}~${taken.get(path)}`
    }
    taken.set(qualifiedName, 1)
    const within = (number: number): number => Math.min(lineCount, Math.max(starts[index], number))
    symbols.push({
      name,
      qualifiedName,
      kind,
      parent,
      line: within(line),
      column,
      startLine: starts[index],
      endLine: within(Math.max(line, endLine)),
      signature: signature?.slice(0, LONGEST.signature).replace(/\s+/g, ' '),
      doc: doc?.slice(0, LONGEST.doc),
    })
  }
  return symbols
}

/** By line, the innermost node there: 0 for the file, and from 1 its symbols. */
export function ownersByLine(symbols: TextSymbol[], lineCount: number): Int32Array {
  const owners = new Int32Array(lineCount + 1)
  for (const [index, { startLine, endLine }] of symbols.entries()) owners.fill(index + 1, startLine, endLine + 1)
  return owners
}
