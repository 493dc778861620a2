import type { Stats } from 'node:fs'

/** The coarsest file systems keep times to two seconds. */
const SETTLING_MS = 2500

/** Changes with any write to a file. An edit can keep the size and put back the mtime, but not the ctime. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${Math.round(mtimeMs)} ${Math.round(ctimeMs)} ${ino}`
}

/** A file written just before `now` could be written again within one tick of the clock, and keep its stamp. */
export function isSettled({ mtimeMs, ctimeMs }: Stats, now: number): boolean {
  return Math.max(mtimeMs, ctimeMs) < now - SETTLING_MS
}
