import { type Dirent, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeSource } from '@codemap/extract'
import type { Ignore } from 'ignore'
import { attempt } from './attempt.js'
import { isForeign } from './file-source.js'
import { excessOf, matcherOf } from './patterns.js'

/** The rules of one .gitignore, and the folder that it is in, with its trailing slash. */
interface Rules {
  prefix: string
  matcher: Ignore
}

/** What is in a folder, by paths from it. */
interface Walk {
  paths: string[]
  /** With the folder itself, as `''`. */
  folders: string[]
  /** The folders that are git repositories. They are not entered. */
  repositories: string[]
}

/**
 * Lists a folder as git would if it were a repository, by its .gitignore files. A folder that was asked for though it
 * `isIgnored` may ignore itself, so the .gitignore at its top does not count.
 */
export function walkFolder(root: string, { isIgnored = false } = {}): Walk {
  const walk: Walk = { paths: [], folders: [], repositories: [] }
  const folders: { prefix: string; rules: Rules[] }[] = [{ prefix: '', rules: [] }]
  for (const { prefix, rules: outer } of folders) {
    const entries = attempt<Dirent[]>(() => readdirSync(join(root, prefix), { withFileTypes: true })) ?? []
    const has = (name: string): boolean => prefix !== '' && entries.some((entry) => entry.name === name)
    walk.folders.push(prefix.slice(0, -1))
    if (has('.git')) walk.repositories.push(prefix.slice(0, -1))
    if (has('.git') || has('pyvenv.cfg')) continue
    const hasRules =
      !(isIgnored && prefix === '') && entries.some((entry) => entry.name === '.gitignore' && entry.isFile())
    const text = hasRules ? attempt(() => decodeSource(readFileSync(join(root, prefix, '.gitignore')))) : undefined
    const patterns = text?.split(/\r?\n/).filter((line) => !excessOf(line, '**'))
    const rules = patterns ? [{ prefix, matcher: matcherOf(patterns) }, ...outer] : outer
    for (const entry of entries) {
      const path = prefix + entry.name
      if (isForeign(entry.name) || isRuledOut(entry.isDirectory() ? `${path}/` : path, rules)) continue
      if (entry.isDirectory()) folders.push({ prefix: `${path}/`, rules })
      else if (entry.isFile()) walk.paths.push(path)
    }
  }
  return walk
}

/** The nearest .gitignore that says anything of a path decides. */
function isRuledOut(path: string, rules: Rules[]): boolean {
  for (const { prefix, matcher } of rules) {
    const { ignored, unignored } = matcher.test(path.slice(prefix.length))
    if (ignored || unignored) return ignored
  }
  return false
}
