/** What passes between the server's thread and that of its tools. */
import type { ExploreToolOptions, Progress } from '@codemap/sdk'

/** Hosts cut longer results, or divert them to a file. */
export const MOST_CHARACTERS = 23_999

export interface Outcome {
  text: string
  isError?: true
}

export type Request = { id: number; tool: string; input: unknown } | { id: number; cancel: true }

export type Reply = { id: number; outcome: Outcome } | { id: number; progress: Progress } | { warning: string }

/** What the thread is started with. */
export interface ThreadOptions extends ExploreToolOptions {
  pluginFiles?: string[]
}
