import type { Manifest } from '@codemap/core/lowered'

export type ManifestFormat = Manifest['kind'] | 'setup.cfg'

const NAMES: [RegExp, ManifestFormat][] = [
  [/(^|\/)package\.json$/, 'package'],
  // These are the names that shared configs go by, as a rule.
  [/(^|[/.-])([tj]sconfig|typescript-config)([./-][^/]*)?\.json$|(^|\/)base\.json$/, 'tsconfig'],
  [/(^|\/)go\.mod$/, 'go-module'],
  [/(^|\/)Cargo\.toml$/, 'crate'],
  [/(^|\/)pyproject\.toml$/, 'python-project'],
  [/(^|\/)setup\.cfg$/, 'setup.cfg'],
]

/** The format of the manifest at `path`, if it is one. */
export function manifestFormatOf(path: string): ManifestFormat | undefined {
  return NAMES.find(([pattern]) => pattern.test(path))?.[1]
}

/** Whether a file of any other name is one that a tsconfig.json may extend. */
export function isSharedConfig(path: string, text: string): boolean {
  return /\.jsonc?$/.test(path) && /"compilerOptions"\s*:|"extends"\s*:[\s[]*"\./.test(text)
}
