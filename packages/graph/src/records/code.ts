/** The `code` section: all of a file's facts that the resolver may see. An edit that only moves code leaves it the same. */
import type { FileFacts, ImportFact, ReferenceFact, SymbolFact, SymbolKind, Visibility } from '@codemap/core'
import { asBytes, asNumbers, ByteReader, ByteWriter, NODE_KINDS, VISIBILITIES } from '@codemap/core/internal'
import type { LoweredFile } from '@codemap/core/lowered'
import { hashCalledNames } from './called-names.js'
import { type List, type Meter, packJsonList, packList, readJsonList, readList } from './lazy-list.js'
import {
  type Intern,
  type LazyLowered,
  type LookUp,
  packLowered,
  readLowered,
  readOptional,
  writeOptional,
} from './pack-lowered.js'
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
const Part = { table: 0, imports: 1, symbols: 2, references: 3, called: 4, lowered: 5 } as const

export function packCode({
  symbols,
  imports,
  references,
  lowered,
}: Pick<FileFacts, 'symbols' | 'imports' | 'references' | 'lowered'>): Uint8Array {
  const table: unknown[] = [null]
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
  const scratch = new ByteWriter()
  const loweredParts = lowered ? packLowered(lowered as LoweredFile, intern, scratch) : []
  const symbolsPart = packList(scratch, symbols, (out, symbol) => {
    out.write(traitsOf(symbol))
    out.write(intern(symbol.name))
    out.write(intern(symbol.qualifiedName))
    writeOptional(out, symbol.parent)
    out.write(intern(symbol.heading))
    out.write(intern(symbol.annotations))
  })
  scratch.length = 0
  scratch.write(references.length)
  for (const { kind, name, owner, receiver } of references) {
    scratch.write(REFERENCE_KINDS.indexOf(kind) * 2 + (receiver === 'super' ? 1 : 0))
    scratch.write(intern(name))
    writeOptional(scratch, owner)
  }
  const importsPart = encodeJson(imports.map(({ specifier, names }) => ({ specifier, names })))
  const calledPart = asBytes(hashCalledNames((lowered as LoweredFile | undefined)?.expressions ?? []))
  return joinSections([packJsonList(table), importsPart, symbolsPart, scratch.finish(), calledPart, ...loweredParts])
    .bytes
}

export function traitsOf({ kind, visibility, test }: CodeSymbol): number {
  return NODE_KINDS.indexOf(kind) + VISIBILITIES.indexOf(visibility) * 32 + (test ? 256 : 0)
}

/** A `code` section, of which each part is unpacked when it is asked for. */
export class FileCode {
  private readonly parts: JoinedSections
  private readonly table: LookUp
  private unpackedImports: CodeImport[] | undefined = undefined
  private unpackedSymbols: List<CodeSymbol> | undefined = undefined

  constructor(
    bytes: Uint8Array,
    private readonly meter: Meter = { unpackedBytes: 0 },
  ) {
    this.parts = new JoinedSections(bytes)
    const values = readJsonList(this.parts.read(Part.table), meter)
    this.table = (position) => (position === 0 ? undefined : values.at(position))
  }

  get imports(): CodeImport[] {
    this.unpackedImports ??= decodeJson<CodeImport[]>(this.parts.read(Part.imports))
    return this.unpackedImports
  }

  get symbols(): List<CodeSymbol> {
    this.unpackedSymbols ??= readList(this.parts.read(Part.symbols), this.meter, (input) =>
      readSymbol(input, this.table),
    )
    return this.unpackedSymbols
  }

  /** The hashes of the names that it calls with arguments. */
  get calledNames(): Int32Array {
    return asNumbers(this.parts.read(Part.called))
  }

  readReferences(): CodeReference[] {
    const input = new ByteReader(this.parts.read(Part.references))
    const references = new Array<CodeReference>(input.read())
    for (let index = 0; index < references.length; index++) references[index] = readReference(input, this.table)
    return references
  }

  readLowered(): LazyLowered {
    return readLowered((index) => this.parts.read(Part.lowered + index), this.table, this.meter)
  }
}

function readSymbol(input: ByteReader, table: LookUp): CodeSymbol {
  const traits = input.read()
  return {
    name: table(input.read()) as string,
    qualifiedName: table(input.read()) as string,
    kind: NODE_KINDS[traits & 31] as SymbolKind,
    parent: readOptional(input),
    visibility: VISIBILITIES[(traits >> 5) & 7] as Visibility,
    heading: table(input.read()) as string | undefined,
    annotations: table(input.read()) as string[] | undefined,
    test: traits & 256 ? true : undefined,
  }
}

function readReference(input: ByteReader, table: LookUp): CodeReference {
  const bits = input.read()
  return {
    kind: REFERENCE_KINDS[bits >> 1],
    name: table(input.read()) as string,
    owner: readOptional(input),
    exact: (bits & 1) === 1,
  }
}
