import { posix } from 'node:path'
import { languageOfPath } from '@codemap/extract/internal'
import type { FileSource } from '../files/file-source.js'
import { type Index, type Scan, scanFiles } from './entries.js'
import { batchExtractor } from './extract-batch.js'

/** Adds to a scan the files that a tsconfig.json extends. They may have any name, so only that tells them from data. */
export async function withExtendedConfigs(
  scan: Scan,
  source: FileSource,
  earlier: Index['entries'] | undefined,
  signal?: AbortSignal,
): Promise<Scan> {
  const pending = [...scan.entries.keys()].filter((path) => /(?<!(^|\/)package)\.json$/.test(path))
  const seen = new Set(pending)
  for (const path of pending) {
    const targets = await extendedBy(path, scan, source)
    if (!targets && languageOfPath(path) === undefined) scan.entries.delete(path)
    for (const base of (targets ?? []).flatMap((target) => filesNamed(target, path, source))) {
      if (seen.has(base) || languageOfPath(base) !== undefined) continue
      seen.add(base)
      pending.push(base)
      const more = await scanFiles(source, [base], earlier, signal)
      for (const entry of more.entries) scan.entries.set(...entry)
      for (const content of more.contents) scan.contents.set(...content)
    }
  }
  return scan
}

/** What a config extends, as it is written; `undefined` for a file that is no config. */
async function extendedBy(path: string, scan: Scan, source: FileSource): Promise<string[] | undefined> {
  const { facts, skipped } = scan.entries.get(path) ?? {}
  let header = facts?.header
  if (!header && !skipped) {
    for await (const content of scan.contents.has(path) ? [] : source.read([path]))
      if ('bytes' in content) scan.contents.set(path, content.bytes)
    const bytes = scan.contents.get(path)
    header = bytes && (await batchExtractor(undefined)([{ path, bytes }])).files[0]?.header
  }
  return header?.manifest?.kind === 'tsconfig' ? header.manifest.extends : undefined
}

/** A target that starts with a package's name may be in any package of the workspace. */
function filesNamed(target: string, from: string, { paths }: FileSource): string[] {
  const file = /\.jsonc?$/.test(target) ? target : `${target}.json`
  const beside = posix.join(posix.dirname(from), file)
  if (languageOfPath(beside) !== undefined) return []
  const inPackage = /^(?:@[^/]+\/)?[^./@][^/]*(\/.+)/.exec(file)?.[1]
  return paths.filter((path) => path === beside || (inPackage !== undefined && path.endsWith(inPackage)))
}
