// `npm run bench`: measures this repository and the sources that rxjs ships, and fails if a figure misses its target.
// With arguments, runs codemap-bench on them instead.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { root } from './workspace.mjs'

const bench = join(root, 'packages/bench')

function run(...args) {
  const cwd = process.env.INIT_CWD
  const { status } = spawnSync(process.execPath, [join(bench, 'dist/bin.js'), ...args], { cwd, stdio: 'inherit' })
  if (status !== 0) process.exitCode = status ?? 1
}

if (process.argv.length > 2) {
  run(...process.argv.slice(2))
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'codemap-bench-'))
  const results = join(scratch, 'results.json')
  for (const [name, folder] of Object.entries({ codemap: root, rxjs: join(bench, 'node_modules/rxjs/src') })) {
    for (const suite of ['map', 'calls']) run(suite, folder, '--name', name, '--out', results)
  }
  run('history', root, '--cases', '10', '--name', 'codemap', '--out', results)
  run('compare', results, join(bench, 'targets.json'))
  rmSync(scratch, { recursive: true })
}
