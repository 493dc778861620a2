// esbuild makes a chunk for each set of entries that share some code, however little, and Node takes longer to find and
// open a small file than to compile it. So every part of a package is made to reach all that each command loads anyway.
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

/** By package: the modules that every command loads. */
const COMMON = {
  extract: ['index.ts', 'internal.ts'],
  graph: ['records.ts'],
  // Not `open-repo.ts`, since files in memory must do without Node.
  sdk: ['repo.ts', 'snapshot.ts', 'config.ts', 'indexing/entries.ts', 'indexing/text-reader.ts'],
}

/** The esbuild plugin that puts those of one package in one chunk. */
export function commonChunk(name, folder) {
  const common = (COMMON[name] ?? []).map((path) => join(folder, 'src', path))
  return {
    name: 'common-chunk',
    setup(build) {
      if (common.length === 0) return
      const parts = new Set()
      build.onResolve({ filter: /./ }, ({ path, kind, resolveDir }) => {
        if (kind === 'entry-point') parts.add(resolve(resolveDir, path))
        else if (kind === 'dynamic-import') parts.add(resolve(resolveDir, path.replace(/\.js$/, '.ts')))
        return common.includes(path) && kind === 'import-statement' ? { path, sideEffects: true } : undefined
      })
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!parts.has(path)) return undefined
        const imports = common.filter((other) => other !== path).map((other) => `import ${JSON.stringify(other)}`)
        return { contents: [readFileSync(path, 'utf8'), ...imports].join('\n'), loader: 'ts' }
      })
    },
  }
}
