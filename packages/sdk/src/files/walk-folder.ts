import { type Dirent, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeSource } from '@codemap/extract'
import type { Ignore } from 'ignore'
import { isForeign } from './file-source.js'
import { excessOf, matcherOf } from './patterns.js'

/** The rules of one .gitignore, and the folder that it is in, with its trailing slash. */
interface Rules {
  prefix: string
  matcher: Ignore
}

/** Lists a folder as git would if it were a repository: by its .gitignore files, and without nested repositories. */
export function walkFolder(root: string): { paths: string[]; folders: string[] } {
  const paths: string[] = []
  const folders: { prefix: string; rules: Rules[] }[] = [{ prefix: '', rules: [] }]
  for (const { prefix, rules: outer } of folders) {
    const entries = attempt<Dirent[]>(() => readdirSync(join(root, prefix), { withFileTypes: true })) ?? []
    const isNested = entries.some(({ name }) => name === 'pyvenv.cfg' || name === '.git')
    if (prefix !== '' && isNested) continue
    const hasRules = entries.some((entry) => entry.name === '.gitignore' && entry.isFile())
    const text = hasRules ? attempt(() => decodeSource(readFileSync(join(root, prefix, '.gitignore')))) : undefined
    const patterns = text?.split(/\r?\n/).filter((line) => !excessOf(line, '**'))
    const rules = patterns ? [{ prefix, matcher: matcherOf(patterns) }, ...outer] : outer
    for (const entry of entries) {
      const path = prefix + entry.name
      if (isForeign(entry.name) || isIgnored(entry.isDirectory() ? `${path}/` : path, rules)) continue
      if (entry.isDirectory()) folders.push({ prefix: `${path}/`, rules })
      else if (entry.isFile()) paths.push(path)
    }
  }
  return { paths, folders: folders.map(({ prefix }) => prefix.slice(0, -1)) }
}

/** The nearest .gitignore that says anything of a path decides. */
function isIgnored(path: string, rules: Rules[]): boolean {
  for (const { prefix, matcher } of rules) {
    const { ignored, unignored } = matcher.test(path.slice(prefix.length))
    if (ignored || unignored) return ignored
  }
  return false
}

/** A folder that cannot be read has no files to list, which is how git treats it. */
function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
