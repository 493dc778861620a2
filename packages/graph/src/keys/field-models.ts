/** What declarations alone say of fields: which model each class is for, and which fields stand for one another. */
import { type CodeGraph, type CodeNode, formatId } from '@codemap/core'
import {
  appendTo,
  BY_STRUCTURE,
  columnsOf,
  EDGE_KINDS,
  hashText,
  mixHashes,
  NODE_KINDS,
  originsOf,
  remembered,
  splitWords,
} from '@codemap/core/internal'
import { coreOf } from '../layers/layered-graph.js'
import { childrenOf } from '../queries/listing.js'
import type { RecordGraph } from '../store/record-graph.js'

export const FIELDS = ['field', 'property', 'column']
const TYPES = ['class', 'struct', 'interface', 'type']
/** The members by which a class says which model it is for. */
const MODEL_MEMBERS = ['model', 'queryset']
const SCHEMAS = ['sql', 'prisma', 'protobuf', 'graphql', 'openapi']
/** Two types of one name are one thing if they share this many fields. */
const LEAST_SHARED = 3
/** More types of one name than this are a habit, such as `Props`, and no model. */
const MOST_NAMESAKES = 6
const [INHERITS, REFERENCES] = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('references')]
const IS_TYPE = NODE_KINDS.map((kind) => TYPES.includes(kind))
const IS_FIELD = NODE_KINDS.map((kind) => FIELDS.includes(kind))

/** It has ids and no lines, so it stands for as long as `printOfModels` does. */
export interface Models {
  /** By the id of a class: that of the model that it is for. */
  byClass: Map<string, string>
  /** The models that a class names. */
  declared: Set<string>
  /** The files that have any of those classes and models. */
  files: Set<string>
  /** By path: each of its fields that stands for another, and that one. */
  ties: Map<string, [from: string, to: string][]>
}

/** The fields of a graph's types. */
export class Fields {
  readonly code: RecordGraph
  private allTypes?: CodeNode[]

  constructor(readonly graph: CodeGraph) {
    this.code = coreOf(graph) as RecordGraph
  }

  readonly declaredIn = remembered((type: CodeNode) =>
    childrenOf(this.graph, type).filter(({ kind }) => FIELDS.includes(kind)),
  )

  /** By the hash of their names, the inherited ones too. */
  readonly of = remembered((type: CodeNode | undefined) => {
    const fields = new Map<number, CodeNode>()
    const seen = new Set<CodeNode>()
    const add = (each: CodeNode): void => {
      seen.add(each)
      for (const base of this.basesOf(each)) if (!seen.has(base)) add(base)
      for (const field of this.declaredIn(each)) fields.set(hashText(field.name), field)
    }
    if (type) add(type)
    return fields
  })

  private readonly basesOf = remembered((type: CodeNode) =>
    this.code.edgesFrom(type.id, ['inherits']).flatMap(({ to }) => this.code.node(to) ?? []),
  )

  /** Those of the code. */
  get types(): CodeNode[] {
    const columns = columnsOf(this.code)
    this.allTypes ??= [...columns.nodes.kind.keys()]
      .filter((node) => IS_TYPE[columns.nodes.kind[node]])
      .map((node) => columns.nodeAt(node))
    return this.allTypes
  }

  /** The types that the schemas of some formats describe. */
  described(formats: readonly string[]): CodeNode[] {
    return schemasIn(this.graph, formats)
      .flatMap(({ file }) => this.graph.symbolsIn(file))
      .filter(({ kind }) => !FIELDS.includes(kind))
  }
}

export function findModels(fields: Fields): Models {
  const { graph } = fields
  const { models, declared } = modelsByClass(fields)
  const ties: Models['ties'] = new Map()
  const tie: Tie = (from, to) => {
    if (from && to && from !== to) appendTo(ties, from.file, [from.id, to.id])
  }
  for (const [id, model] of models)
    for (const own of fields.declaredIn(graph.node(id) as CodeNode)) tie(own, fields.of(model).get(hashText(own.name)))
  tieNamesakes(fields, tie)
  return {
    byClass: new Map(Array.from(models, ([id, model]) => [id, model.id])),
    declared,
    files: new Set([...models.keys(), ...declared].flatMap((id) => graph.node(id)?.file ?? [])),
    ties,
  }
}

/** Stands for all that `findModels` and `Fields` read: the types, their fields and bases, and the schemas. */
export function printOfModels({ graph, code }: Fields): string {
  const columns = columnsOf(code)
  const { nodes, edges } = columns
  const { prints, shelf } = code.views
  const naming = new Set(MODEL_MEMBERS.flatMap((name) => columns.positionsNamed(name)))
  let print = 0
  for (let node = 0; node < nodes.kind.length; node++) {
    if (!IS_TYPE[nodes.kind[node]] && !IS_FIELD[nodes.kind[node]]) continue
    print = mixHashes(print, prints.nodes[node])
    if (!naming.has(node)) continue
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++)
      if (edges.kind[edge] % BY_STRUCTURE === REFERENCES) print = mixHashes(print, ~prints.nodes[edges.to[edge]])
  }
  for (const [base, heirs] of originsOf(columns, INHERITS))
    for (const heir of heirs) print = mixHashes(mixHashes(print, prints.nodes[base]), prints.nodes[heir])
  const schemas = schemasIn(graph, SCHEMAS).map(({ file, role }) => `${file} ${role} ${shelf?.stampOf(file)}`)
  const inSource = code.records.texts.filter(({ path }) => code.views.has(path))
  return [
    print,
    hasFamilies(code),
    ...schemas,
    ...inSource.map(({ path, text }) => `${path} ${text.header.offers}`),
  ].join('\0')
}

type Tie = (from: CodeNode | undefined, to: CodeNode | undefined) => void

function modelsByClass(fields: Fields): { models: Map<string, CodeNode>; declared: Set<string> } {
  const { code } = fields
  const models = new Map<string, CodeNode>()
  for (const member of MODEL_MEMBERS.flatMap((name) => code.symbolsNamed(name))) {
    const owner = member.kind === 'field' ? code.node(member.parent ?? '') : undefined
    const named = owner ? code.edgesFrom(member.id, ['references']).flatMap(({ to }) => code.node(to) ?? []) : []
    const types = named.filter(({ kind }) => kind === 'class')
    if (!owner || types.length !== 1 || owner.role === 'test') continue
    for (const id of owner.name === 'Meta' ? [owner.id, owner.parent as string] : [owner.id])
      if (!models.has(id)) models.set(id, types[0])
  }
  const declared = new Set(Array.from(models.values(), ({ id }) => id))
  // A class that is named after one of those models, as `BedPanel` is, is for it too.
  const byName = new Map([...models.values()].map((model) => [model.name, model]))
  for (const type of byName.size > 0 ? fields.types : []) {
    const model = byName.get(type.name.replace(/[A-Z][a-z]+$/, ''))
    const isModel = byName.has(type.name)
    if (
      model &&
      !isModel &&
      !models.has(type.id) &&
      type.role === 'source' &&
      !fields.of(type).has(hashText('objects'))
    )
      models.set(type.id, model)
  }
  return { models, declared }
}

/** The table `garden_beds`, the message `GardenBed` and the interface `GardenBed` of a client are the class `GardenBed`. */
function tieNamesakes(fields: Fields, tie: Tie): void {
  if (schemasIn(fields.graph, SCHEMAS).length === 0 && !hasFamilies(fields.code)) return
  const groups = new Map<string, CodeNode[]>()
  for (const type of [...fields.types, ...fields.described(SCHEMAS)])
    if (type.role !== 'test' && type.role !== 'vendored')
      appendTo(groups, plain(type.name).replace(/ies$/, 'y').replace(/s$/, ''), type)
  for (const group of groups.values()) {
    const written = group.filter(({ format, role }) => format === undefined && role === 'source')
    if (new Set(group.map(familyOf)).size < 2 || written.length > MOST_NAMESAKES) continue
    for (const type of written) {
      const own = new Map(
        [...fields.of(type).values()]
          .filter(({ parent }) => parent === type.id)
          .map((field) => [plain(field.name), field]),
      )
      for (const other of group.filter((each) => familyOf(each) !== familyOf(type))) {
        const shared = fields.declaredIn(other).filter(({ name }) => own.has(plain(name)))
        // A migration that adds a column has only that one.
        if (shared.length < LEAST_SHARED && !(other.format === 'sql' && own.size >= LEAST_SHARED)) continue
        for (const field of shared) {
          tie(field, own.get(plain(field.name)))
          if (other.format) tie(own.get(plain(field.name)), field)
        }
      }
    }
  }
}

function schemasIn(graph: CodeGraph, formats: readonly string[]): CodeNode[] {
  const { texts } = (coreOf(graph) as RecordGraph).records
  return texts
    .flatMap(({ path, text }) => (formats.includes(text.header.format) ? (graph.node(formatId(path)) ?? []) : []))
    .filter(({ format }) => format !== undefined)
}

function hasFamilies({ sources }: RecordGraph): boolean {
  const endings = new Set(sources.map(({ path }) => path.slice(path.lastIndexOf('.') + 1)))
  return new Set(Array.from(endings, (file) => familyOf({ file }))).size > 1
}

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
