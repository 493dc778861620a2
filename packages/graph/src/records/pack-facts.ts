import type { Facts, FileFacts, SymbolFact } from '@codemap/core'
import {
  asBytes,
  asNumbers,
  type FrameworkNotes,
  hashBytes,
  hashText,
  mixHashes,
  type SourceStrings,
  TermTableWriter,
  type TextFacts,
  type TextSymbol,
} from '@codemap/core/internal'
import { type LoweredFile, type LoweredLanguage, type Manifest, Registered } from '@codemap/core/lowered'
import { matchHandlers } from '../frameworks/entry-rules.js'
import { packCode, traitsOf } from './code.js'
import { notesIn, packDisplay } from './display.js'
import { type FactsHeader, FactsSection, type Layout, Outline, type PackedFacts, type PackedText } from './records.js'
import { encodeJson, type JoinedSections, joinSections, packNumbers, packSteps } from './sections.js'

/** Packs the facts of one file after another. */
export class FactsPacker {
  private readonly terms = new TermTableWriter()

  pack(file: FileFacts): { header: FactsHeader; sections: JoinedSections } {
    const header = headerOf(file)
    if (file.language === 'manifest') return { header, sections: joinSections([]) }
    const { symbols } = file
    const { table, lengths } = this.tableOf(symbols, file.terms as number[])
    const { keys = [], prose = [] } = (file.strings ?? {}) as Partial<SourceStrings>
    const docs = encodeJson(symbols.map(({ doc = '' }) => doc))
    const [code, display, wiring] = [packCode(file), packDisplay(file), packNumbers(file.wiring as number[])]
    header.code = hashBytes(code, wiring, notesIn(display))
    header.offers = symbols.reduce(
      (hash, symbol) =>
        hashText(symbol.qualifiedName, hash ^ (2 * traitsOf(symbol) + Number(Boolean(symbol.complexity)))),
      0,
    )
    return {
      header,
      sections: joinSections([
        outlineOf(file, lengths),
        table,
        code,
        display,
        docs,
        packSteps(file.statements as number[]),
        wiring,
        asBytes(Int32Array.from(keys)),
        packSteps(prose),
      ]),
    }
  }

  packText({ symbols, defines, uses, strings, terms, ...about }: TextFacts): {
    header: PackedText['header']
    sections: JoinedSections
  } {
    const { table, lengths } = this.tableOf(symbols, terms)
    const outline = Int32Array.from(
      [undefined, ...symbols].flatMap((symbol, node) => [symbol ? hashText(symbol.name) : -1, lengths[node]]),
    )
    const keys = defines.length + uses.length > 0 ? encodeJson({ defines, uses }) : new Uint8Array()
    const offers = [
      ...symbols.map(({ kind, qualifiedName, parent }) => `${kind} ${qualifiedName} ${parent}`),
      ...defines.map(({ space, key, node }) => `${space} ${key} ${node}`),
    ].reduce((hash, text) => hashText(text, hash), 0)
    return {
      header: JSON.parse(JSON.stringify({ ...about, symbolCount: symbols.length, offers })),
      sections: joinSections([asBytes(outline), table, encodeJson(symbols), keys, asBytes(Int32Array.from(strings))]),
    }
  }

  private tableOf(symbols: (SymbolFact | TextSymbol)[], used: number[]): ReturnType<TermTableWriter['finish']> {
    for (let index = 0; index < symbols.length; index++) this.terms.describe(index + 1, symbols[index])
    for (let index = 0; index < used.length; index += 3) this.terms.use(used[index], used[index + 1], used[index + 2])
    return this.terms.finish(symbols.length + 1)
  }
}

/** By prelude and then by traits, which all the facts of one process share. */
const PACKED_LANGUAGES = new WeakMap<object, Map<object, JoinedSections>>()

function packLanguage(language: LoweredLanguage): JoinedSections {
  const byTraits = PACKED_LANGUAGES.get(language.prelude) ?? new Map<object, JoinedSections>()
  const packed = byTraits.get(language.traits) ?? joinSections([encodeJson(language)])
  PACKED_LANGUAGES.set(language.prelude, byTraits.set(language.traits, packed))
  return packed
}

/** The languages of some facts, as `planUpdate` takes them. */
export function packLanguages(languages: Facts['languages']): Record<string, JoinedSections> {
  return Object.fromEntries(
    Object.entries(languages).map(([name, language]) => [name, packLanguage(language as LoweredLanguage)]),
  )
}

/** The hashes of the names of a file's symbols. */
export function visitNameHashes({ header, sections }: PackedFacts, visit: (hash: number) => void): void {
  if (header.symbolCount === 0) return
  const outline = asNumbers(sections.read(FactsSection.outline))
  for (let row = Outline.width; row < outline.length; row += Outline.width) visit(outline[row + Outline.nameHash])
}

function headerOf(file: FileFacts): FactsHeader {
  const { language, lineCount, symbols, generated, diagnostics, lowered } = file
  const header: FactsHeader = { language, lineCount, symbolCount: symbols.length }
  if (generated) header.generated = true
  const noted = Object.keys(file.frameworks ?? {}) as (keyof FrameworkNotes)[]
  if (noted.some((list) => !/^(constants|urls|requests|posts)$/.test(list))) header.frameworks = noted
  if (noted.includes('requests') || noted.includes('posts')) header.requests = true
  if (matchHandlers(file.path, symbols, () => file.references).size > 0) header.handlers = true
  if (diagnostics.length > 0) header.diagnostics = diagnostics.map(({ file: _, ...diagnostic }) => diagnostic)
  if (lowered && language === 'manifest') header.manifest = lowered as Manifest
  else if (lowered) header.layout = layoutOf(file, lowered as LoweredFile)
  // A copy, since a slice of the file's text would keep the whole text alive.
  return JSON.parse(JSON.stringify(header))
}

function layoutOf({ symbols }: FileFacts, lowered: LoweredFile): Layout {
  const { exported, namespace, excluded, submodules, declarations } = lowered
  const layout: Layout = { exported, namespace, excluded }
  if (lowered.settings) layout.settings = lowered.settings
  if (lowered.scopes[exported].bindings.some(({ name }) => name.startsWith(Registered.global))) layout.hasGlobals = true
  if (submodules.length > 0) layout.hasSubmodules = true
  for (const { role, symbol, name, gate = true } of declarations) {
    if (role === 'attachment') layout.hasAttachments = true
    if (symbol === undefined || symbols[symbol].kind !== 'macro') continue
    layout.gates ??= []
    layout.gates.push([name, gate])
  }
  return layout
}

function outlineOf({ symbols, references, lineCount }: FileFacts, termCounts: Int32Array): Uint8Array {
  const outline = new Int32Array((symbols.length + 1) * Outline.width)
  outline[Outline.nameHash] = -1
  outline[Outline.lineCount] = lineCount
  outline[Outline.termCount] = termCounts[0]
  for (const { kind, name, owner = -1 } of references) {
    const at = (owner + 1) * Outline.width + Outline.identity
    if (kind === 'inherit') outline[at] = hashText(name, outline[at])
  }
  for (let node = 1; node <= symbols.length; node++) {
    const symbol = symbols[node - 1]
    const row = node * Outline.width
    outline[row + Outline.nameHash] = hashText(symbol.name)
    outline[row + Outline.traits] = traitsOf(symbol)
    outline[row + Outline.parent] = (symbol.parent ?? -1) + 1
    outline[row + Outline.complexity] = symbol.complexity ?? 0
    outline[row + Outline.lineCount] = symbol.endLine - symbol.startLine + 1
    outline[row + Outline.docLength] = symbol.doc?.length ?? 0
    outline[row + Outline.signatureLength] = symbol.signature.length
    outline[row + Outline.termCount] = termCounts[node]
    let identity = mixHashes(outline[row + Outline.identity], outline[row + Outline.traits])
    for (const annotation of symbol.annotations ?? []) identity = hashText(annotation, identity)
    const around = outline[outline[row + Outline.parent] * Outline.width + Outline.identity]
    outline[row + Outline.identity] = hashText(symbol.qualifiedName, mixHashes(identity, around))
  }
  return asBytes(outline)
}
