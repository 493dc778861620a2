/** What a model is told of the tool. A host waits for this, so it takes a glance at the files and no index. */
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { runGit } from '@codemap/cochange/internal'
import { languageOf } from '@codemap/extract'
import { isForeign } from '../files/file-source.js'
import type { Roots } from './roots.js'

/** A larger repository gets more calls, and not larger answers. These are advice: no benchmark chose them. */
const SIZES = [
  { under: 500, files: 'under 500', calls: '1 or 2' },
  { under: 5000, files: '500 to 5,000', calls: '2 to 4' },
  { under: Infinity, files: 'over 5,000', calls: '3 to 6' },
]
/** A walk ends at the largest size, or after this many entries of any kind. */
const MOST_WALKED = { sources: 5000, entries: 30_000 }

const USE = `Answers a question about this repository in one call, from a graph of its code, templates, schemas, routes, requests and jobs as they are now. Use it in place of searching and reading files:
- How something works: say the trigger and the outcome ("when I click Save, how does the note reach the database?"), or name the two ends, which is surer. It gives the numbered flow, across HTTP and queues too, with the source of each step.
- What a task must touch: state it ("add a pinned field to notes"). It gives the files of every kind with the lines to edit beside, the callers, the tests and a similar commit.
- Where a name, key or message is: give just that. It gives every line, in every spelling.
- After editing, "review": what the change broke or forgot, and the tests to run.
It also takes a stack trace, or "what breaks if I change X". The source that it shows is exact, so do not read it again. It resolves calls in TypeScript, JavaScript, Python, Java, Go, Rust, Kotlin, Swift, C#, C, C++, Ruby, PHP, Vue, Svelte and Astro; in other languages it goes by names.`

export async function describeTool(roots: Roots): Promise<string> {
  const repositories = await Promise.all(
    roots.list().map(async ({ name, folder }) => {
      const sources = await countSources(folder)
      const { files, calls } = SIZES.find(({ under }) => sources < under) ?? SIZES[0]
      return {
        name,
        isDefault: folder === roots.first,
        need: `${files} source files, so a question should need ${calls} calls`,
      }
    }),
  )
  const sizes =
    repositories.length === 1 && repositories[0].isDefault
      ? `This repository has ${repositories[0].need}.`
      : [
          'Choose a repository with `repo`:',
          ...repositories.map(
            ({ name, isDefault, need }) => `- ${JSON.stringify(name)}${isDefault ? ', the default,' : ''} has ${need}.`,
          ),
        ].join('\n')
  return `${USE}\n\n${sizes}\nTo learn more, ask again with names from the answer and its \`seen\` handle, rather than raising max_tokens.`
}

/** Roughly: it reads git's list of tracked files, or else walks the folder with no regard for ignore files. */
async function countSources(folder: string): Promise<number> {
  const tracked = await runGit(folder, ['ls-files', '-z']).catch(() => undefined)
  if (tracked?.length) return new TextDecoder().decode(tracked).split('\0').filter(isSource).length
  const folders = [folder]
  let [sources, entries] = [0, 0]
  for (const next of folders) {
    try {
      for (const entry of readdirSync(next, { withFileTypes: true })) {
        entries++
        if (entry.isDirectory() && !isForeign(entry.name)) folders.push(join(next, entry.name))
        else if (entry.isFile() && isSource(entry.name)) sources++
      }
    } catch {
      // A folder that cannot be read is not indexed either.
    }
    if (sources >= MOST_WALKED.sources || entries >= MOST_WALKED.entries) break
  }
  return sources
}

function isSource(path: string): boolean {
  return (languageOf(path) ?? 'manifest') !== 'manifest' && !isForeign(path)
}
