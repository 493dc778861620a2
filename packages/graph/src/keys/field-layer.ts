/**
 * Ties a model's field to the places that name it without a member access: the forms, serializers and filters of that
 * model, the arguments of its queries, its column, and its like in a schema or in another language. All are guesses.
 *
 * @module
 */
import type { CodeGraph, CodeNode } from '@codemap/core'
import type { Layer } from '../layers/layer.js'
import type { Links } from '../layers/links.js'
import { FIELDS } from './field-models.js'
import { fieldLinksByFile } from './kept-fields.js'
import { PackedLinks } from './packed-links.js'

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
    this.joined ??= new PackedLinks(fieldLinksByFile(this.graph))
    return this.joined
  }
}
