import { appendTo } from '@codemap/core/internal'
import type { Manifest } from '@codemap/core/lowered'
import { baseNameOf, folderOf, foldersAbove, joinPath } from '../folders.js'
import { globPattern } from './globs.js'
import { cached } from './module-system.js'

/** A config's options once `extends` has been followed. Paths are relative to the root. */
export interface CompilerOptions {
  baseUrl?: string
  /** Its targets are relative to `baseUrl`, or else to `folder`, unless they start with `/`, which is the root. */
  paths?: { patterns: Record<string, string[]>; folder: string }
  rootDirs?: string[]
  files?: string[]
  include?: string[]
  exclude?: string[]
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: that is how a config spells it
const CONFIG_FOLDER = '${configDir}'
const MAIN_NAMES = ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json']

/** Makes the function that gives a file's options: those of the config that takes it in, or else of the nearest. */
export function optionsFinder(
  manifests: ReadonlyMap<string, Manifest>,
  inPackage: (specifier: string) => string[],
): (file: string) => CompilerOptions {
  const configs = new Map([...manifests].flatMap(([path, each]) => (each.kind === 'tsconfig' ? [[path, each]] : [])))
  const variants = new Map<string, string[]>()
  for (const path of configs.keys())
    if (/^tsconfig\..*\.json$/.test(baseNameOf(path))) appendTo(variants, folderOf(path), path)
  const named = (target: string, by: string): string[] =>
    [...(target.startsWith('.') ? [] : inPackage(target)), joinPath(folderOf(by), target)]
      .flatMap((path) => [path, `${path}.json`, joinPath(path, 'tsconfig.json')])
      .filter((path) => configs.has(path))
      .slice(0, 1)

  /** `chain` starts with the config that was asked for, and ends with the one to read. */
  const inherit = (chain: string[]): CompilerOptions => {
    const path = chain[chain.length - 1]
    const config = configs.get(path)
    if (!config) return {}
    const bases = config.extends.flatMap((target) => named(target, path)).filter((base) => !chain.includes(base))
    const options: CompilerOptions = Object.assign({}, ...bases.map((base) => inherit([...chain, base])))
    const anchored = (target: string): string => target.replace(CONFIG_FOLDER, () => `/${folderOf(chain[0])}`)
    const place = (target: string): string => placed(anchored(target), folderOf(path))
    if (config.baseUrl !== undefined) options.baseUrl = place(config.baseUrl)
    for (const key of ['rootDirs', 'files', 'include', 'exclude'] as const)
      if (config[key]) options[key] = config[key].map(place)
    if (config.paths) {
      const patterns = Object.entries(config.paths).map(([pattern, targets]) => [pattern, targets.map(anchored)])
      options.paths = { patterns: Object.fromEntries(patterns), folder: folderOf(path) }
    }
    return options
  }
  const optionsOf = cached((path: string) => inherit([path]))

  const takerOf = cached((path: string): ((file: string) => boolean) => {
    const { files, include = files ? [] : [folderOf(path)], exclude = [] } = optionsOf(path)
    // A pattern may name a folder.
    const [taken, left] = [include, exclude].map((globs) =>
      globs.flatMap((glob) => [glob, joinPath(glob, '**')]).map(globPattern),
    )
    return (file) =>
      files?.includes(file) || (taken.some((each) => each.test(file)) && !left.some((each) => each.test(file)))
  })

  /** The configs to try for the files in a folder, best first. A project that is referred to comes before the referrer. */
  const candidatesIn = cached((folder: string): { nearest?: string; all: string[] } => {
    const seen = new Set<string>()
    const withReferences = (path: string): string[] => {
      if (seen.has(path)) return []
      seen.add(path)
      const referred = (configs.get(path)?.references ?? []).flatMap((target) => named(`./${target}`, path))
      return [...referred.flatMap(withReferences), path]
    }
    const mains = foldersAbove(`${folder}/file`).flatMap(
      (above) => MAIN_NAMES.map((name) => joinPath(above, name)).find((path) => configs.has(path)) ?? [],
    )
    const [nearest] = mains
    const all = nearest === undefined ? [] : [nearest, ...(variants.get(folderOf(nearest)) ?? []), ...mains]
    return { nearest, all: all.flatMap(withReferences) }
  })

  return cached((file: string): CompilerOptions => {
    const { nearest, all } = candidatesIn(folderOf(file))
    if (nearest === undefined) return {}
    const taker = all.find((path) => takerOf(path)(file))
    const isOwn = (path: string): boolean => folderOf(path) === folderOf(nearest)
    // A bundler reads the nearest config, whatever that takes in. A file that none takes in has only a guess to go by.
    const order =
      taker === undefined ? [nearest, ...all.filter(isOwn)] : isOwn(taker) ? [taker, nearest] : [nearest, taker]
    return order.map(optionsOf).find(({ paths, baseUrl, rootDirs }) => paths || rootDirs || baseUrl !== undefined) ?? {}
  })
}

/** The paths that a config's `paths` give a specifier. */
export function mappedPaths({ baseUrl, paths }: CompilerOptions, specifier: string): string[] {
  return paths ? matchPattern(paths.patterns, specifier).map((target) => placed(target, baseUrl ?? paths.folder)) : []
}

/** The same place in each of the other folders that `rootDirs` merges with the one that holds `path`. */
export function mergedPaths({ rootDirs = [] }: CompilerOptions, path: string): string[] {
  const [home] = rootDirs
    .filter((root) => root === '' || path.startsWith(`${root}/`))
    .sort((a, b) => b.length - a.length)
  return home === undefined ? [] : rootDirs.map((root) => joinPath(root, path.slice(home.length)))
}

function placed(target: string, folder: string): string {
  return joinPath(target.startsWith('/') ? '' : folder, target)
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
