import { setFlagsFromString } from 'node:v8'

/** A run that parses no more than this is mostly its query. */
const MOST_FILES_IN_AN_EDIT = 20
/** With more files to parse than this, the best code that the engine can make repays its making. */
const MOST_FILES_IN_A_SHORT_RUN = 3000

/**
 * A command runs for seconds, in which V8 would spend much of the processor's time optimising functions that are about
 * to finish. These flags make it wait for hotter ones, and optimise them less. A library cannot choose its host's
 * flags, so only the command does this, given how many files it must parse.
 */
export function tuneEngine(files: number): void {
  for (const flag of flagsFor(Number.parseInt(process.versions.v8, 10), files)) setFlagsFromString(flag)
}

/** An unknown flag prints a complaint, so each is set only on the versions that have it. */
function flagsFor(v8: number, files: number): string[] {
  if (v8 < 11 || v8 > 13) return []
  // Nearly all that a query makes lives until it ends, so collecting it early and often is wasted.
  if (files <= MOST_FILES_IN_AN_EDIT)
    return ['--semi-space-growth-factor=16', ...(v8 === 11 ? ['--interrupt-budget=200000', '--no-turbo-inlining'] : [])]
  // Every core is busy already, so helpers of the collector would only keep it waiting.
  const collector = '--no-parallel-scavenge'
  const isLong = files > MOST_FILES_IN_A_SHORT_RUN
  // Left alone, a large heap grows to four times what is alive before it is collected.
  const memory = isLong ? [collector, '--heap-growing-percent=100'] : [collector]
  if (v8 > 11) return [...memory, '--invocation-count-for-turbofan=30000']
  return isLong
    ? [...memory, '--interrupt-budget=400000', '--turbo-inlining']
    : [...memory, '--interrupt-budget=500000', '--no-turbo-inlining']
}
