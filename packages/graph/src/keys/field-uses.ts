/** The edges to fields that start in one file. */
import { type CodeEdge, type CodeNode, formatId, type Site } from '@codemap/core'
import { appendTo, asNumbers, Cue, hashText, StringRow } from '@codemap/core/internal'
import { FactsSection } from '../records/records.js'
import { Code, confidenceOf } from '../records/rows.js'
import { edgeOf } from '../store/edges.js'
import type { FileView } from '../store/file-view.js'
import type { RecordGraph } from '../store/record-graph.js'
import type { Fields, Models } from './field-models.js'
import { nearest } from './match.js'
import { prismaReads } from './prisma-rows.js'

const LISTS_FIELDS = /fields$|^(ordering|indexes|constraints|\w+_together)$/

export class FieldUses {
  private readonly code: RecordGraph
  private readonly described: CodeNode[]
  /** By the hash of their names. Their client is generated, and seldom in the repository. */
  private readonly prismaModels: Map<number, CodeNode>

  constructor(
    private readonly fields: Fields,
    private readonly models: Models,
  ) {
    this.code = fields.code
    this.described = fields.described(['prisma'])
    this.prismaModels = new Map(this.described.map((model) => [hashText(model.name), model]))
  }

  /** All but those of `readsOfRows`. */
  in(path: string): CodeEdge[] {
    const nodeWith = (id: string): CodeNode => this.fields.graph.node(id) as CodeNode
    const view = this.code.views.withPath(path)
    return [
      ...(this.models.ties.get(path) ?? []).map(([from, to]) => edgeToField(nodeWith(from), nodeWith(to))),
      ...(view ? this.inStrings(view) : []),
    ]
  }

  /** By path: where the rows of Prisma's queries are read. That depends on the bodies of other files. */
  readsOfRows(): Map<string, CodeEdge[]> {
    const fieldsIn = (model: CodeNode): Map<string, CodeNode> =>
      new Map(this.fields.declaredIn(model).map((field) => [field.name, field]))
    const schema = new Map(this.described.map((model) => [model.name, fieldsIn(model)]))
    const edges = new Map<string, CodeEdge[]>()
    for (const { from, field, ...place } of schema.size > 0 ? prismaReads(this.code.views, schema) : [])
      appendTo(edges, from.file, edgeToField(from, field, place))
    return edges
  }

  private inStrings(view: FileView): CodeEdge[] {
    const { path: file, role, facts } = view.record
    if (role === 'vendored' || role === 'generated') return []
    const hasModels = this.models.files.has(file)
    const edges: CodeEdge[] = []
    const rows = asNumbers(facts.sections.read(FactsSection.strings))
    const asked = new Map<number, CodeNode | undefined>()
    for (let row = 0; row < rows.length; row += StringRow.width) {
      const [isQuery, check] = [(rows[row + StringRow.cues] & Cue.field) !== 0, rows[row + StringRow.check]]
      if (!isQuery && (!hasModels || rows[row + StringRow.cues] !== 0)) continue
      if (isQuery && check !== 0 && !asked.has(check))
        asked.set(check, this.classNamed(check, file) ?? this.prismaModels.get(check))
      if (isQuery && check !== 0 && !asked.get(check)) continue
      const user = view.nodeAt(rows[row + StringRow.node])
      // A plain string counts in a list of the class, and not in the arguments of a field that stands for another.
      const isListed = user.kind === 'field' && !this.fields.of(this.modelOf(user.parent)).has(hashText(user.name))
      const model =
        isQuery && check !== 0 ? asked.get(check) : isQuery || isListed ? this.modelOf(user.parent) : undefined
      const field = this.fields.of(model ?? this.listingItsOwn(user)).get(rows[row + StringRow.hash])
      if (field && field !== user)
        edges.push(edgeToField(user, field, { line: rows[row + StringRow.line], column: rows[row + StringRow.column] }))
    }
    return edges
  }

  /** The model whose own fields a member lists, as `ordering` does in its `Meta`. */
  private listingItsOwn({ kind, name, parent = '' }: CodeNode): CodeNode | undefined {
    if (kind !== 'field' || !LISTS_FIELDS.test(name)) return undefined
    const id = parent.replace(/\.Meta$/, '')
    return this.models.declared.has(id) ? this.code.node(id) : undefined
  }

  private classNamed(hash: number, from: string): CodeNode | undefined {
    const classes = this.code.symbolsHashed(hash).filter(({ kind, role }) => kind === 'class' && role === 'source')
    const imported =
      classes.length > 0 ? new Set(this.code.edgesFrom(formatId(from), ['imports']).map(({ to }) => to)) : undefined
    const visible = classes.filter(({ file }) => file === from || imported?.has(formatId(file)))
    // Ruby and PHP may name a class with no import.
    const chosen = nearest(
      visible.length > 0 || !/\.(rb|php)$/.test(from) ? visible : classes,
      ({ file }) => file,
      from,
    )
    return chosen.length === 1 ? chosen[0] : undefined
  }

  private modelOf(id = ''): CodeNode | undefined {
    const model = this.models.byClass.get(id)
    return model === undefined ? undefined : this.code.node(model)
  }
}

function edgeToField(from: CodeNode, field: CodeNode, place?: Pick<Site, 'line' | 'column'>): CodeEdge {
  const { line = from.line ?? 1, column = 0 } = place ?? {}
  const site: Site = {
    file: from.file,
    line,
    column,
    name: place ? field.name : from.name,
    provenance: 'guessed',
    confidence: confidenceOf(Code.guessed),
  }
  return { ...edgeOf(from.id, field.id, 'references', [site]), via: 'field' }
}
