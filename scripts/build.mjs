import { copyFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'tsup'
import { commonChunk } from './common-chunk.mjs'
import { fetchGrammars } from './grammars.mjs'
import { INLINED, inliner } from './inline.mjs'
import { reportPageConstants } from './report-page.mjs'
import { fingerprint, packageNames, readJson, root } from './workspace.mjs'

/** The sdk starts this file by name, from beside its own code. */
export const workerEntry = { 'index-worker': join(root, 'packages/sdk/src/index-worker.ts') }

/** Builds each package into its own `dist`, with one entry for each of its `exports` and its `bin`. */
export async function buildPackages({ types }) {
  fetchGrammars(join(root, 'packages/extract/grammars'))
  for (const name of packageNames) {
    const folder = join(root, 'packages', name)
    const manifest = readJson(join(folder, 'package.json'))
    const entriesOf = (outputs) =>
      Object.fromEntries(
        outputs.map((path) => basename(path, '.js')).map((entry) => [entry, join(folder, `src/${entry}.ts`)]),
      )
    // A target with no conditions is a data file.
    const library = entriesOf(Object.values(manifest.exports ?? {}).flatMap((target) => target.default ?? []))
    await compile(folder, {
      entry: { ...library, ...entriesOf(Object.values(manifest.bin ?? {})), ...(name === 'sdk' && workerEntry) },
      dts: types && manifest.exports ? { entry: library, compilerOptions: { paths: {} } } : false,
      define: name === 'report' ? await reportPageConstants() : {},
      esbuildPlugins: [commonChunk(name, folder)],
    })
    if (name === 'graph') shipSchema(folder)
  }
}

/** Puts the JSON Schema of exports in a built folder, for readers in other languages. */
export function shipSchema(folder) {
  copyFileSync(join(root, 'packages/graph/src/formats/export.schema.json'), join(folder, 'dist/export.schema.json'))
}

/** Runs tsup in `folder`, whose package.json tells it which imports to leave alone. */
export async function compile(folder, { define, esbuildPlugins = [], ...options }) {
  const previous = process.cwd()
  process.chdir(folder)
  rmSync('dist', { recursive: true, force: true })
  const { plugin, writeLicences } = inliner()
  try {
    await build({
      config: false,
      outDir: join(folder, 'dist'),
      tsconfig: join(root, 'tsconfig.json'),
      format: 'esm',
      target: 'es2023',
      removeNodeProtocol: false,
      silent: true,
      noExternal: [INLINED],
      esbuildPlugins: [...esbuildPlugins, plugin],
      define: {
        CODEMAP_VERSION: JSON.stringify(readJson(join(root, 'packages/cli/package.json')).version),
        EXTRACTOR_FINGERPRINT: JSON.stringify(
          fingerprint(['packages/core/src', 'packages/extract/src', 'packages/extract/grammars.json']),
        ),
        READERS_FINGERPRINT: JSON.stringify(fingerprint(['packages/readers/src', 'packages/readers/package.json'])),
        GRAPH_FINGERPRINT: JSON.stringify(fingerprint(['packages/core/src', 'packages/graph/src'])),
        TABLES_FINGERPRINT: JSON.stringify(
          fingerprint(['core', 'graph', 'rank', 'cochange'].map((name) => `packages/${name}/src`)),
        ),
        ...define,
      },
      ...options,
    })
    writeLicences(join(folder, 'dist'))
  } finally {
    process.chdir(previous)
  }
}
