// Some dependencies break when a user bundles them: they call `require` in an ES module, or read `import.meta` in
// CommonJS. These are built into our own `dist`, in a form that every bundler takes.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

export const INLINED = /^(jsonc-parser|postcss|postcss-scss|isomorphic-git|web-tree-sitter)($|\/)/

/** Their ES modules, from the CommonJS files that Node is given. */
const MODULES = { 'jsonc-parser': '../esm/main.js', 'isomorphic-git': 'index.js' }
/** postcss does without these in a browser too. */
const UNNEEDED = /^(fs|path|url|picocolors|source-map-js|\.\/terminal-highlight)$/

/** The esbuild plugin for one build, and a function that then writes the licences of what it took in. */
export function inliner() {
  const packages = new Map()
  const plugin = {
    name: 'inline',
    setup(build) {
      build.onResolve({ filter: /^(jsonc-parser|isomorphic-git)$/ }, async ({ path, resolveDir, kind, pluginData }) => {
        if (pluginData) return undefined
        const main = await build.resolve(path, { resolveDir, kind, pluginData: true })
        return { path: join(dirname(main.path), MODULES[path]), sideEffects: false }
      })
      build.onResolve({ filter: UNNEEDED }, ({ path, importer }) =>
        /node_modules[\\/]postcss[\\/]/.test(importer) ? { path, namespace: 'unneeded' } : undefined,
      )
      build.onLoad({ filter: /./, namespace: 'unneeded' }, () => ({ contents: 'module.exports = {}' }))
      build.onLoad({ filter: /node_modules/ }, ({ path }) => {
        const [folder, name] = /^.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(path)
        packages.set(name, folder)
        if (name !== 'web-tree-sitter') return undefined
        // On Node it is told where its .wasm is, so any path will do for its own.
        const contents = readFileSync(path, 'utf8')
          .replaceAll('import.meta.url', '(import.meta.url ?? process.execPath)')
          .replace(/await import\(("[\w/]+")\)/g, 'process.getBuiltinModule($1)')
        return { contents }
      })
    },
  }
  const writeLicences = (outDir) => {
    const notices = [...packages].sort().map(([name, folder]) => {
      const files = readdirSync(folder).filter((file) => /^licen[sc]e/i.test(file))
      return [`# ${name}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join('\n\n')
    })
    if (notices.length > 0) writeFileSync(join(outDir, 'THIRD-PARTY-LICENSES.txt'), notices.join('\n\n'))
  }
  return { plugin, writeLicences }
}
