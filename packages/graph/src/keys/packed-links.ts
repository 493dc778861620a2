/** Links in a form that can be stored, by the file that they start in. A file's are unpacked when first asked for. */
import { type CodeEdge, type OpenCall, parseId } from '@codemap/core'
import { appendTo, compareText, edgeKindCode } from '@codemap/core/internal'
import { type End, type Links, ListedLinks, type Numbering, type VisitEdge } from '../layers/links.js'
import { decodeJson, encodeJson } from '../records/sections.js'

export interface FileLinks {
  /** Its edges and its calls. As bytes they stay off the heap, and are read back without a copy. */
  json: Uint8Array
  /** The files that its edges end in, and the names that it calls. */
  targets: string[]
  called: string[]
  /** For each edge: the place of its start, a position in `targets`, the place of its end, its kind and its weight. */
  rows: number[]
}

const WIDTH = 5

/** `placeOf` gives a node's place in its file. Without it, the links cannot be made into columns. */
export function packLinks(
  edges: readonly CodeEdge[],
  calls: readonly OpenCall[],
  placeOf?: (id: string) => number,
): Map<string, FileLinks> {
  const [edgesByFile, callsByFile] = [new Map<string, CodeEdge[]>(), new Map<string, OpenCall[]>()]
  for (const edge of edges) appendTo(edgesByFile, parseId(edge.from).file, edge)
  for (const call of calls) appendTo(callsByFile, call.file, call)
  return new Map(
    Array.from(new Set([...edgesByFile.keys(), ...callsByFile.keys()]), (path) => {
      const [own, open] = [edgesByFile.get(path) ?? [], callsByFile.get(path) ?? []]
      const targets = new Map<string, number>()
      const rows: number[] = []
      for (const edge of own) {
        const { file } = parseId(edge.to)
        if (!targets.has(file)) targets.set(file, targets.size)
        if (placeOf)
          rows.push(placeOf(edge.from), targets.get(file) as number, placeOf(edge.to), edgeKindCode(edge), edge.weight)
      }
      const called = [...new Set(open.map(({ name }) => name))]
      return [path, { json: encodeJson([own, open]), targets: [...targets.keys()], called, rows }]
    }),
  )
}

/** By path. Of two for one path, the later counts. */
export function inOrder(files: Iterable<[string, FileLinks]>): Map<string, FileLinks> {
  return new Map([...files].sort(([a], [b]) => compareText(a, b)))
}

export class PackedLinks implements Links {
  private readonly unpacked = new Map<string, Links>()
  private origins?: Map<string, string[]>

  constructor(private readonly files: ReadonlyMap<string, FileLinks>) {}

  get edges(): readonly CodeEdge[] {
    return [...this.files.keys()].flatMap((path) => this.in(path).edges)
  }

  get isEmpty(): boolean {
    for (const { targets } of this.files.values()) if (targets.length > 0) return false
    return true
  }

  at(id: string, end: End): readonly CodeEdge[] {
    if (typeof id !== 'string') return []
    const { file } = parseId(id)
    if (end === 'leaving') return this.in(file).at(id, end)
    if (!this.origins) {
      this.origins = new Map()
      for (const [path, { targets }] of this.files) for (const target of targets) appendTo(this.origins, target, path)
    }
    return (this.origins.get(file) ?? []).flatMap((path) => this.in(path).at(id, end))
  }

  calls(filter: { name?: string; from?: string }): readonly OpenCall[] {
    const { name, from } = filter
    if (from !== undefined) return typeof from === 'string' ? this.in(parseId(from).file).calls(filter) : []
    return [...this.files].flatMap(([path, { called }]) =>
      (name === undefined ? called.length > 0 : called.includes(name)) ? this.in(path).calls(filter) : [],
    )
  }

  each({ startOf }: Numbering, visit: VisitEdge): void {
    for (const [path, { targets, rows }] of this.files) {
      const [first, starts] = [startOf(path), targets.map(startOf)]
      for (let row = 0; row < rows.length; row += WIDTH)
        visit(first + rows[row], starts[rows[row + 1]] + rows[row + 2], rows[row + 3], rows[row + 4])
    }
  }

  private in(path: string): Links {
    const json = this.files.get(path)?.json
    if (json === undefined) return NO_LINKS
    if (!this.unpacked.has(path))
      this.unpacked.set(path, new ListedLinks(...decodeJson<[CodeEdge[], OpenCall[]]>(json)))
    return this.unpacked.get(path) as Links
  }
}

const NO_LINKS = new ListedLinks([])
