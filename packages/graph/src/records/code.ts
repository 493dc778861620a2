/** The `code` section: all of a file's facts that the resolver may see. An edit that only moves code leaves it the same. */
import type { FileFacts, ImportFact, ReferenceFact, SymbolFact, SymbolKind, Visibility } from '@codemap/core'
import { ByteReader, ByteWriter, NODE_KINDS, VISIBILITIES } from '@codemap/core/internal'
import type { LoweredFile } from '@codemap/core/lowered'
import { type Intern, readLowered, readOptional, writeLowered, writeOptional } from './pack-lowered.js'
import { decodeJson, encodeJson, JoinedSections, joinSections } from './sections.js'

export type CodeSymbol = Pick<
  SymbolFact,
  'name' | 'qualifiedName' | 'kind' | 'parent' | 'visibility' | 'heading' | 'annotations' | 'test'
>
export type CodeImport = Pick<ImportFact, 'specifier' | 'names'>
export interface CodeReference extends Pick<ReferenceFact, 'kind' | 'name' | 'owner'> {
  /** Its receiver is `super`. */
  exact: boolean
}

const REFERENCE_KINDS: ReferenceFact['kind'][] = ['call', 'construct', 'inherit', 'type', 'value']
const Part = { table: 0, symbols: 1, references: 2, lowered: 3 } as const

export function packCode({ symbols, imports, references, lowered }: FileFacts): Uint8Array {
  const table: unknown[] = [null, imports.map(({ specifier, names }) => ({ specifier, names }))]
  const positions = new Map<unknown, number>()
  const intern: Intern = (value) => {
    if (value === undefined) return 0
    if (typeof value !== 'string') return table.push(value) - 1
    let position = positions.get(value)
    if (position === undefined) {
      position = table.push(value) - 1
      positions.set(value, position)
    }
    return position
  }
  const [symbolsOut, referencesOut, loweredOut] = [new ByteWriter(), new ByteWriter(), new ByteWriter()]
  symbolsOut.write(symbols.length)
  for (const symbol of symbols) {
    symbolsOut.write(traitsOf(symbol))
    symbolsOut.write(intern(symbol.name))
    symbolsOut.write(intern(symbol.qualifiedName))
    writeOptional(symbolsOut, symbol.parent)
    symbolsOut.write(intern(symbol.heading))
    symbolsOut.write(intern(symbol.annotations))
  }
  referencesOut.write(references.length)
  for (const { kind, name, owner, receiver } of references) {
    referencesOut.write(REFERENCE_KINDS.indexOf(kind) * 2 + (receiver === 'super' ? 1 : 0))
    referencesOut.write(intern(name))
    writeOptional(referencesOut, owner)
  }
  if (lowered) writeLowered(loweredOut, lowered as LoweredFile, intern)
  return joinSections([encodeJson(table), symbolsOut.finish(), referencesOut.finish(), loweredOut.finish()]).bytes
}

export function traitsOf({ kind, visibility, test }: CodeSymbol): number {
  return NODE_KINDS.indexOf(kind) + VISIBILITIES.indexOf(visibility) * 32 + (test ? 256 : 0)
}

/** A `code` section, of which each part is unpacked when it is asked for. */
export class FileCode {
  private readonly parts: JoinedSections
  private readonly table: unknown[]
  private unpackedSymbols?: CodeSymbol[]

  constructor(bytes: Uint8Array) {
    this.parts = new JoinedSections(bytes)
    this.table = decodeJson(this.parts.read(Part.table))
    this.table[0] = undefined
  }

  get size(): number {
    return this.parts.bytes.length
  }

  get imports(): CodeImport[] {
    return this.table[1] as CodeImport[]
  }

  get symbols(): CodeSymbol[] {
    this.unpackedSymbols ??= this.readList(Part.symbols, readSymbol)
    return this.unpackedSymbols
  }

  readReferences(): CodeReference[] {
    return this.readList(Part.references, readReference)
  }

  readLowered(): LoweredFile {
    return readLowered(new ByteReader(this.parts.read(Part.lowered)), this.table)
  }

  private readList<Item>(part: number, readItem: (input: ByteReader, table: unknown[]) => Item): Item[] {
    const input = new ByteReader(this.parts.read(part))
    const items = new Array<Item>(input.read())
    for (let index = 0; index < items.length; index++) items[index] = readItem(input, this.table)
    return items
  }
}

function readSymbol(input: ByteReader, table: unknown[]): CodeSymbol {
  const traits = input.read()
  return {
    name: table[input.read()] as string,
    qualifiedName: table[input.read()] as string,
    kind: NODE_KINDS[traits & 31] as SymbolKind,
    parent: readOptional(input),
    visibility: VISIBILITIES[(traits >> 5) & 7] as Visibility,
    heading: table[input.read()] as string | undefined,
    annotations: table[input.read()] as string[] | undefined,
    test: traits & 256 ? true : undefined,
  }
}

function readReference(input: ByteReader, table: unknown[]): CodeReference {
  const bits = input.read()
  return {
    kind: REFERENCE_KINDS[bits >> 1],
    name: table[input.read()] as string,
    owner: readOptional(input),
    exact: (bits & 1) === 1,
  }
}
