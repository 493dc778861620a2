/**
 * Small pieces that codemap's packages share. They may change in any release.
 *
 * @module
 */
export { appendTo } from './append-to.js'
export { asBytes, asNumbers, ByteReader, ByteWriter, hashText, lowerBound, mixHashes } from './bytes.js'
export { ChannelWriter } from './channel-writer.js'
export {
  BY_STRUCTURE,
  COLUMNS,
  columnsOf,
  deriveColumns,
  derived,
  EDGE_KINDS,
  type EdgeColumns,
  ENTRY_KINDS,
  emptyNodeColumns,
  type GraphColumns,
  type Jump,
  NODE_KINDS,
  type NodeColumns,
  ROLES,
  VISIBILITIES,
} from './columns.js'
export type {
  BeanNote,
  Cell,
  FrameworkNotes,
  HandlerNote,
  InjectionNote,
  MountNote,
  PathNote,
  RouteNote,
} from './framework-notes.js'
export type { SubjectIndex } from './history.js'
export { isWithin, normalizePath } from './ids.js'
export { compareText } from './order.js'
export { printable } from './printable.js'
export { requireChoice, requireFraction, requirePositiveInteger } from './require.js'
export { formsOf, HTTP_METHODS, matchRoutes, NAMED_METHODS } from './routes.js'
export { Field, TermTable, TermTableWriter, termOfName, termsOfText, termsOfToken } from './term-table.js'
export { STOP_WORDS, tokensOf, wordsOf } from './words.js'
