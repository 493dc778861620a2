/** Where a repository's files come from: its working tree, or one of its commits. */
export interface FileSource {
  /** Every file, source or not, sorted. Links are left out, so nothing outside the root is ever read. */
  paths: string[]
  /** The contents of some of `paths`, in the order asked. */
  read(paths: string[]): AsyncIterable<FileContent>
}

/** A file's bytes, or why they were not read. */
export type FileContent =
  { path: string; bytes: Uint8Array } | { path: string; code: 'too-large' | 'unreadable'; message: string }

/** Above the largest files that people maintain by hand, which reach 3 MB. */
export const LARGEST_FILE = 4 * 1024 * 1024

export function tooLarge(path: string, size: number): FileContent {
  return {
    path,
    code: 'too-large',
    message: `${(size / 2 ** 20).toFixed(1)} MB is over the limit of ${LARGEST_FILE / 2 ** 20} MB, so it was skipped`,
  }
}

/** Installed dependencies and tools' own folders, which are skipped even when nothing ignores them. */
export function isForeign(path: string): boolean {
  return /(^|\/)(node_modules|bower_components|site-packages|__pycache__|\.venv|\.git|\.hg|\.svn|\.codemap)(\/|$)/.test(
    path,
  )
}
