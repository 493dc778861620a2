import { checkCall } from '@codemap/core/internal'

/**
 * The text of a source file as people save it: UTF-8 or UTF-16, with or without a byte order mark, or else
 * Windows-1252, which covers Latin-1. Returns `undefined` for a binary file.
 */
export function decodeSource(bytes: Uint8Array): string | undefined {
  checkCall('decodeSource', { bytes })
  const wide = wideEncoding(bytes)
  const text = wide ? new TextDecoder(wide).decode(bytes) : decodeNarrow(bytes)
  return isBinary(text) ? undefined : text
}

/** One stray NUL in a string literal does not make a file binary; a run of control characters does. */
export function isBinary(text: string): boolean {
  if (!text.includes('\0')) return false
  const sample = text.slice(0, 8000)
  let controls = 0
  for (let index = 0; index < sample.length; index++) if (sample.charCodeAt(index) < 9) controls++
  return controls > 1 && controls * 100 > sample.length
}

function decodeNarrow(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes)
  if (!text.includes('\ufffd')) return text
  // Other valid sequences mean UTF-8 with a damaged byte, which Windows-1252 would garble throughout.
  return /[\u0080-\ufffc]/.test(text) ? text : new TextDecoder('windows-1252').decode(bytes)
}

function wideEncoding(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  // With no mark, UTF-16 source shows as a zero in every other byte.
  const pairs = Math.min(bytes.length >> 1, 256)
  const zeros = [0, 0]
  for (let index = 0; index < pairs * 2; index++) if (bytes[index] === 0) zeros[index & 1]++
  if (zeros[1] > pairs * 0.6 && zeros[0] < pairs * 0.1) return 'utf-16le'
  if (zeros[0] > pairs * 0.6 && zeros[1] < pairs * 0.1) return 'utf-16be'
  return undefined
}
