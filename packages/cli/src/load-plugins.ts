import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { CodemapError } from '@codemap/core'
import type { Plugin } from '@codemap/sdk'

/** Runs the modules that `--plugin` names. Nothing in a repository can name one, since that would run its code. */
export async function loadPlugins(files: readonly string[] = []): Promise<Plugin[]> {
  const plugins: Plugin[] = []
  for (const file of files) {
    const refuse = (problem: string, cause?: unknown): never => {
      throw new CodemapError('invalid-argument', `the plugin ${file} ${problem}`, { cause })
    }
    if (!existsSync(file)) refuse('does not exist; pass the path of a module, from the current folder')
    const module = await import(pathToFileURL(resolve(file)).href).catch((error) =>
      refuse(`did not load (${String(error?.message ?? error).split('\n')[0]}); mend it, or leave it out`, error),
    )
    if (module.default === undefined)
      refuse('has no default export; end it with `export default { name, version, files, read }`')
    plugins.push(...[module.default].flat())
  }
  return plugins
}
