/**
 * Keeps the edges to fields, and mends them after an edit. While the types, their fields and the schemas stay as they
 * were, a file's edges depend only on its own text and imports. A change of those joins every file again.
 *
 * @module
 */
import type { CodeGraph } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { joinEdges } from '../store/edges.js'
import { Fields, findModels, type Models, printOfModels } from './field-models.js'
import { FieldUses } from './field-uses.js'
import { type FileLinks, inOrder, packLinks } from './packed-links.js'
import { linksOnShelf, shelveLinks } from './shelved-links.js'

/** What the edges were joined from, which is read only to mend them. */
interface Sources {
  whole: string
  models: Models
  /** By path. A file that has none is joined each time. */
  stamps: Map<string, string>
}

/** By the path of the file that they start in. */
export function fieldLinksByFile(graph: CodeGraph): Map<string, FileLinks> {
  const fields = new Fields(graph)
  const { views, sources } = fields.code
  const { shelf } = views
  const joined = linksOnShelf(shelf, 'fields')
  if (joined && joined.whole === shelf?.whole) return inOrder(joined.files)
  const print = shelf?.digest(printOfModels(fields)) ?? ''
  const earlier = shelf?.get<Sources>('field_sources', print)
  const models = earlier?.models ?? findModels(fields)
  const uses = new FieldUses(fields, models)
  const reads = uses.readsOfRows()

  const stamps = new Map<string, string>()
  if (shelf) {
    // The print of the models has the stamps of the schemas.
    for (const path of models.ties.keys()) stamps.set(path, '')
    for (const [rank, { path }] of sources.entries())
      stamps.set(path, `${shelf.stampOf(path)} ${views.prints.files[rank]}`)
    for (const path of reads.keys()) stamps.delete(path)
  }
  const stands = (path: string): boolean =>
    earlier?.whole === joined?.whole && stamps.has(path) && stamps.get(path) === earlier?.stamps.get(path)
  const files = new Map<string, FileLinks>()
  for (const path of [...new Set([...sources.map(({ path }) => path), ...models.ties.keys()])].sort(compareText)) {
    const links = stands(path)
      ? joined?.files.get(path)
      : packLinks(joinEdges([...uses.in(path), ...(reads.get(path) ?? [])]), []).get(path)
    if (links) files.set(path, links)
  }
  if (shelf) shelveLinks(shelf, 'fields', joined, files)
  shelf?.put('field_sources', print, { whole: shelf.whole, models, stamps } satisfies Sources)
  return files
}
