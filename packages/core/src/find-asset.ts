/**
 * Finds the files that a bundler leaves behind: grammars, the parser's runtime and token tables. Node's modules are
 * reached through `process`, so that a bundler for the browser finds no import of them.
 *
 * @module
 */
import { CodemapError } from './errors.js'

/** Where `copyAssets` puts them, beside a bundle. */
export const ASSETS_FOLDER = 'codemap-assets'

/** An application may have only the first of these in its own node_modules, and each leads to the next ones. */
const PACKAGES = ['codemap', '@codemap/sdk', '@codemap/extract', '@codemap/disclose']

export function isOnNode(): boolean {
  return typeof globalThis.process?.getBuiltinModule === 'function'
}

/**
 * The absolute path of the first of `names` that exists, on Node. A name starts with its package, or is relative to the
 * caller, whose `import.meta.url` is `from`. A CommonJS bundle has none.
 */
export function findAsset(names: string[], from: string | undefined): string {
  const { existsSync, realpathSync } = process.getBuiltinModule('node:fs')
  const { dirname, join } = process.getBuiltinModule('node:path')
  const { createRequire } = process.getBuiltinModule('node:module')
  const caller = from === undefined ? __filename : process.getBuiltinModule('node:url').fileURLToPath(from)
  const searched = (file: string): string[] => createRequire(file).resolve.paths('codemap') ?? []
  const folders = [join(dirname(caller), ASSETS_FOLDER), ...searched(caller)]
  const find = (name: string): string | undefined =>
    (name.startsWith('.') ? [dirname(caller)] : folders).map((folder) => join(folder, name)).find(existsSync)
  for (const next of [...PACKAGES, undefined]) {
    for (const name of names) {
      const path = find(name)
      if (path) return path
    }
    const manifest = next && find(`${next}/package.json`)
    if (manifest) folders.push(...searched(realpathSync(manifest)))
  }
  throw new CodemapError(
    'missing-assets',
    `${names.at(-1)} was not found from ${dirname(caller)}; if that is a bundle's folder, call copyAssets with it when you build, or else reinstall codemap`,
  )
}
