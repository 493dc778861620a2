/** What a host runs after its agent has edited a file. */
import { renderEditFindings } from '@codemap/disclose/internal'
import type { Finding, Repo } from '@codemap/sdk'
import { cacheFolderFor, openRepo } from '@codemap/sdk/internal'
import type { Flags } from '../flags.js'
import { printJson, warn } from '../output.js'
import { tuneEngine } from '../tune-engine.js'
import { type Edit, locateEdit, readHostEvent } from './host-event.js'
import { untold } from './told.js'

/** With `files`, prints plain text. Without, reads an event from stdin and answers in the JSON of its host. */
export async function hook(files: string[], flags: Flags): Promise<void> {
  if (files.length > 0) {
    const edit = await locateEdit(files, flags.root)
    if (flags.json) printJson((await inRepo(edit, flags, (repo) => asData(repo, edit, flags))) ?? NOTHING)
    else process.stdout.write(await advise(edit, flags))
    return
  }
  try {
    const event = await readHostEvent(flags.root)
    const text = await advise(event, flags, event.conversation)
    if (text !== '') console.log(JSON.stringify(event.answer(text)))
  } catch (error) {
    // To a host, the usual code of 2 means that the edit is refused.
    warn((error as Error).message)
    process.exitCode = 1
  }
}

const NOTHING = { files: [], seeds: [], findings: [] }

async function advise(edit: Edit, flags: Flags, conversation = ''): Promise<string> {
  const findings = await inRepo(edit, flags, async (repo) => {
    const { all, isOwn } = await reviewEdit(repo, edit)
    return untold(cacheFolderFor(repo.root, flags), conversation, all, isOwn)
  })
  return renderEditFindings(findings ?? [], flags)
}

/** A program gets every finding each time, and the edited files' cascade. A file that is ignored or gone has none. */
async function asData(repo: Repo, edit: Edit, { limit = 5 }: Flags): Promise<object> {
  const unlessUnknown = (error: { code?: string }) => (error?.code === 'unknown-path' ? [] : Promise.reject(error))
  const files = await Promise.all(edit.paths.map((path) => repo.read([path]).catch(unlessUnknown)))
  const seeds = files.flat().map(({ path }) => path)
  const { all, isOwn } = await reviewEdit(repo, edit)
  return { ...(seeds.length > 0 ? await repo.cascade(seeds, { limit }) : NOTHING), findings: all.filter(isOwn) }
}

/** All that is found in the uncommitted changes, and which of it is due to this edit. */
async function reviewEdit(repo: Repo, { paths }: Edit): Promise<{ all: Finding[]; isOwn(finding: Finding): boolean }> {
  const edited = new Set(paths.map((path) => path.replaceAll('\\', '/')))
  // The review's own text is not used, so no tokenizer is loaded for it.
  const review = await repo.review({ reach: false, countTokens: () => 0 }).catch(async (error) => {
    // With no commit to compare with, nothing can be said.
    if (error?.code !== 'invalid-argument' || (await repo.commits()).length > 0) throw error
  })
  return {
    all: review?.findings ?? [],
    isOwn: ({ file, cause }) => edited.has(file) || edited.has(cause?.file ?? file),
  }
}

async function inRepo<Result>(
  { root, paths }: Edit,
  flags: Flags,
  use: (repo: Repo) => Promise<Result>,
): Promise<Result | undefined> {
  if (paths.length === 0) return undefined
  tuneEngine(0)
  const repo = await openRepo(root, {
    cache: flags.cache,
    cacheDir: flags.cacheDir,
    update: 'once',
    onProgress: ({ stage, done, total }) => stage === 'extract' && done === 0 && tuneEngine(total),
  })
  return use(repo).finally(() => repo.close())
}
