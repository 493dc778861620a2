import { checkCall } from '@codemap/core/internal'

/** Checks the arguments of a graph's methods, at next to no cost. An absent id, such as a file's `parent`, finds nothing. */
export function checkLookup(id: unknown, kinds?: unknown): void {
  if (typeof id !== 'string') checkCall('a lookup', { id: id ?? '' })
  if (kinds !== undefined && !Array.isArray(kinds)) checkCall('a lookup', { kinds })
}
