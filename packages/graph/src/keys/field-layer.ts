/**
 * Ties a model's field to the places that name it without a member access: the forms, serializers and filters of that
 * model, the arguments of its queries, its column, and its like in a schema or in another language. All are guesses.
 *
 * @module
 */
import { type CodeEdge, type CodeGraph, type CodeNode, formatId, type Site } from '@codemap/core'
import {
  appendTo,
  asNumbers,
  Cue,
  columnsOf,
  hashText,
  kept,
  NODE_KINDS,
  StringRow,
  splitWords,
} from '@codemap/core/internal'
import type { Layer } from '../layers/layer.js'
import { coreOf } from '../layers/layered-graph.js'
import type { Links } from '../layers/links.js'
import { childrenOf } from '../queries/listing.js'
import { FactsSection } from '../records/records.js'
import { Code, confidenceOf } from '../records/rows.js'
import { edgeOf, joinEdges } from '../store/edges.js'
import type { RecordGraph } from '../store/record-graph.js'
import { nearest } from './match.js'
import { PackedLinks, packLinks } from './packed-links.js'
import { prismaReads } from './prisma-rows.js'

const FIELDS = ['field', 'property', 'column']
const TYPES = ['class', 'struct', 'interface', 'type']
/** The members by which a class says which model it is for. */
const MODEL_MEMBERS = ['model', 'queryset']
const LISTS_FIELDS = /fields$|^(ordering|indexes|constraints|\w+_together)$/
const SCHEMAS = ['sql', 'prisma', 'protobuf', 'graphql', 'openapi']
/** Two types of one name are one thing if they share this many fields. */
const LEAST_SHARED = 3
/** More types of one name than this are a habit, such as `Props`, and no model. */
const MOST_NAMESAKES = 6

/** It adds edges and no nodes. */
export class FieldLayer implements Layer {
  readonly paths = []
  readonly nodeCount = 0
  readonly kinds = ['references']
  readonly isRanked = false
  readonly isData = true
  private joined?: Links

  constructor(private readonly graph: CodeGraph) {}

  fileNode = (): undefined => undefined
  node = (): undefined => undefined
  nodesIn = (): CodeNode[] => []
  symbolsNamed = (): CodeNode[] => []
  over = (base: CodeGraph): Layer => new FieldLayer(base)

  mayEndAt(id: string): boolean {
    return FIELDS.includes(this.graph.node(id)?.kind ?? '')
  }

  links(): Links {
    const { shelf } = (coreOf(this.graph) as RecordGraph).views
    this.joined ??= new PackedLinks(
      kept(shelf, 'fields', () => packLinks(joinEdges(new FieldJoin(this.graph).edges), [])),
    )
    return this.joined
  }
}

class FieldJoin {
  readonly edges: CodeEdge[] = []
  private readonly code: RecordGraph
  private allTypes?: CodeNode[]
  private readonly fields = new Map<CodeNode, Map<number, CodeNode>>()
  /** By the id of a class: the model that it is for. */
  private readonly models = new Map<string, CodeNode>()
  /** The ids of those models. */
  private readonly declared = new Set<string>()
  /** By the hash of their names. Their client is generated, and seldom in the repository. */
  private readonly prismaModels: Map<number, CodeNode>

  constructor(private readonly graph: CodeGraph) {
    this.code = coreOf(graph) as RecordGraph
    const schemas = this.code.records.texts.filter(({ text }) => text.header.format === 'prisma')
    const described = schemas.flatMap(({ path }) => graph.symbolsIn(path)).filter(({ kind }) => !FIELDS.includes(kind))
    this.prismaModels = new Map(described.map((model) => [hashText(model.name), model]))
    this.findModels()
    for (const [id, model] of this.models) {
      for (const own of this.membersOf(graph.node(id) as CodeNode))
        this.tie(own, this.fieldsOf(model).get(hashText(own.name)))
    }
    const served = new Set([...this.models.keys(), ...this.declared].map((id) => graph.node(id)?.file))
    for (const [rank, { path, role }] of this.code.sources.entries())
      if (role !== 'vendored' && role !== 'generated') this.joinStrings(rank, served.has(path))
    this.joinPrismaReads(described)
    this.joinNamesakes()
  }

  private findModels(): void {
    const { code, models } = this
    for (const member of MODEL_MEMBERS.flatMap((name) => code.symbolsNamed(name))) {
      const owner = member.kind === 'field' ? code.node(member.parent ?? '') : undefined
      const named = owner ? code.edgesFrom(member.id, ['references']).flatMap(({ to }) => code.node(to) ?? []) : []
      const types = named.filter(({ kind }) => kind === 'class')
      if (!owner || types.length !== 1 || owner.role === 'test') continue
      for (const id of owner.name === 'Meta' ? [owner.id, owner.parent as string] : [owner.id])
        if (!models.has(id)) models.set(id, types[0])
    }
    for (const model of new Set(models.values())) this.declared.add(model.id)
    // A class that is named after one of those models, as `BedPanel` is, is for it too.
    const byName = new Map([...models.values()].map((model) => [model.name, model]))
    for (const type of byName.size > 0 ? this.types() : []) {
      const model = byName.get(type.name.replace(/[A-Z][a-z]+$/, ''))
      const isModel = byName.has(type.name)
      if (
        model &&
        !isModel &&
        !models.has(type.id) &&
        type.role === 'source' &&
        !this.fieldsOf(type).has(hashText('objects'))
      )
        models.set(type.id, model)
    }
  }

  private joinStrings(rank: number, hasModels: boolean): void {
    const view = this.code.views.at(rank)
    const { path: file, facts } = view.record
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
      const isListed =
        user.kind === 'field' && !this.fieldsOf(this.models.get(user.parent ?? '')).has(hashText(user.name))
      const model =
        isQuery && check !== 0 ? asked.get(check) : isQuery || isListed ? this.models.get(user.parent ?? '') : undefined
      const field = this.fieldsOf(model ?? this.listingItsOwn(user)).get(rows[row + StringRow.hash])
      this.tie(user, field, { line: rows[row + StringRow.line], column: rows[row + StringRow.column] })
    }
  }

  private joinPrismaReads(models: CodeNode[]): void {
    const fieldsIn = (model: CodeNode): Map<string, CodeNode> =>
      new Map(this.membersOf(model).map((field) => [field.name, field]))
    const schema = new Map(models.map((model) => [model.name, fieldsIn(model)]))
    for (const { from, field, ...place } of schema.size > 0 ? prismaReads(this.code.views, schema) : [])
      this.tie(from, field, place)
  }

  /** The model whose own fields a member lists, as `ordering` does in its `Meta`. */
  private listingItsOwn({ kind, name, parent = '' }: CodeNode): CodeNode | undefined {
    if (kind !== 'field' || !LISTS_FIELDS.test(name)) return undefined
    const id = parent.replace(/\.Meta$/, '')
    return this.declared.has(id) ? this.code.node(id) : undefined
  }

  /** The table `garden_beds`, the message `GardenBed` and the interface `GardenBed` of a client are the class `GardenBed`. */
  private joinNamesakes(): void {
    const { graph } = this
    const families = new Set(this.code.sources.map(({ path }) => familyOf({ file: path })))
    const schemas = graph.files({ all: true }).filter(({ format = '' }) => SCHEMAS.includes(format))
    if (schemas.length === 0 && families.size < 2) return
    const described = schemas.flatMap(({ file }) => graph.symbolsIn(file)).filter(({ kind }) => !FIELDS.includes(kind))
    const groups = new Map<string, CodeNode[]>()
    for (const type of [...this.types(), ...described])
      if (type.role !== 'test' && type.role !== 'vendored')
        appendTo(groups, plain(type.name).replace(/ies$/, 'y').replace(/s$/, ''), type)
    for (const group of groups.values()) {
      const written = group.filter(({ format, role }) => format === undefined && role === 'source')
      if (new Set(group.map(familyOf)).size < 2 || written.length > MOST_NAMESAKES) continue
      for (const type of written) {
        const own = new Map(
          [...this.fieldsOf(type).values()]
            .filter(({ parent }) => parent === type.id)
            .map((field) => [plain(field.name), field]),
        )
        for (const other of group.filter((each) => familyOf(each) !== familyOf(type))) {
          const shared = this.membersOf(other).filter(({ name }) => own.has(plain(name)))
          // A migration that adds a column has only that one.
          if (shared.length < LEAST_SHARED && !(other.format === 'sql' && own.size >= LEAST_SHARED)) continue
          for (const field of shared) {
            this.tie(field, own.get(plain(field.name)))
            if (other.format) this.tie(own.get(plain(field.name)) as CodeNode, field)
          }
        }
      }
    }
  }

  private tie(from: CodeNode, field: CodeNode | undefined, place?: Pick<Site, 'line' | 'column'>): void {
    if (!field || field === from) return
    const { line = from.line ?? 1, column = 0 } = place ?? {}
    const site: Site = {
      file: from.file,
      line,
      column,
      name: place ? field.name : from.name,
      provenance: 'guessed',
      confidence: confidenceOf(Code.guessed),
    }
    this.edges.push({ ...edgeOf(from.id, field.id, 'references', [site]), via: 'field' })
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

  /** By the hash of their names, the inherited ones too. */
  private fieldsOf(type: CodeNode | undefined): Map<number, CodeNode> {
    if (!type) return NO_FIELDS
    let fields = this.fields.get(type)
    if (!fields) {
      fields = new Map()
      this.fields.set(type, fields)
      const bases = this.code.edgesFrom(type.id, ['inherits']).flatMap(({ to }) => this.code.node(to) ?? [])
      for (const base of bases) for (const [hash, field] of this.fieldsOf(base)) fields.set(hash, field)
      for (const field of this.membersOf(type)) fields.set(hashText(field.name), field)
    }
    return fields
  }

  private membersOf(type: CodeNode): CodeNode[] {
    return childrenOf(this.graph, type).filter(({ kind }) => FIELDS.includes(kind))
  }

  private types(): CodeNode[] {
    const columns = columnsOf(this.code)
    const isType = NODE_KINDS.map((kind) => TYPES.includes(kind))
    this.allTypes ??= [...columns.nodes.kind.keys()]
      .filter((node) => isType[columns.nodes.kind[node]])
      .map((node) => columns.nodeAt(node))
    return this.allTypes
  }
}

const NO_FIELDS = new Map<number, CodeNode>()

function plain(name: string): string {
  return splitWords(name).join('').toLowerCase()
}

/** Within one language a type is imported, and a namesake is another thing. */
function familyOf({ file, format }: Pick<CodeNode, 'file' | 'format'>): string {
  return (
    format ??
    file
      .replace(/.*\./, '')
      .replace(/^([cm]?[jt]sx?|vue|svelte)$/, 'js')
      .replace(/^(h|hpp|cc|cpp|cxx)$/, 'c')
      .replace(/^(kt|scala)$/, 'java')
      .replace(/^pyi$/, 'py')
  )
}
