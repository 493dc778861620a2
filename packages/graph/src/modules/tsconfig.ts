import type { Manifest } from '@codemap/core/lowered'
import { folderOf, foldersAbove, joinPath } from '../folders.js'
import { cached } from './module-system.js'

/** A config's options once `extends` has been followed. Folders are relative to the root. */
interface Options {
  baseUrl?: string
  paths?: { patterns: Record<string, string[]>; folder: string }
}

/** Makes the function that gives the paths that a specifier may mean under the config nearest to a file. */
export function aliasFinder(
  manifests: ReadonlyMap<string, Manifest>,
  packageFolder: (name: string) => string | undefined,
): (file: string, specifier: string) => string[] {
  const configAt = (path: string): string | undefined =>
    [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find(
      (candidate) => manifests.get(candidate)?.kind === 'tsconfig',
    )

  const optionsOf = (path: string | undefined, seen: string[] = []): Options => {
    const config = path === undefined || seen.includes(path) ? undefined : manifests.get(path)
    if (path === undefined || config?.kind !== 'tsconfig') return {}
    const folder = folderOf(path)
    const follow = (target: string): Options => {
      const name = target.split('/', target.startsWith('@') ? 2 : 1).join('/')
      const owner = target.startsWith('.') ? undefined : packageFolder(name)
      return optionsOf(
        configAt(owner === undefined ? joinPath(folder, target) : joinPath(owner, target.slice(name.length))),
        [...seen, path],
      )
    }
    const options: Options = Object.assign({}, ...config.extends.map(follow))
    if (config.baseUrl !== undefined) options.baseUrl = joinPath(folder, config.baseUrl)
    if (config.paths) options.paths = { patterns: config.paths, folder }
    if (options.paths || options.baseUrl !== undefined || seen.length > 0) return options
    // A config may hold nothing but references to the real ones beside it.
    return (
      config.references
        .filter((target) => folderOf(joinPath(target)) === '' && target.endsWith('.json'))
        .map(follow)
        .find(({ paths }) => paths) ?? options
    )
  }

  const optionsIn = cached((folder: string): Options => {
    const candidates = foldersAbove(`${folder}/file`).flatMap((above) =>
      ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].map((name) => joinPath(above, name)),
    )
    return optionsOf(candidates.find((path) => manifests.has(path)))
  })

  return (file, specifier) => {
    const { baseUrl, paths } = optionsIn(folderOf(file))
    const aliased = paths
      ? matchPattern(paths.patterns, specifier).map((target) => joinPath(baseUrl ?? paths.folder, target))
      : []
    return baseUrl === undefined ? aliased : [...aliased, joinPath(baseUrl, specifier)]
  }
}

/** The targets of the pattern that matches `text` with the longest prefix, with what its `*` matched filled in. */
export function matchPattern(patterns: Record<string, string[]>, text: string): string[] {
  if (Object.hasOwn(patterns, text)) return patterns[text]
  let best: { prefix: string; targets: string[] } | undefined
  for (const [pattern, targets] of Object.entries(patterns)) {
    const [prefix, suffix] = pattern.split('*')
    if (
      suffix === undefined ||
      !text.startsWith(prefix) ||
      !text.endsWith(suffix) ||
      (best && best.prefix.length >= prefix.length)
    )
      continue
    const matched = text.slice(prefix.length, text.length - suffix.length)
    best = { prefix, targets: targets.map((target) => target.split('*').join(matched)) }
  }
  return best?.targets ?? []
}
