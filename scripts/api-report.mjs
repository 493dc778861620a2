// `npm run api`: writes what each package exports, and the commands with their flags, into api/.
// With --check, writes nothing and fails if api/ is out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { structuredPatch } from 'diff'
import { describeCommands } from './describe-commands.mjs'
import { describeExports } from './describe-exports.mjs'
import { packageNames, readJson, root } from './workspace.mjs'

/** Only codemap's own packages may import these, as docs/api.md says. */
const PRIVATE = /\/(internal(-\w+)?|lowered|records|fit)$/

const manifests = packageNames.map((name) => readJson(join(root, 'packages', name, 'package.json')))
const entriesOf = ({ name, exports = {} }) =>
  Object.keys(exports)
    .filter((path) => !path.endsWith('.json'))
    .map((path) => name + path.slice(1))
    .filter((entry) => !PRIVATE.test(entry))
const exported = describeExports(join(root, 'tsconfig.json'), manifests.flatMap(entriesOf))

for (const [index, name] of packageNames.entries()) {
  const manifest = manifests[index]
  const sections = entriesOf(manifest).map((entry) => section(entry, 'ts', exported.get(entry)))
  for (const [command, script] of Object.entries(manifest.bin ?? {}))
    sections.push(section(command, 'text', await describeCommands(join(root, 'packages', name, script))))
  const report = `# ${manifest.name}\n\nWritten by \`npm run api\`. Do not edit it.\n\n${sections.join('\n')}`
  if (process.argv.includes('--check')) check(`api/${name}.md`, report)
  else {
    mkdirSync(join(root, 'api'), { recursive: true })
    writeFileSync(join(root, 'api', `${name}.md`), report)
  }
}
if (process.exitCode) console.error('If that is meant, run `npm run api` and announce it with `npm run changeset`.')

function section(title, language, text) {
  return `## \`${title}\`\n\n\`\`\`${language}\n${text}\n\`\`\`\n`
}

function check(path, report) {
  const committed = existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : ''
  if (committed.replaceAll('\r\n', '\n') === report) return
  const { hunks } = structuredPatch(path, path, committed, report, '', '', { context: 1, stripTrailingCr: true })
  console.error(`The public surface differs from ${path}:\n${hunks.flatMap(({ lines }) => lines).join('\n')}\n`)
  process.exitCode = 1
}
