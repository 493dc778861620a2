import type { Language } from '../lowering/language.js'
import { manifestReaderOf } from '../manifests.js'
import { go } from './go/index.js'
import { java } from './java/index.js'
import { python } from './python/index.js'
import { rust } from './rust/index.js'
import { javascript, tsx, typescript } from './typescript/index.js'

const LANGUAGES = [typescript, tsx, javascript, python, java, go, rust]
const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
)

/**
 * The language that `extractFiles` reads this path as: a name such as `python`, `manifest` for files such as
 * tsconfig.json, or `undefined` for a file that it has no use for.
 */
export function languageOf(path: string): string | undefined {
  return sourceLanguageOf(path)?.name ?? (manifestReaderOf(path) ? 'manifest' : undefined)
}

export function sourceLanguageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.')).toLowerCase())
}
