/**
 * Rules a text out of a search without scanning it. A sieve has a bit for each run of four letters or digits in the text,
 * in any case and whatever stands between them, so it passes every spelling of a name.
 *
 * @module
 */

/** What a text must have, or nothing if the query is too short to tell or its letters have cases outside ASCII. */
export function runsNeededFor(query: string): number[] {
  const runs: number[] = []
  if (/^[ -~]*$/.test(query)) visitRuns(query, (run) => runs.push(run))
  return runs
}

/** Some whole lines of a text, by their offsets. */
export interface Part {
  start: number
  end: number
}

export interface Sieved extends Part {
  sieve: Int32Array
}

/** A long text has a name in few places, if in any, so each part of it gets a sieve of its own. */
export function sievesOf(text: string): Sieved[] {
  const parts: Sieved[] = []
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf('\n', start + CHARACTERS_PER_PART) + 1 || text.length
    parts.push({ start, end, sieve: sieveOf(text.slice(start, end)) })
  }
  return parts
}

function sieveOf(text: string): Int32Array {
  const bits = new Int32Array(2 ** Math.ceil(Math.log2(text.length / CHARACTERS_PER_WORD + 1)))
  const mask = bits.length - 1
  visitRuns(text, (run) => {
    bits[(run >>> 5) & mask] |= 1 << run
  })
  return bits
}

export function mayHave(sieve: Int32Array, runs: number[]): boolean {
  return runs.every((run) => (sieve[(run >>> 5) & (sieve.length - 1)] & (1 << run)) !== 0)
}

const CHARACTERS_PER_WORD = 64
/** A little under a power of two, to which a sieve's size is rounded up. */
const CHARACTERS_PER_PART = 32_000
/** By the code of a character: 0 if it is no letter or digit. */
const FOLDED = Uint8Array.from({ length: 128 }, (_, code) =>
  /[a-z\d]/i.test(String.fromCharCode(code)) ? code | 32 : 0,
)

function visitRuns(text: string, visit: (run: number) => void): void {
  for (let at = 0, last = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code >= FOLDED.length || FOLDED[code] === 0) continue
    last = (last << 8) | FOLDED[code]
    if (last >>> 24 !== 0) visit(Math.imul(last ^ (last >>> 15), 0x9e3779b1) >>> 10)
  }
}
