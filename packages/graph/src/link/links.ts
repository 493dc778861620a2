import {
  type CodeEdge,
  type CodeEdgeKind,
  type CodeNode,
  type FileFacts,
  formatId,
  type OpenCall,
  type Site,
} from '@codemap/core'
import { roleOf } from '../file-role.js'
import { baseNameOf } from '../folders.js'
import type { Entity, Unit } from '../resolve/program.js'

/** One use of a node by another. Nodes are given by their index. */
export interface Link {
  from: number
  to: number
  kind: CodeEdgeKind
  site?: Site
  /** Fields of the edge that are given, rather than derived from its sites. */
  stated?: Partial<CodeEdge>
}

/** The nodes of a graph, and the links between them as they are found. */
export class Links {
  readonly nodes: CodeNode[] = []
  readonly links: Link[] = []
  readonly openCalls: OpenCall[] = []
  private readonly fileNodes = new Map<string, number>()

  constructor(files: FileFacts[], testOnly: ReadonlySet<string>) {
    for (const file of files) if (file.language !== 'manifest') this.addFile(file, testOnly.has(file.path))
  }

  /** The node of a file, or of one of its symbols. */
  nodeIn(unit: Unit, symbol?: number): number {
    return (this.fileNodes.get(unit.path) as number) + (symbol === undefined ? 0 : symbol + 1)
  }

  /** The node of a declaration, if it is a symbol of the repository. */
  nodeOf({ unit, declaration }: Entity): number | undefined {
    return unit.isPrelude || declaration.symbol === undefined ? undefined : this.nodeIn(unit, declaration.symbol)
  }

  add(from: number, to: number, kind: CodeEdgeKind, site?: Site): void {
    this.links.push({ from, to, kind, site })
  }

  private addFile({ path: file, language, lineCount, generated, symbols }: FileFacts, testOnly: boolean): void {
    const role = testOnly ? 'test' : roleOf(file, generated)
    const base = this.nodes.length
    const fileId = formatId(file)
    this.fileNodes.set(file, base)
    this.nodes.push({
      id: fileId,
      kind: 'file',
      name: baseNameOf(file),
      file,
      startLine: 1,
      endLine: lineCount,
      role,
      language,
    })
    const ids = symbols.map(({ qualifiedName }) => formatId(file, qualifiedName))
    for (const [index, symbol] of symbols.entries()) {
      const { kind, name, startLine, endLine, line, parent, signature, visibility } = symbol
      const node: CodeNode = {
        id: ids[index],
        kind,
        name,
        file,
        startLine,
        endLine,
        role: symbol.test ? 'test' : role,
        parent: parent === undefined ? fileId : ids[parent],
        line,
        signature,
        visibility,
      }
      if (symbol.declarations) node.declarations = symbol.declarations.map((span) => ({ file, ...span }))
      if (symbol.heading) node.heading = symbol.heading
      if (symbol.doc) node.doc = symbol.doc
      if (symbol.complexity) node.complexity = symbol.complexity
      this.nodes.push(node)
      this.add(base + (parent ?? -1) + 1, base + index + 1, 'contains')
    }
  }
}

/** The figure for a guess is a rough weight, not a measured probability. */
const CONFIDENCE = { resolved: 1, synthesized: 1, guessed: 0.7 }

export function siteAt(
  file: string,
  { line, column, name }: { line: number; column: number; name: string },
  provenance: keyof typeof CONFIDENCE = 'resolved',
): Site {
  return { file, line, column, name, provenance, confidence: CONFIDENCE[provenance] }
}
