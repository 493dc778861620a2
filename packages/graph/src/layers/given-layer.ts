/** A user's own nodes and edges, completed so that they are like any others. */
import {
  type CodeEdge,
  type CodeGraph,
  CodemapError,
  type CodeNode,
  formatId,
  type GraphParts,
  parseId,
  type Site,
} from '@codemap/core'
import { appendTo, compareText, requireEdge } from '@codemap/core/internal'
import { baseNameOf } from '../folders.js'
import { edgeOf, joinEdges } from '../store/edges.js'
import { compareNodes } from '../store/memory-graph.js'
import type { Layer } from './layer.js'
import { type Links, ListedLinks } from './links.js'

export type GivenNode = NonNullable<GraphParts['nodes']> extends Iterable<infer Node> ? Node : never

/** Checks the parts, and reads them once, since they may be generators. */
export function readParts(parts: GraphParts): { nodes: GivenNode[]; edges: CodeEdge[] } {
  const isParts = typeof parts === 'object' && parts !== null && !Array.isArray(parts)
  const [nodes, edges] = isParts ? [parts.nodes ?? [], parts.edges ?? []] : []
  if (![nodes, edges].every((list) => typeof list === 'object' && Symbol.iterator in list) || !nodes || !edges)
    refuse('the parts of a graph must be lists; pass { nodes: [{ id }], edges: [{ from, to, weight, kind }] }')
  const ids = new Set<string>()
  return {
    nodes: Array.from(nodes, (node) => {
      if (typeof node?.id !== 'string' || node.id === '') refuse('a node needs an id; pass { id: "src/till.ts#Till" }')
      if (ids.has(node.id)) refuse(`the node ${node.id} is given twice; give each id once`)
      for (const field of ['kind', 'name', 'file', 'parent', 'signature', 'doc', 'role'] as const)
        if (typeof (node[field] ?? '') !== 'string') refuse(`the ${field} of the node ${node.id} must be a string`)
      for (const field of ['line', 'startLine', 'endLine'] as const)
        if (!Number.isInteger(node[field] ?? 1) || (node[field] ?? 1) < 1)
          refuse(`the ${field} of the node ${node.id} must be a line, counted from 1`)
      ids.add(node.id)
      return { ...node }
    }),
    edges: joinEdges(
      Array.from(edges, (edge): CodeEdge => {
        const { from, to, kind, weight } = requireEdge(edge)
        if (typeof kind !== 'string' || [from, to, kind].includes(''))
          refuse(`the edge ${from} → ${to} needs two ids and a kind; give it any word as its kind, such as "uses"`)
        if (!Array.isArray(edge.sites ?? [])) refuse(`the sites of the edge ${from} → ${to} must be a list`)
        const sites = (edge.sites ?? []).map((site): Site => ({ ...UNSTATED, ...site }))
        const stated = Object.entries(edge).filter(([field, value]) => STATED.includes(field) && value !== undefined)
        return { ...edgeOf(from, to, kind, sites), ...Object.fromEntries(stated), weight }
      }),
    ),
  }
}

const UNSTATED: Site = { file: '', line: 1, column: 0, name: '', provenance: 'resolved', confidence: 1 }
const STATED = ['provenance', 'confidence', 'via', 'line', 'observed']

export class GivenLayer implements Layer {
  readonly isRanked = true
  readonly paths: string[]
  readonly kinds: string[]
  private readonly byId: Map<string, CodeNode>
  private readonly byFile = new Map<string, CodeNode[]>()
  private readonly byName = new Map<string, CodeNode[]>()
  private readonly allLinks: Links

  constructor(
    private readonly parts: ReturnType<typeof readParts>,
    base: CodeGraph,
  ) {
    this.byId = completeNodes(parts, base)
    const depthOf = ({ parent }: CodeNode): number => {
      const outer = this.byId.get(parent ?? '')
      return outer ? depthOf(outer) + 1 : 0
    }
    const sorted = [...this.byId.values()].sort(
      (a, b) => compareNodes(a, b) || depthOf(a) - depthOf(b) || compareText(a.id, b.id),
    )
    for (const node of sorted) {
      appendTo(this.byFile, node.file, node)
      if (node.kind !== 'file') appendTo(this.byName, node.name, node)
    }
    this.paths = [...this.byFile.keys()]
    const edges = parts.edges.filter(({ kind }) => kind !== 'contains')
    this.kinds = [...new Set(edges.map(({ kind }) => kind))]
    this.allLinks = new ListedLinks(edges)
  }

  get nodeCount(): number {
    return this.byId.size
  }

  fileNode(path: string): CodeNode | undefined {
    const [first] = this.nodesIn(path)
    return first?.parent === undefined ? first : undefined
  }

  nodesIn(path: string): readonly CodeNode[] {
    return this.byFile.get(path) ?? []
  }

  node(id: string): CodeNode | undefined {
    return this.byId.get(id)
  }

  symbolsNamed(name: string): CodeNode[] {
    return this.byName.get(name) ?? []
  }

  links(): Links {
    return this.allLinks
  }

  over(base: CodeGraph): Layer {
    return new GivenLayer(this.parts, base)
  }
}

/** Holds the nodes whose ids name no file, such as `fire`. */
const NO_FILE = '(no file)'

/** The nodes that `base` lacks, with every field, and the files that hold them. */
function completeNodes({ nodes, edges }: ReturnType<typeof readParts>, base: CodeGraph): Map<string, CodeNode> {
  const given = new Map(nodes.map((node) => [node.id, node]))
  for (const { from, to } of edges) for (const id of [from, to]) if (!given.has(id)) given.set(id, { id })
  for (const { from, to, kind } of edges) {
    const parent = kind === 'contains' ? ((base.node(to) ?? given.get(to))?.parent ?? from) : undefined
    if (parent === undefined) continue
    if (parent !== from)
      refuse(`${to} is inside ${parent} already, so ${from} cannot contain it; give the edge another kind`)
    given.set(to, { ...given.get(to), id: to, parent })
  }
  const holders = new Set(
    [...given.values()].flatMap(({ id, file }) => (id.includes('#') ? parseId(id).file : (file ?? []))),
  )
  const fileOf = ({ id, file, parent, kind }: GivenNode, depth = 0): string => {
    if (file !== undefined) return file
    const isPath = kind === undefined ? /\/|\.[a-z\d]{1,4}$/.test(id) : kind === 'file'
    if (id.includes('#') || isPath || holders.has(id)) return parseId(id).file
    const outer = base.node(parent ?? '') ?? given.get(parent ?? '')
    return outer && depth < given.size ? fileOf(outer, depth + 1) : NO_FILE
  }
  for (const node of given.values()) {
    const id = formatId(fileOf(node))
    if (!given.has(id) && !base.node(node.id)) given.set(id, { id, kind: 'file' })
  }

  const complete = new Map<string, CodeNode>()
  const lastLines = new Map<string, number>()
  for (const node of given.values()) {
    if (base.node(node.id)) continue
    const { id, line, startLine = line ?? 1, endLine = Math.max(startLine, line ?? 1) } = node
    const file = fileOf(node)
    const { qualifiedName = id } = parseId(id)
    const stated = Object.fromEntries(Object.entries(node).filter(([, value]) => value !== undefined))
    const fileId = formatId(file)
    const { role = 'source', format } = base.node(fileId) ?? given.get(fileId) ?? {}
    const common = { id, file, startLine, endLine, role, ...(format && { format }) }
    lastLines.set(file, Math.max(lastLines.get(file) ?? 1, endLine))
    if (id === fileId) {
      if (node.parent !== undefined)
        refuse(`${id} is a file, so ${node.parent} cannot contain it; give the edge another kind`)
      complete.set(id, { ...common, name: baseNameOf(file), ...stated, kind: 'file' })
      continue
    }
    if (node.kind === 'file') refuse(`the node ${id} is a file, so its id must be ${fileId}`)
    const bare = qualifiedName.replace(/\(.*/, '')
    const outer = formatId(file, bare.slice(0, Math.max(0, bare.lastIndexOf('.'))))
    const parent = node.parent ?? (id.includes('#') && (given.has(outer) || base.node(outer)) ? outer : fileId)
    const name = bare.slice(bare.lastIndexOf('.') + 1)
    complete.set(id, { ...common, kind: 'symbol', name, line: startLine, ...stated, parent })
  }
  for (const node of complete.values()) {
    if (node.kind === 'file') node.endLine = Math.max(node.endLine, lastLines.get(node.file) ?? 1)
    const chain = new Set([node])
    for (const { parent } of chain) {
      const outer = parent === undefined ? undefined : (complete.get(parent) ?? base.node(parent))
      if (parent !== undefined && (outer?.file !== node.file || chain.has(outer)))
        refuse(`the parent of the node ${node.id} must be another node of ${node.file}, got ${parent}`)
      if (outer) chain.add(outer)
    }
  }
  return complete
}

function refuse(message: string): never {
  throw new CodemapError('invalid-argument', message)
}
