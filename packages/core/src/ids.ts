import { checkCall } from './arguments/check-call.js'

/**
 * The id of a file, or of a symbol in it: `src/till.ts`, `src/till.ts#Till.open`. A `#` or `%` in the path is
 * percent-encoded, so the first `#` always splits an id.
 */
export function formatId(file: string, qualifiedName?: string): string {
  // Ids are made by the million, so the plain test comes first.
  if (typeof file !== 'string' || (qualifiedName !== undefined && typeof qualifiedName !== 'string'))
    checkCall('formatId', { path: file, name: qualifiedName })
  const path = file.replace(/[#%]/g, (character) => (character === '#' ? '%23' : '%25'))
  return qualifiedName === undefined ? path : `${path}#${qualifiedName}`
}

/** Splits an id into its plain path and, for a symbol, the part after `#`. */
export function parseId(id: string): { file: string; qualifiedName?: string } {
  if (typeof id !== 'string') checkCall('parseId', { id })
  const split = id.indexOf('#')
  const file = (split < 0 ? id : id.slice(0, split)).replace(/%2[35]/g, (code) => (code === '%23' ? '#' : '%'))
  return split < 0 ? { file } : { file, qualifiedName: id.slice(split + 1) }
}

/** A relative path as ids spell it: forward slashes, and no `.` or inner `..` segments. The root is `''`. */
export function normalizePath(path: string): string {
  const segments: string[] = []
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop()
    else if (segment !== '' && segment !== '.') segments.push(segment)
  }
  return segments.join('/')
}

/** Whether `file` is `path` itself or lies under it. Both must be normalized. */
export function isWithin(file: string, path: string): boolean {
  return path === '' || file === path || (file.startsWith(path) && file[path.length] === '/')
}
