/** The `display` section: the positions, signatures and routes that people see and the resolver does not. */
import type { FileFacts, SymbolFact } from '@codemap/core'
import { ByteReader, ByteWriter, type FrameworkNotes } from '@codemap/core/internal'
import { findStorageCalls } from '../frameworks/storage-calls.js'
import { decodeJson, encodeJson, JoinedSections, joinSections, packSteps, unpackSteps } from './sections.js'

export interface Position {
  line: number
  column: number
}

export type SymbolDisplay = Pick<
  SymbolFact,
  'startLine' | 'endLine' | 'line' | 'column' | 'signature' | 'declarations' | 'complexity'
>

type PackedSymbol = [number, number, number, number, string, number, SymbolFact['declarations']?]

const Part = { symbols: 0, references: 1, imports: 2, frameworks: 3, storage: 4, writes: 5 } as const

export function packDisplay({ symbols, references, imports, frameworks, language }: FileFacts): Uint8Array {
  const packed = symbols.map(({ startLine, endLine, line, column, signature, complexity = 0, declarations }) => {
    const symbol: PackedSymbol = [startLine, endLine, line, column, signature, complexity]
    if (declarations) symbol.push(declarations)
    return symbol
  })
  const writes = [...references.keys()].filter((index) => references[index].write)
  const storage = findStorageCalls(references, language)
  const notes = [frameworks, storage.length > 0 && storage].map((part) => (part ? encodeJson(part) : new Uint8Array()))
  return joinSections([
    encodeJson(packed),
    packPositions(references),
    packPositions(imports),
    ...notes,
    packSteps(writes),
  ]).bytes
}

/** The indexes of the references that are assigned to. */
export function readWrites(bytes: Uint8Array): Set<number> {
  return new Set(unpackSteps(new JoinedSections(bytes).read(Part.writes)))
}

/** By the index of a reference, how it is spelled. */
export function readStorageCalls(bytes: Uint8Array): Map<number, string> {
  const parts = new JoinedSections(bytes)
  return new Map(parts.isEmpty(Part.storage) ? [] : decodeJson<[number, string][]>(parts.read(Part.storage)))
}

/** The bytes that `readFrameworkNotes` reads. */
export function notesIn(bytes: Uint8Array): Uint8Array {
  return new JoinedSections(bytes).read(Part.frameworks)
}

export function readFrameworkNotes(bytes: Uint8Array): Partial<FrameworkNotes> {
  const parts = new JoinedSections(bytes)
  return parts.isEmpty(Part.frameworks) ? {} : decodeJson(parts.read(Part.frameworks))
}

export function readSymbolDisplays(bytes: Uint8Array): SymbolDisplay[] {
  return decodeJson<PackedSymbol[]>(new JoinedSections(bytes).read(Part.symbols)).map((symbol) => ({
    startLine: symbol[0],
    endLine: symbol[1],
    line: symbol[2],
    column: symbol[3],
    signature: symbol[4],
    complexity: symbol[5],
    declarations: symbol[6],
  }))
}

/** A line and a column for each reference or import, in one list. */
export function readPositions(bytes: Uint8Array, of: 'references' | 'imports'): Int32Array {
  const input = new ByteReader(new JoinedSections(bytes).read(Part[of]))
  const positions = new Int32Array(input.read() * 2)
  for (let index = 0, line = 0; index < positions.length; index += 2) {
    line += input.readSigned()
    positions[index] = line
    positions[index + 1] = input.read()
  }
  return positions
}

function packPositions(positions: Position[]): Uint8Array {
  const out = new ByteWriter()
  out.write(positions.length)
  let previous = 0
  for (const { line, column } of positions) {
    out.writeSigned(line - previous)
    out.write(column)
    previous = line
  }
  return out.finish()
}
