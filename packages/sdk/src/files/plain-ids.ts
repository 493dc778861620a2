import { lstatSync } from 'node:fs'
import type { Snapshot } from '../snapshot.js'
import type { TableStore } from '../store/table-store.js'
import { attempt } from './attempt.js'
import { stampOf } from './stamp.js'
import type { PlainIds } from './stored-form.js'

/** By path: a file's stamp, and the id of the content that it then had. */
type Hashed = Map<string, [stamp: string, id: string]>

/**
 * In a copied checkout, git knows the content of no file, and would read them all for every review. The index knows it
 * of its own files, and the rest, such as pictures and fonts, are remembered in a table.
 */
export function plainIdsIn(root: string, { index, source }: Snapshot, tables: TableStore): PlainIds {
  let hashed: Hashed | undefined
  const stampNow = (path: string): string | undefined => attempt(() => stampOf(lstatSync(`${root}/${path}`)))
  const others = (): Hashed => {
    hashed ??= new Map([...(tables.get<Hashed>('blobs', '') ?? [])].filter(([path]) => source.stampOf(path)))
    return hashed
  }
  return {
    get(path) {
      const entry = index.entries.get(path) ?? index.texts.get(path)
      const [stamp, id] = entry?.stamp ? [entry.stamp, entry.key.split(' ', 1)[0]] : (others().get(path) ?? [])
      return stamp !== undefined && stamp === stampNow(path) ? id : undefined
    },
    set(path, id) {
      // It has none if it was written just now, and another if it was written since it was listed.
      const stamp = source.stampOf(path)
      if (stamp !== undefined && stamp === stampNow(path)) tables.put('blobs', '', others().set(path, [stamp, id]))
    },
  }
}
