// `npm run bench`: measures this repository, the sources that rxjs ships and generated code, and fails if a figure
// misses its target. With arguments, runs codemap-bench on them instead.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { root } from './workspace.mjs'

const bench = join(root, 'packages/bench')
// The cases are fixed, so that a figure moves with the ranker and not with whatever was committed last.
const LAST_CASE = '2ec1cef8e005c0ce33998c46e1be41b4c0581d9a'
const ASKED_ABOUT = '5458eca9d9c11f54b8ccf1ae44ec5c8f6e60830d'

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
  run('history', root, '--cases', '10', '--ref', LAST_CASE, '--name', 'codemap', '--out', results)
  run('changes', root, '--cases', '6', '--ref', LAST_CASE, '--name', 'codemap', '--out', results)
  const asked = ['--data', join(bench, 'questions'), '--budget', '4000', '--out', results]
  run('flows', '--questions', 'rxjs.jsonl', '--root', join(bench, 'node_modules/rxjs/src'), ...asked)
  run('flows', '--questions', 'codemap.jsonl', '--root', root, '--ref', ASKED_ABOUT, ...asked)
  run('growth', '--out', results)
  run('compare', results, join(bench, 'targets.json'))
  rmSync(scratch, { recursive: true })
}
