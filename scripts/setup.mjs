// Installs and builds whatever is missing or out of date. With --types, also builds the declaration files.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fingerprint, packageNames, pnpm, root } from './workspace.mjs'

const manifests = ['pnpm-lock.yaml', 'package.json', ...packageNames.map((name) => `packages/${name}/package.json`)]
const sources = [
  ...manifests,
  'scripts',
  'packages/extract/grammars.json',
  ...packageNames.map((name) => `packages/${name}/src`),
]
const types = process.argv.includes('--types')

await unlessDone('node_modules/.installed', manifests, () => {
  console.error('Installing dependencies...')
  pnpm(['install', '--frozen-lockfile', '--ignore-scripts', '--config.confirm-modules-purge=false'])
})

// A build empties `dist`, so a build without types also removes the stamp of the one with them.
await unlessDone(`packages/cli/dist/${types ? '.typed' : '.built'}`, sources, async () => {
  console.error('Building packages...')
  const { buildPackages } = await import('./build.mjs')
  await buildPackages({ types })
  writeFileSync(join(root, 'packages/cli/dist/.built'), fingerprint(sources))
})

async function unlessDone(stampPath, inputs, step) {
  const stamp = join(root, stampPath)
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint(inputs)) return
  await step()
  writeFileSync(stamp, fingerprint(inputs))
}
