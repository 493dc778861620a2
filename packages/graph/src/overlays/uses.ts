/** The uses of names in a graph's files, resolved or not, as overlays number them. */

import { type CodeGraph, CodemapError, type CodeNode, type ReferenceFact } from '@codemap/core'
import { appendTo, EDGE_KINDS, hashText } from '@codemap/core/internal'
import { coreOf } from '../layers/layered-graph.js'
import { FileCode } from '../records/code.js'
import { readNumbers } from '../records/pack-links.js'
import type { LazyLowered } from '../records/pack-lowered.js'
import { FactsSection } from '../records/records.js'
import { Code, Row, siteOf } from '../records/rows.js'
import type { FileView } from '../store/file-view.js'
import type { RecordFiles } from '../store/record-files.js'
import { RecordGraph } from '../store/record-graph.js'

export interface Use {
  kind: ReferenceFact['kind'] | 'import'
  name: string
  /** Its position among the file's references, or its imports. */
  site: number
  /** The place of the node that makes it. */
  owner: number
  /** Where its static edges start in the file's rows. */
  rows: number[]
}

const IMPORTS = EDGE_KINDS.indexOf('imports')
const LONGEST_RECEIVER = 4

/** A graph as it was resolved, without any overlay. */
export function staticGraphOf(graph: CodeGraph): RecordGraph {
  const core = coreOf(graph)
  if (core instanceof RecordGraph) return core.layers?.base ?? core
  throw new CodemapError(
    'invalid-argument',
    'this graph does not have the facts that an overlay needs; pass one from buildCodeGraph, updateCodeGraph or openRepo',
  )
}

export class FileUses {
  /** The file's own edges, as resolved. */
  readonly rows: Int32Array
  /** By owner and in order. Imports come after the references of the top level. */
  readonly byOwner = new Map<number, Use[]>()
  /** The names that its imports give. */
  readonly aliases: Set<string | undefined>
  private readonly code: FileCode
  private lowered?: { file: LazyLowered; references: ArrayLike<number> }

  constructor(
    readonly view: FileView,
    private readonly files: RecordFiles,
  ) {
    const { facts, links } = view.record
    this.code = new FileCode(facts.sections.read(FactsSection.code))
    this.rows = readNumbers(links, 'edges')
    this.aliases = new Set(this.code.imports.flatMap(({ names }) => names.map(({ alias }) => alias)))
    const references = this.code
      .readReferences()
      .map(({ kind, name, owner = -1 }, site): Use => ({ kind, name, site, owner: owner + 1, rows: [] }))
    const imports = this.code.imports.map(
      ({ specifier }, site): Use => ({ kind: 'import', name: specifier, site, owner: 0, rows: [] }),
    )
    for (let start = 0; start < this.rows.length; start += Row.width) {
      const code = this.rows[start + Row.code]
      if (code & (Code.synthesized | Code.atOrigin)) continue
      const uses = (code & Code.kind) === IMPORTS ? imports : references
      uses[siteOf(code)].rows.push(start)
    }
    for (const use of [...references, ...imports]) appendTo(this.byOwner, use.owner, use)
  }

  /** Moving code, or editing its comments, literals or local names, leaves this as it is. */
  shapeOf(place: number): number {
    const names = (this.byOwner.get(place) ?? []).map(({ kind, name }) => `${kind} ${name}`)
    return hashText([this.view.nodeAt(place).signature ?? '', ...names].join('\n'))
  }

  targetAt(row: number): CodeNode {
    return this.files.withId(this.rows[row + Row.toFile]).nodeAt(this.rows[row + Row.toNode])
  }

  /** The last few names before a member's own, such as `this.queue` for `this.queue.pop()`. */
  receiverOf({ kind, site }: Use): string | undefined {
    if (kind === 'import') return undefined
    if (!this.lowered) {
      const file = this.code.readLowered()
      this.lowered = { file, references: file.readReferences() }
    }
    const { expressions } = this.lowered.file
    const names: string[] = []
    for (let at = expressions.at(this.lowered.references[site]); names.length <= LONGEST_RECEIVER; ) {
      if (at.form === 'member' || at.form === 'name') names.unshift(at.name)
      else if (at.form === 'self') names.unshift('this')
      if (!('of' in at)) break
      at = expressions.at(at.of)
    }
    return names.slice(0, -1).join('.') || undefined
  }
}
