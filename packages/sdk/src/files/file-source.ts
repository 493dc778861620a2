import type { Diagnostic } from '@codemap/core'
import { decodeSource, type SourceFile } from '@codemap/extract'

/** Where a repository's files come from: its working tree, or one of its commits. */
export interface FileSource {
  /** Every file, source or not, sorted. Links are left out, so nothing outside the root is ever read. */
  paths: string[]
  /** For a commit: its id, and each file's blob id. */
  commit?: string
  blobs?: Map<string, string>
  /** The git repositories that the files are in, outer ones first. By default, only the one that holds the root. */
  repositories?: Repository[]
  /** What could not be listed, and why. */
  diagnostics?: Diagnostic[]
  /** Something that changes whenever the file does, if there is such a thing. */
  stampOf(path: string): string | undefined
  /** The contents of some of `paths`. A file that has gone since it was listed is left out, and one of over `largest` bytes is skipped. */
  read(paths: string[], largest?: number): AsyncIterable<FileContent>
}

/** A git repository at or under the root. */
export interface Repository {
  /** From the root, with its trailing slash. It is empty for the repository that holds the root. */
  prefix: string
  /** The commit that its files are from, unless they are those of its working tree. */
  commit?: string
}

/** Why a file is not in the graph. */
export type Skipped = Pick<Diagnostic, 'code' | 'message'>

/** A file's bytes, which have a buffer to themselves, or why they were not read. */
export type FileContent = { path: string; bytes: Uint8Array } | { path: string; skipped: Skipped }

/** The texts of some files, without those that have none. */
export async function textsOf(source: FileSource, paths: string[], largest?: number): Promise<SourceFile[]> {
  const files: SourceFile[] = []
  for await (const content of source.read(paths, largest)) {
    const text = textOf(content)
    if (text !== undefined) files.push({ path: content.path, text })
  }
  return files
}

export function textOf(content: FileContent): string | undefined {
  return 'bytes' in content ? decodeSource(content.bytes)?.replace(/\r\n?/g, '\n') : undefined
}

/** Above the largest files that people maintain by hand, which reach 3 MB. */
export const LARGEST_FILE = 4 * 1024 * 1024

export function tooLarge(path: string, size: number): FileContent {
  const message = `${(size / 2 ** 20).toFixed(1)} MB is over the limit of ${LARGEST_FILE / 2 ** 20} MB, so it was skipped`
  return { path, skipped: { code: 'too-large', message } }
}

export function unreadable(path: string, problem: string): FileContent {
  return { path, skipped: { code: 'unreadable', message: `${problem}, so it was skipped` } }
}

/** For a path in which U+FFFD stands for the bytes that could not be decoded. */
export function misnamed(file: string): Diagnostic {
  return { file, code: 'unreadable', message: 'its name is not UTF-8, so it was skipped; rename it' }
}

/** Installed dependencies and tools' own folders, which are skipped even when nothing ignores them. */
export function isForeign(path: string): boolean {
  return /(^|\/)(node_modules|bower_components|site-packages|__pycache__|\.venv|\.git|\.hg|\.svn|\.codemap)(\/|$)/.test(
    path,
  )
}
