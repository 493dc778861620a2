/** Bundles the built packages as an application would, from a node_modules that holds only what it asked for. */
import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { packageNames } from '../../scripts/workspace.mjs'
import { commit, makeFolder, makeRepository, projectRoot, write } from '../folders.js'

const esbuild = createRequire(createRequire(import.meta.url).resolve('tsup'))('esbuild')

function application(packages, files) {
  const app = makeFolder(files)
  mkdirSync(join(app, 'node_modules/@codemap'), { recursive: true })
  for (const name of packages)
    symlinkSync(join(projectRoot, 'packages', name), join(app, 'node_modules/@codemap', name), 'junction')
  return app
}

/** The empty tsconfig keeps this checkout's own from leading to the sources. */
function bundle(app, format, file) {
  const options = { bundle: true, platform: 'node', format, tsconfigRaw: {}, logLevel: 'error' }
  esbuild.buildSync({ ...options, entryPoints: [join(app, 'app.js')], outfile: join(app, 'dist', file) })
}

function node(cwd, args, env = {}) {
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NODE_PATH: '', ...env },
  })
  return (stdout + stderr).trim()
}

describe.each([
  ['esm', 'app.mjs'],
  ['cjs', 'app.cjs'],
])('as %s', (format, file) => {
  test('the sdk runs in its project, and elsewhere once the assets are copied', () => {
    const root = makeRepository()
    commit(root, 'first', {
      'till.ts': '/** Ouvre la caisse ကခ */\nexport function open() { ring() }\nfunction ring() {}\n',
      'tsconfig.json': '{ /* strict */ }',
      'till.scss': '.till { color: red }\n',
    })
    const app = application(['sdk'], {
      'app.js': `import { loadTokenizer, openRepo } from '@codemap/sdk'
async function main() {
  const repo = await openRepo(${JSON.stringify(root)}, { cache: false })
  const { symbols } = await repo.map()
  const count = await loadTokenizer('cl100k_base')
  console.log(symbols.length, repo.diagnostics.length, (await repo.commits()).length, repo.graph.symbolsIn('till.scss').length, count('ကခ') > 0)
}
main().catch(({ code, message }) => console.log(code, message))`,
    })
    bundle(app, format, file)
    const expected = '2 0 1 1 true'
    expect(node(app, [join('dist', file)])).toBe(expected)

    const elsewhere = makeFolder()
    cpSync(join(app, 'dist'), elsewhere, { recursive: true })
    expect(node(elsewhere, [file])).toMatch(/^missing-assets .*call copyAssets/)
    expect(node(app, ['-e', `require('@codemap/sdk').copyAssets(${JSON.stringify(elsewhere)})`])).toBe('')
    // With no git, history is read by isomorphic-git.
    expect(node(elsewhere, [file], { PATH: '' })).toBe(expected)
  })

  const uses = {
    extract: `extractFiles([{ path: 'a.go', text: 'package a\\nfunc A() {}' }]).then(({ files }) => files[0].symbols.length)`,
    disclose: `loadTokenizer().then((count) => count('till'))`,
  }
  test.each(packageNames.filter((name) => !['sdk', 'cli', 'bench'].includes(name)))('%s runs alone', (name) => {
    const { exports } = JSON.parse(readFileSync(join(projectRoot, 'packages', name, 'package.json'), 'utf8'))
    const entries = Object.keys(exports).filter((entry) => exports[entry].default)
    const imports = entries.map((entry, index) => `import * as m${index} from '@codemap/${name}${entry.slice(1)}'`)
    const used = name in uses ? `m0.${uses[name]}` : 'Promise.resolve(1)'
    const all = `Object.keys({ ${entries.map((_, index) => `...m${index}`)} }).length`
    const app = application([name], {
      'app.js': `${imports.join('\n')}\n${used}.then((n) => console.log(n * ${all} > 0))`,
    })
    bundle(app, format, file)
    expect(node(app, [join('dist', file)])).toBe('true')
  })
})

test.each(['commonjs', 'nodenext'])("a CommonJS user's types check with module %s", (module) => {
  const app = application(['sdk'], {})
  write(app, {
    'app.cts': `import { openRepo, type Repo } from '@codemap/sdk'
import { openFiles } from '@codemap/sdk/memory'
export const repos: Promise<Repo>[] = [openRepo('.'), openFiles([])]
// @ts-expect-error
openRepo(1)
`,
  })
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc')
  expect(node(app, [tsc, 'app.cts', '--noEmit', '--strict', '--target', 'es2023', '--module', module])).toBe('')
})
