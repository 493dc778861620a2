import { setFlagsFromString } from 'node:v8'

/**
 * A command runs for seconds, in which V8 would spend a third of all processor time optimising functions that are
 * about to finish. Making it wait for hotter ones takes a quarter off a cold index in the `speed` suite. A library
 * cannot choose its host's flags, so only the command does this.
 */
export function tuneEngine(): void {
  // An unknown flag prints a complaint, so each is set only on the versions that have it.
  const major = Number.parseInt(process.versions.v8, 10)
  if (major === 11) setFlagsFromString('--interrupt-budget=1500000')
  else if (major === 12 || major === 13) setFlagsFromString('--invocation-count-for-turbofan=30000')
}
