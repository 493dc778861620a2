import { type CodeGraph, type CodeNode, formatId, type Site } from '@codemap/core'
import { appendTo, EDGE_KINDS, filesHolding } from '@codemap/core/internal'
import type { Ref } from '@codemap/core/lowered'
import { coreOf } from '../layers/layered-graph.js'
import type { CodeReference } from '../records/code.js'
import { wordsByFile } from '../records/file-words.js'
import { readNumbers } from '../records/pack-links.js'
import type { FileRecord } from '../records/records.js'
import { Code, Row, siteOf } from '../records/rows.js'
import { Program } from '../resolve/program.js'
import { type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import type { FileView } from '../store/file-view.js'
import type { RecordGraph } from '../store/record-graph.js'
import { attach } from '../update/reattach.js'
import { CodeText } from './code-tokens.js'

/** Where a reference leads: a file's id and a place in it. */
export interface Link {
  file: number
  place: number
  guessed: boolean
}

/** One reference of a file. */
export interface Use extends Pick<Site, 'file' | 'line' | 'column' | 'name'> {
  unit: Unit
  ref: Ref
  isCall: boolean
  /** The symbol or file that makes it. */
  owner: CodeNode
  targets: CodeNode[]
  guessed: boolean
}

const USE_KINDS = (['invokes', 'references', 'inherits'] as const).map((kind) => EDGE_KINDS.indexOf(kind))

/** One of the two graphs of a comparison, with the resolver's view of it and the texts of its edited files. */
export class Side {
  /** The source code alone, without overlays, which describe one version only. */
  readonly graph: RecordGraph
  /** The files that may have a name, anywhere in their text. */
  readonly filesWith: (name: string) => string[]
  private readonly texts = new Map<string, CodeText>()
  private readonly families = new Map<string, Map<string | undefined, CodeNode[]>>()
  private readonly readers = new Map<string, (index: number) => Use>()
  private readonly declarations = new Map<string, Map<number | undefined, Entity[]>>()
  private resolver?: Program

  constructor(
    /** With the files that are not source, and the edges that keys make. */
    readonly whole: CodeGraph,
    texts: [path: string, text: string | undefined][],
  ) {
    this.filesWith = (name) => filesHolding(wordsByFile(whole), name)
    const core = coreOf(whole) as RecordGraph
    this.graph = core.layers?.base ?? core
    for (const [path, text] of texts) if (text !== undefined) this.texts.set(path, new CodeText(path, text))
  }

  get program(): Program {
    if (!this.resolver) {
      const { files, languages } = this.graph.records
      this.resolver = new Program(files, languages)
      attach(this.resolver, files)
    }
    return this.resolver
  }

  /** Runs a question that evaluates expressions of `unit`. */
  ask<Result>(unit: Unit, question: (program: Program) => Result): Result {
    return this.program.memo.run(unit, () => question(this.program)).result
  }

  view(path: string): FileView | undefined {
    return this.graph.views.withPath(path)
  }

  fileAt(path: string): CodeNode | undefined {
    return this.node(formatId(path))
  }

  node(id = ''): CodeNode | undefined {
    return this.graph.node(id) ?? this.whole.node(id)
  }

  /** A file, and its symbols that span a line. */
  nodesAround(path: string, line: number): CodeNode[] {
    const symbols = this.whole.symbolsIn(path).filter(({ startLine, endLine }) => startLine <= line && line <= endLine)
    return [this.fileAt(path) ?? [], symbols].flat()
  }

  /** The lines of an edited file. */
  linesOf(path: string): readonly string[] {
    return this.texts.get(path)?.lines ?? []
  }

  tokensIn(node: CodeNode, others?: readonly CodeNode[]): string[] {
    return this.texts.get(node.file)?.tokensIn(node, others) ?? []
  }

  /** The symbols directly inside a node, but those local to a function, and the keys of translations. */
  childrenOf({ id, file }: CodeNode): CodeNode[] {
    let family = this.families.get(file)
    if (!family) {
      family = new Map()
      const isTranslation = this.fileAt(file)?.role === 'translation'
      for (const node of isTranslation ? [] : this.whole.symbolsIn(file).map((each) => this.node(each.id) ?? each))
        if (node.visibility !== 'local') appendTo(family, node.parent, node)
      this.families.set(file, family)
    }
    return family.get(id) ?? []
  }

  nodeFor(entity: Entity): CodeNode | undefined {
    const { unit, declaration } = entity
    return symbolOf(entity) && this.view(unit.path)?.nodeAt((declaration.symbol as number) + 1)
  }

  /** A symbol's declarations: one, or one for each overload signature. */
  entitiesFor({ id, file }: CodeNode): Entity[] {
    let bySymbol = this.declarations.get(file)
    if (!bySymbol) {
      bySymbol = new Map()
      for (const entity of this.program.unitAt(file)?.entities ?? [])
        appendTo(bySymbol, entity.declaration.symbol, entity)
      this.declarations.set(file, bySymbol)
    }
    return bySymbol.get((this.view(file)?.placeOf(id) ?? 0) - 1) ?? []
  }

  /** By the index of each reference that has an edge, where it leads. */
  linksIn({ links }: FileRecord): Map<number, Link[]> {
    const found = new Map<number, Link[]>()
    for (const rows of [readNumbers(links, 'edges'), readNumbers(links, 'foreign')]) {
      for (let start = 0; start < rows.length; start += Row.width) {
        const code = rows[start + Row.code]
        if (code & (Code.mark | Code.atOrigin) || !USE_KINDS.includes(code & Code.kind)) continue
        const guessed = (code & Code.guessed) !== 0
        appendTo(found, siteOf(code), { file: rows[start + Row.toFile], place: rows[start + Row.toNode], guessed })
      }
    }
    return found
  }

  usesIn(path: string): Use[] {
    return (
      this.program
        .unitAt(path)
        ?.code.readReferences()
        .map((_, index) => this.useAt(path, index)) ?? []
    )
  }

  useAt(path: string, index: number): Use {
    const reader = this.readers.get(path) ?? this.readerFor(path)
    this.readers.set(path, reader)
    return reader(index)
  }

  private readerFor(file: string): (index: number) => Use {
    const [view, unit] = [this.view(file) as FileView, this.program.unitAt(file) as Unit]
    const references: CodeReference[] = unit.code.readReferences()
    const refs = unit.lowered.readReferences()
    const links = this.linksIn(view.record)
    const { views } = this.graph
    return (index) => {
      const { kind, owner = -1 } = references[index]
      const own = links.get(index) ?? []
      return {
        ...view.useAt('references', index),
        file,
        unit,
        ref: refs[index],
        isCall: kind === 'call' || kind === 'construct',
        owner: view.nodeAt(owner + 1),
        guessed: own.some(({ guessed }) => guessed),
        get targets() {
          return own.map((link) => views.withId(link.file).nodeAt(link.place))
        },
      }
    }
  }
}
