/** What a host runs after its agent has edited a file. */
import { renderEditAdvice } from '@codemap/disclose/internal'
import { openRepo, type RepoCascade } from '@codemap/sdk'
import type { Flags } from '../flags.js'
import { printJson, warn } from '../output.js'
import { tuneEngine } from '../tune-engine.js'
import { type Edit, locateEdit, readHostEvent } from './host-event.js'

/** With `files`, prints plain text. Without, reads an event from stdin and answers in the JSON of its host. */
export async function hook(files: string[], flags: Flags): Promise<void> {
  if (files.length > 0) {
    const cascade = await cascadeOf(await locateEdit(files, flags.root), flags)
    if (flags.json) printJson(cascade ?? { files: [], seeds: [] })
    else process.stdout.write(describe(cascade, flags))
    return
  }
  try {
    const event = await readHostEvent(flags.root)
    const text = describe(await cascadeOf(event, flags), flags)
    if (text !== '') console.log(JSON.stringify(event.answer(text)))
  } catch (error) {
    // To a host, the usual code of 2 means that the edit is refused.
    warn((error as Error).message)
    process.exitCode = 1
  }
}

/** An agent also edits files that are ignored or outside the repository. Those have no cascade, which is no error. */
async function cascadeOf({ root, paths }: Edit, flags: Flags): Promise<RepoCascade | undefined> {
  if (paths.length === 0) return undefined
  tuneEngine(1)
  const repo = await openRepo(root, { cache: flags.cache, cacheDir: flags.cacheDir, update: 'once' })
  try {
    const seeds: string[] = []
    for (const path of paths) {
      const files = await repo
        .read([path])
        .catch((error) => (error?.code === 'unknown-path' ? [] : Promise.reject(error)))
      seeds.push(...files.map((file) => file.path))
    }
    return seeds.length > 0 ? await repo.cascade(seeds, { limit: flags.limit ?? 5 }) : undefined
  } finally {
    await repo.close()
  }
}

function describe(cascade: RepoCascade | undefined, flags: Flags): string {
  return cascade ? renderEditAdvice(cascade, flags) : ''
}
