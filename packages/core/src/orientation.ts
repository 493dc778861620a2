import type { CodeNode } from './graph.js'

/** The lie of an application, which opens a small map. Folders end in a slash. */
export interface Orientation {
  /** Largest first, each with its commonest extension and its largest folders. */
  parts: { folder: string; files: number; extension: string; inside: string[] }[]
  /** The files in which a program starts. */
  starts: string[]
  routes: number
  /** Where most handlers are. */
  routeFolders: string[]
  /** The most used types among those in folders of models. */
  models: CodeNode[]
}
