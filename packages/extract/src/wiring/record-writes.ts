/** The calls that may create, change or delete a model's record. The graph keeps those whose model has callbacks. */
import type { ReferenceFact } from '@codemap/core'
import { modelKey, Term, Wire, Write } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Rows } from './rows.js'
import { labelOf } from './shapes.js'

const WRITES = new Map(
  Object.entries({
    [Write.create]: 'create create! get_or_create find_or_create_by findOrCreate firstOrCreate insert persist',
    [Write.update]: 'update update! update_attribute update_attributes touch',
    [Write.save]: 'save save! saveOrFail saveAndFlush saveAll update_or_create updateOrCreate',
    [Write.upsert]: 'upsert',
    [Write.delete]: 'delete destroy destroy! destroy_all remove softRemove deleteById forceDelete',
  }).flatMap(([write, verbs]) => verbs.split(' ').map((verb) => [verb, Number(write)] as const)),
)
/** By language, the verbs that go straight to the database, and run no callback. */
const SILENT: Record<string, RegExp> = { python: /^(update|insert|remove)$/, ruby: /^(delete|insert|upsert|remove)$/ }
/** These are given the record, as in `session.add(bed)`. */
const UNIT_OF_WORK = /(session|[mM]anager|\bem|\bdb)$/
const SCRIPT = /script$|^tsx$/
const OWN = /^(|self|cls|this|\$this|static|super|parent)$/

export function noteWrite(
  { name, receiver = '', owner = -1 }: ReferenceFact,
  site: number,
  given: SyntaxNode[],
  language: string,
  rows: Rows,
): void {
  const isGiven = given.length === 1 && UNIT_OF_WORK.test(receiver)
  const write = isGiven && name === 'add' ? Write.create : WRITES.get(name)
  if (write === undefined || SILENT[language]?.test(name) || (receiver === '' && language !== 'ruby')) return
  const holder = (isGiven ? given[0].text.slice(0, 80) : receiver).replace(/\(\)/g, '').replace(/\.objects\b.*/, '')
  const options = given.at(-1)?.type === 'object' ? (given.at(-1) as SyntaxNode).text : ''
  // In JavaScript these change many rows at once if they are called on a class or a repository.
  const isBulk =
    SCRIPT.test(language) && /^(update|destroy|delete)$/.test(name) && /^[A-Z]|[rR]epo(sitory)?$/.test(holder)
  if (/\bhooks: false/.test(options) || (isBulk && !options.includes('individualHooks'))) return
  // `beds.delete(id)` is a collection's, but in Ruby, where associations have such names.
  if (/^(delete|remove|insert|update)$/.test(name) && /[^s]s$/.test(holder) && language !== 'ruby') return
  const key = OWN.test(holder) ? 0 : modelKey(/\w*$/.exec(holder)?.[0] ?? '')
  // Whatever has a manager, or is saved with no argument, is a model even if its name does not say which.
  const isSurely = /\.objects$/.test(receiver) || (name === 'save' && given.every(labelOf))
  rows.add(Wire.writes, owner + 1, site, [Term.key, -1, key], [Term.none, write, Number(isSurely)])
}
