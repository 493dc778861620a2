import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { CodemapError } from '@codemap/core'
import { decodeSource } from '@codemap/extract'
import { CONFIG_FILE, type Config, parseConfig } from '../config.js'

/** The settings of the repository at `root`, or none if it has no such file. */
export function readConfig(root: string): Config {
  return parseConfig(readText(root))
}

function readText(root: string): string | undefined {
  const path = join(root, CONFIG_FILE)
  let problem = 'is not a text file'
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined
    if (!realpathSync(path).startsWith(join(root, sep))) problem = 'is a link that leads out of the repository'
    else if (statSync(path).isFile()) {
      const source = decodeSource(readFileSync(path))
      if (source !== undefined) return source.replace(/^\ufeff+/, '')
    }
  } catch (error) {
    problem = `cannot be read (${(error as NodeJS.ErrnoException).code})`
  }
  throw new CodemapError('invalid-config', `${CONFIG_FILE} ${problem}; replace it or remove it`)
}
