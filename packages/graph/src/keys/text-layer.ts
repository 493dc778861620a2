/** The files that are not source, the symbols that plugins read, and the edges that keys make, as a layer over the code. */

import { type CodeGraph, type CodeNode, formatId, parseId } from '@codemap/core'
import { asNumbers, hashText, kept, TermTable, type TextSymbol } from '@codemap/core/internal'
import { copiedLibraries, isCopied } from '../copied-libraries.js'
import { roleOf } from '../file-role.js'
import { baseNameOf } from '../folders.js'
import type { Layer } from '../layers/layer.js'
import { LayeredGraph } from '../layers/layered-graph.js'
import type { Links } from '../layers/links.js'
import { type PackedText, TextSection } from '../records/records.js'
import { decodeJson } from '../records/sections.js'
import { HashIndex } from '../store/hash-index.js'
import type { RecordGraph } from '../store/record-graph.js'
import { FieldLayer } from './field-layer.js'
import { linksByFile } from './kept-links.js'
import { PackedLinks } from './packed-links.js'

/** The whole graph of some records. */
export function withTexts(code: RecordGraph): CodeGraph {
  const graph = new LayeredGraph(code, new TextLayer(code))
  return new LayeredGraph(graph, new FieldLayer(graph))
}

/** What the plugins said of a file, if the graph was made from files. */
export function textHeaderOf(graph: CodeGraph, path: string): PackedText['header'] | undefined {
  if (!(graph instanceof LayeredGraph)) return undefined
  return graph.layer instanceof TextLayer ? graph.layer.texts.get(path)?.header : textHeaderOf(graph.base, path)
}

export function isTemplate(graph: CodeGraph, path: string): boolean {
  return textHeaderOf(graph, path)?.template === true
}

export class TextLayer implements Layer {
  readonly isRanked = false
  readonly kinds = ['dispatches', 'invokes', 'references']
  readonly paths: string[]
  readonly texts: Map<string, PackedText>
  /** The folders that hold copies of libraries. */
  readonly copies: string[]
  private readonly fileNodes = new Map<string, CodeNode>()
  private readonly symbols = new Map<string, CodeNode[]>()
  private readonly byId = new Map<string, CodeNode>()
  private readonly places = new Map<string, number>()
  private byName?: HashIndex
  private joined?: Links

  constructor(readonly code: RecordGraph) {
    this.texts = new Map(code.records.texts.map(({ path, text }) => [path, text]))
    this.paths = [...this.texts.keys()]
    this.copies = copiedLibraries(code.records.files, code.records.texts)
  }

  get nodeCount(): number {
    let count = 0
    for (const [path, { header }] of this.texts) count += header.symbolCount + Number(!this.code.views.has(path))
    return count
  }

  fileNode(path: string): CodeNode | undefined {
    const header = this.texts.get(path)?.header
    if (!header || this.code.views.has(path)) return undefined
    let node = this.fileNodes.get(path)
    if (!node) {
      const { format, lineCount: endLine } = header
      // Documents are in `docs`, which for code would mean examples.
      const byPath = isCopied(path, this.copies)
        ? 'vendored'
        : roleOf(path.replace(/(?<=^|\/)(dev-)?docs?\//g, '').replace(/\.snap$/, ''))
      const role = byPath === 'source' || header.role === 'translation' ? (header.role ?? byPath) : byPath
      node = {
        id: formatId(path),
        kind: 'file',
        name: baseNameOf(path),
        file: path,
        startLine: 1,
        endLine,
        role,
        format,
      }
      this.fileNodes.set(path, node)
    }
    return node
  }

  nodesIn(path: string): readonly CodeNode[] {
    const own = this.fileNode(path)
    return own ? [own, ...this.symbolsIn(path)] : this.symbolsIn(path)
  }

  /** The node at a place of a text record: 0 for its file, and from 1 its symbols. */
  nodeAt(path: string, place: number): CodeNode {
    return place > 0
      ? this.symbolsIn(path)[place - 1]
      : (this.fileNode(path) ?? (this.code.node(formatId(path)) as CodeNode))
  }

  node(id: string): CodeNode | undefined {
    const { file, qualifiedName } = parseId(id)
    if (qualifiedName === undefined) return formatId(file) === id ? this.fileNode(file) : undefined
    this.symbolsIn(file)
    return this.byId.get(id)
  }

  symbolsNamed(name: string): CodeNode[] {
    this.byName ??= new HashIndex(this.paths.length, (rank, add) => {
      const { header, sections } = this.code.records.texts[rank].text
      const outline = header.symbolCount > 0 ? asNumbers(sections.read(TextSection.outline)) : []
      for (let place = 1; place <= header.symbolCount; place++) add(outline[2 * place], place)
    })
    return this.byName
      .find(hashText(name))
      .map(([rank, place]) => this.nodeAt(this.paths[rank], place))
      .filter((node) => node.name === name)
  }

  links(): Links {
    this.joined ??= new PackedLinks(linksByFile(this))
    return this.joined
  }

  /** A node's place among all those of its file, where those of the code come first. */
  placeOf(id: string): number {
    const [, place] = this.code.views.find(id) ?? []
    if (place !== undefined) return place
    const { file } = parseId(id)
    const before = this.code.views.withPath(file)?.record.facts.header.symbolCount ?? 0
    this.symbolsIn(file)
    return this.places.has(id) ? before + (this.places.get(id) as number) : 0
  }

  termsIn(path: string): TermTable | undefined {
    const sections = this.texts.get(path)?.sections
    return sections && new TermTable(sections.read(TextSection.terms))
  }

  termCountsIn(path: string): number[] | undefined {
    const sections = this.texts.get(path)?.sections
    return sections && [...asNumbers(sections.read(TextSection.outline))].filter((_, index) => index % 2 === 1)
  }

  keptByNodes<Table>(name: string, make: () => Table): Table {
    const { views } = this.code
    return kept(views.shelf, name, make, (shelf) => {
      const files = this.paths.map((path) => `${path} ${shelf.stampOf(path)} ${views.withPath(path)?.record.role}`)
      return shelf.digest([...files, ...this.copies].join('\0'))
    })
  }

  get shelved(): Layer['shelved'] {
    const { shelf } = this.code.views
    return shelf && { shelf, prefix: 'all_' }
  }

  over(base: CodeGraph): Layer {
    return new TextLayer(base as RecordGraph)
  }

  private symbolsIn(file: string): CodeNode[] {
    const text = this.texts.get(file)
    if (!text?.header.symbolCount) return []
    const known = this.symbols.get(file)
    if (known) return known
    const { id: fileId, role } = this.nodeAt(file, 0)
    const { format } = text.header
    const nodes: CodeNode[] = []
    for (const symbol of decodeJson<TextSymbol[]>(text.sections.read(TextSection.symbols))) {
      const { name, kind, startLine, endLine, line, signature = name, doc } = symbol
      // In a source file, the code may have taken the name.
      let id = `${fileId}#${symbol.qualifiedName}`
      while (this.code.node(id) || this.byId.has(id)) id += '~2'
      const parent = symbol.parent === undefined ? fileId : nodes[symbol.parent].id
      const node: CodeNode = { id, kind, name, file, startLine, endLine, role, format, parent, line, signature }
      if (doc) node.doc = doc
      this.byId.set(id, node)
      this.places.set(id, nodes.push(node))
    }
    this.symbols.set(file, nodes)
    return nodes
  }
}
