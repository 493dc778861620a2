import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeFolder, projectRoot } from '../../../tooling/folders.js'

const bench = (cwd, ...args) =>
  spawnSync(process.execPath, [join(projectRoot, 'packages/bench/dist/bin.js'), 'traced', ...args], {
    cwd,
    encoding: 'utf8',
  })

const SHOP = `import io
class Part:
    def ring(self): pass
class Till(Part):
    def ring(self): pass
    def getvalue(self): pass
def right(part): part.ring()
def missed(action): ring = action; ring()
def outside(thing): thing.getvalue()
for function, argument in [(right, Till()), (missed, Till().ring), (outside, io.StringIO())]:
    globals()[function.__name__](argument)
`

test.skipIf(spawnSync('python3', ['--version']).error)(
  'edges are judged by the calls that a Python program makes',
  () => {
    const root = makeFolder({ 'shop.py': SHOP })
    const { stdout } = bench(root, '.', '--', 'python3', '-c', 'import shop')
    expect(stdout).toContain('sites 2, recall 0.5, precision 1, strictPrecision 0.5, guesses 2, guessPrecision 0.5')
    expect(stdout).toContain('1 with no edge: shop.py:8 ring')
    expect(stdout).toContain('1 to a namesake of what ran outside: shop.py:9 getvalue')
  },
)

test('a command that runs none of the code is an error', () => {
  const { status, stderr } = bench(makeFolder({ 'shop.py': SHOP }), '.', '--', process.execPath, '--version')
  expect(status).toBe(2)
  expect(stderr).toContain('made no call from')
})
