import { CodemapError } from '@codemap/core'
import { ASSETS_FOLDER, checkCall, findAsset, isOnNode, requireChoice } from '@codemap/core/internal'
import type { Tiktoken } from 'tiktoken/lite'
import { BytePairCounter, type Ranks } from './byte-pairs.js'

/** The tiktoken encodings that ship with this package. Counts are exact for the OpenAI models that use them. */
export type Encoding = 'o200k_base' | 'cl100k_base'

/** Counts the tokens of a text. Results name its `encoding`, or say `custom` if it has none. */
export type CountTokens = ((text: string) => number) & { encoding?: string }

/** How to count tokens. */
export interface TokenizerOptions {
  /** Default `o200k_base`. On Node it is loaded on first use. */
  encoding?: Encoding
  /** Your own counter, or one from `loadTokenizer`. It takes the place of `encoding`. */
  countTokens?: CountTokens
}

const ENCODER = 'tiktoken/lite'
const ENCODINGS: Encoding[] = ['o200k_base', 'cl100k_base']

/**
 * tiktoken takes quadratic time on one unbroken run of letters, marks or spaces, and throws at about a megabyte. A run
 * longer than this is counted as one token a byte, which no encoding exceeds.
 */
const LONGEST_RUN = 10_000
const MAY_HAVE_LONG_RUN = new RegExp(`(?<!\\S)\\S{${LONGEST_RUN}}|(?<!\\s)\\s{${LONGEST_RUN}}`)

const counters = new Map<Encoding, CountTokens>()

/** Loads an encoding and gives its counter. In a browser this is the only route, and needs a bundler that loads .wasm. */
export async function loadTokenizer(encoding: Encoding = 'o200k_base'): Promise<CountTokens> {
  requireChoice('encoding', encoding, ENCODINGS)
  if (isOnNode()) return counterFor({ encoding })
  const [lite, ranks] = await Promise.all([
    import('tiktoken/lite'),
    encoding === 'o200k_base' ? import('tiktoken/encoders/o200k_base') : import('tiktoken/encoders/cl100k_base'),
  ])
  return counters.get(encoding) ?? createCounter(encoding, () => lite.Tiktoken, ranks.default as unknown as Ranks)
}

/** The counter that some options ask for, loaded at once if need be. */
export function counterFor({ encoding = 'o200k_base', countTokens }: TokenizerOptions): CountTokens {
  if (countTokens !== undefined) {
    if (typeof countTokens === 'function') return countTokens
    throw new CodemapError(
      'invalid-argument',
      'countTokens must be a function; pass the result of `await loadTokenizer()`',
    )
  }
  const loaded = counters.get(requireChoice('encoding', encoding, ENCODINGS))
  if (loaded) return loaded
  if (!isOnNode()) throw new CodemapError('invalid-argument', 'outside Node, pass `countTokens: await loadTokenizer()`')
  const load = (name: string) => {
    const path = findAsset([name], import.meta.url)
    return process.getBuiltinModule('node:module').createRequire(path)(path)
  }
  return createCounter(encoding, () => load(`${ENCODER}/tiktoken.cjs`).Tiktoken, load(tableOf(encoding)))
}

/** What a bundle needs beside it to count tokens: each place there, with the file or folder to copy to it. */
export function tokenizerAssets(): [place: string, source: string][] {
  return [ENCODER, ...ENCODINGS.map(tableOf)].map((name) => [
    `${ASSETS_FOLDER}/${name}`,
    findAsset([name], import.meta.url),
  ])
}

function tableOf(encoding: Encoding): string {
  return `tiktoken/encoders/${encoding}.json`
}

function createCounter(encoding: Encoding, loadEncoder: () => typeof Tiktoken, ranks: Ranks): CountTokens {
  const quick = new BytePairCounter(ranks)
  let encoder: Tiktoken | undefined
  const count = (text: string): number => {
    const tokens = quick.count(text)
    if (tokens !== undefined) return tokens
    encoder ??= new (loadEncoder())(ranks.bpe_ranks, ranks.special_tokens, ranks.pat_str)
    // `encode` would throw on text such as <|endoftext|>.
    return encoder.encode_ordinary(text).length
  }
  const countTokens = (text: string): number => {
    if (typeof text !== 'string') checkCall('countTokens', { text })
    if (!MAY_HAVE_LONG_RUN.test(text)) return count(text)
    let tokens = 0
    let from = 0
    for (const { 0: run, index } of text.matchAll(/[\p{L}\p{M}]+|[^\s\p{L}\p{N}]+|\s+/gu)) {
      if (run.length <= LONGEST_RUN) continue
      tokens += count(text.slice(from, index)) + new TextEncoder().encode(run).length
      from = index + run.length
    }
    return tokens + count(text.slice(from))
  }
  counters.set(encoding, Object.assign(countTokens, { encoding }))
  return countTokens
}
