import type { Channels, CodeGraph, Commit } from '@codemap/core'

/** What a report needs of a repository. The result of `openRepo` or `openFiles` is one. */
export interface ReportedRepo {
  readonly graph: CodeGraph
  commits(): Promise<readonly Commit[]>
  read(paths: readonly string[]): Promise<unknown>
  cascade(seed: string, options: { channels: Channels; limit: number }): Promise<{ files: { file: string }[] }>
}
