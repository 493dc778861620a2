import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { CodemapError } from '@codemap/core'
import { tokenizerAssets } from '@codemap/disclose/internal'
import { parserAssets } from '@codemap/extract/internal'

/**
 * Copies the grammars and token tables into `codemap-assets` in the folder of a bundle, so that it runs with no
 * node_modules. Call it from your build script.
 */
export async function copyAssets(folder: string): Promise<void> {
  if (typeof folder !== 'string' || folder === '')
    throw new CodemapError('invalid-argument', 'the folder must be a path; pass that of your bundle, such as "dist"')
  for (const [place, source] of [...parserAssets(), ...tokenizerAssets()])
    await cp(source, join(folder, place), { recursive: true, dereference: true })
}
