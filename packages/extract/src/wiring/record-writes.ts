/** The calls that may create, change or delete a model's record. The graph keeps those whose model has callbacks. */
import type { ReferenceFact } from '@codemap/core'
import { modelKey, Term, Wire, Write } from '@codemap/core/lowered'
import type { Rows } from './rows.js'

const WRITES = new Map(
  Object.entries({
    [Write.create]: 'create create! get_or_create find_or_create_by findOrCreate firstOrCreate insert persist',
    [Write.update]: 'update update! update_attribute update_attributes touch',
    [Write.save]: 'save save! saveOrFail saveAndFlush saveAll upsert update_or_create updateOrCreate',
    [Write.delete]: 'delete destroy destroy! destroy_all remove softRemove deleteById forceDelete',
  }).flatMap(([write, verbs]) => verbs.split(' ').map((verb) => [verb, Number(write)] as const)),
)
/** By language, the verbs that go straight to the database, and run no callback. */
const SILENT: Record<string, RegExp> = { python: /^(update|insert|remove)$/, ruby: /^(delete|insert|upsert|remove)$/ }
const OWN = /^(|self|cls|this|\$this|static|super|parent)$/

export function noteWrite(
  { name, receiver = '', owner = -1 }: ReferenceFact,
  site: number,
  isBare: boolean,
  language: string,
  rows: Rows,
): void {
  const write = WRITES.get(name)
  if (write === undefined || SILENT[language]?.test(name) || (receiver === '' && language !== 'ruby')) return
  const holder = receiver.replace(/\(\)/g, '').replace(/\.objects\b.*/, '')
  const key = OWN.test(holder) ? 0 : modelKey(/\w*$/.exec(holder)?.[0] ?? '')
  // Whatever has a manager, or is saved with no argument, is a model even if its name does not say which.
  const isSurely = /\.objects$/.test(receiver) || (name === 'save' && isBare)
  rows.add(Wire.writes, owner + 1, site, [Term.key, -1, key], [Term.none, write, Number(isSurely)])
}
