// Prints, as Markdown, what a branch broke and what it probably forgot. It exits with 1 if something is broken or an
// obligation is not met. It needs the history, so fetch all of it in CI, as pull-request-check.yml does.
// Usage: node examples/pull-request-check.mjs ROOT BASE_BRANCH
import { openRepo } from '@codemap/sdk'

const [root = '.', base = 'main'] = process.argv.slice(2)

const repo = await openRepo(root)
// Three dots compare with where the branch began, so later commits on the base do not count as its changes.
const { ok, text } = await repo.review({ diff: `${base}...HEAD`, format: 'markdown' })
await repo.close()

process.stdout.write(text)
process.exitCode = ok ? 0 : 1
