import { type CoChangeEdge, CodemapError, type Commit, compareText, formatId } from '@codemap/core'
import { requirePositiveInteger } from '@codemap/core/internal'

/** Options of `mineCoChange`. */
export interface MineOptions {
  /** Commits with more files than this are sweeps, which say nothing about coupling. Default 30. */
  maxFiles?: number
  /** The fewest shared commits that make an edge. Default 1. */
  minSupport?: number
  /** The age, in commits, at which one counts half. Default 1,000. */
  halfLife?: number
}

/** Half a commit of doubt, so that one shared commit out of one counts for less than ten out of ten. */
const PRIOR = 0.5

/**
 * Finds the files that change together, with an edge in each direction. Files go by their latest names, and deleted
 * ones are left out. An edge's `weight` is its confidence, from 0 to 1, with small and recent commits counting most.
 */
export function mineCoChange(commits: Iterable<Commit>, options: MineOptions = {}): CoChangeEdge[] {
  const maxFiles = requirePositiveInteger('maxFiles', options.maxFiles ?? 30, 30)
  const minSupport = requirePositiveInteger('minSupport', options.minSupport ?? 1, 2)
  const halfLife = requirePositiveInteger('halfLife', options.halfLife ?? 1000, 1000)
  const files = new Map<
    string,
    { commits: number; mass: number; partners: Map<string, { support: number; mass: number }> }
  >()
  for (const [age, { size, paths }] of underLatestNames(newestFirst(commits)).entries()) {
    if (size > maxFiles) continue
    const mass = 0.5 ** (age / halfLife) / Math.sqrt(Math.max(1, size - 1))
    for (const path of paths) {
      const file = files.get(path) ?? { commits: 0, mass: 0, partners: new Map() }
      files.set(path, file)
      file.commits++
      file.mass += mass
      for (const other of paths) {
        const pair = file.partners.get(other)
        if (other !== path)
          file.partners.set(other, { support: (pair?.support ?? 0) + 1, mass: (pair?.mass ?? 0) + mass })
      }
    }
  }
  const edges = [...files].flatMap(([path, file]) =>
    [...file.partners]
      .filter(([, { support }]) => support >= minSupport)
      .map(
        ([other, { support, mass }]): CoChangeEdge => ({
          from: formatId(path),
          to: formatId(other),
          kind: 'cochanges',
          weight: mass / (file.mass + PRIOR),
          support,
          confidence: support / file.commits,
        }),
      ),
  )
  return edges.sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to))
}

/** Commits of the same second keep the order that they came in, whichever way the list ran. */
function newestFirst(commits: Iterable<Commit>): Commit[] {
  const list = [...commits]
  if (!list.every((commit) => Array.isArray(commit?.files) && Number.isFinite(commit.time))) {
    throw new CodemapError(
      'invalid-argument',
      'each commit must have a time and a list of files; pass the result of `await readCommits(...)`',
    )
  }
  if (list.length > 1 && list[0].time < list[list.length - 1].time) list.reverse()
  return list.sort((a, b) => b.time - a.time)
}

function underLatestNames(commits: Commit[]): { size: number; paths: string[] }[] {
  /** From a path as older commits spell it to the file's latest path, or to `null` once it is gone. */
  const latest = new Map<string, string | null>()
  return commits.map(({ files }) => {
    const names = files.map(({ path, status }) => {
      if (!latest.has(path)) latest.set(path, status === 'deleted' ? null : path)
      return latest.get(path) ?? null
    })
    for (const [index, { status, previousPath }] of files.entries()) {
      if (status === 'renamed' && previousPath !== undefined) latest.set(previousPath, names[index])
    }
    return { size: files.length, paths: [...new Set(names)].filter((name) => name !== null) }
  })
}
