/**
 * Small pieces that codemap's packages share. They may change in any release.
 *
 * @module
 */
export { appendTo } from './append-to.js'
export { checkCall, HANDED_ON } from './arguments/check-call.js'
export {
  asBytes,
  asNumbers,
  ByteReader,
  ByteWriter,
  hashBytes,
  hashNumbers,
  hashText,
  lowerBound,
  mixHashes,
} from './bytes.js'
export { ChannelWriter } from './channel-writer.js'
export {
  ALL_COLUMNS,
  allColumnsOf,
  BY_STRUCTURE,
  COLUMNS,
  CONTROL,
  columnsOf,
  controlOf,
  copyNode,
  deriveColumns,
  derived,
  EDGE_KINDS,
  type EdgeColumns,
  ENTRY_KINDS,
  edgeKindCode,
  emptyNodeColumns,
  type GraphColumns,
  type Jump,
  NODE_KINDS,
  type NodeColumns,
  OWN_KINDS,
  originsOf,
  ownKindsOf,
  ROLES,
  stored,
  VISIBILITIES,
} from './columns.js'
export { sealFacts } from './facts.js'
export { type FileWords, filesHolding } from './file-words.js'
export { ASSETS_FOLDER, findAsset, isOnNode } from './find-asset.js'
export type {
  BeanNote,
  Cell,
  FrameworkNotes,
  HandlerNote,
  InjectionNote,
  ListenerNote,
  MountNote,
  PathNote,
  PostNote,
  RequestNote,
  RouteNote,
  UrlNote,
  UrlPart,
} from './framework-notes.js'
export { listsRoutes, MODEL_EVENTS } from './framework-notes.js'
export type { SubjectIndex } from './history.js'
export { isWithin, normalizePath } from './ids.js'
export { compareText } from './order.js'
export type { Orientation } from './orientation.js'
export { printable } from './printable.js'
export { remembered } from './remembered.js'
export { isWeight, requireChoice, requireEdge, requireFraction, requirePositiveInteger } from './require.js'
export type { Link } from './review.js'
export { formsOf, HTTP_METHODS, matchRoutes, NAMED_METHODS } from './routes.js'
export { kept, type Shelf } from './shelf.js'
export {
  countTerms,
  Field,
  TermTable,
  TermTableWriter,
  termOfName,
  termsOfText,
  termsOfToken,
} from './term-table.js'
export {
  barePath,
  Cue,
  checkHash,
  dottedName,
  type Owned,
  type SourceStrings,
  StringRow,
  type TextFacts,
  type TextSymbol,
} from './text-facts.js'
export { STOP_WORDS, spellingsOf, splitWords, tokensOf, wordsOf } from './words.js'
