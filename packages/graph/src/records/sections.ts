import { asNumbers, ByteReader, ByteWriter } from '@codemap/core/internal'

/** Numbered runs of bytes, which may be in memory or on a disk. Each starts at a multiple of four and is never changed. */
export interface Sections {
  readonly count: number
  read(index: number): Uint8Array
  isEmpty(index: number): boolean
}

/** Sections in one buffer, which can be handed to another thread: their count, where each ends, and their bytes. */
export class JoinedSections implements Sections {
  private readonly ends: Int32Array

  constructor(readonly bytes: Uint8Array) {
    this.ends = new Int32Array(bytes.buffer, bytes.byteOffset + 4, asNumbers(bytes)[0])
  }

  get count(): number {
    return this.ends.length
  }

  read(index: number): Uint8Array {
    return this.bytes.subarray(this.startOf(index), this.ends[index])
  }

  isEmpty(index: number): boolean {
    return this.startOf(index) === this.ends[index]
  }

  private startOf(index: number): number {
    return index === 0 ? 4 + 4 * this.count : aligned(this.ends[index - 1])
  }
}

export function joinedLength(parts: Uint8Array[]): number {
  return parts.reduce((size, part) => size + aligned(part.length), 4 + 4 * parts.length)
}

export function joinSections(
  parts: Uint8Array[],
  bytes: Uint8Array = new Uint8Array(joinedLength(parts)),
): JoinedSections {
  let start = 4 + 4 * parts.length
  const head = asNumbers(bytes)
  head[0] = parts.length
  for (const [index, part] of parts.entries()) {
    bytes.set(part, start)
    head[index + 1] = start + part.length
    start += aligned(part.length)
  }
  return new JoinedSections(bytes)
}

const encoder = new TextEncoder()
const decoder = new TextDecoder()

export function encodeJson(value: unknown): Uint8Array {
  return encoder.encode(JSON.stringify(value))
}

export function decodeJson<Value>(bytes: Uint8Array): Value {
  return JSON.parse(decoder.decode(bytes))
}

export function haveSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false
  return true
}

function aligned(offset: number): number {
  return (offset + 3) & ~3
}

/** Whole numbers of up to 31 bits and a sign, the small ones in a byte each. */
export function packNumbers(numbers: readonly number[]): Uint8Array {
  const writer = new ByteWriter()
  for (let index = 0; index < numbers.length; index++) writer.writeSigned(numbers[index])
  return writer.finish()
}

export function unpackNumbers(bytes: Uint8Array): Int32Array {
  const numbers = new Int32Array(bytes.length)
  const reader = new ByteReader(bytes)
  let count = 0
  while (reader.position < bytes.length) numbers[count++] = reader.readSigned()
  return numbers.subarray(0, count)
}

/** Numbers that are each near the last. */
export function packSteps(numbers: readonly number[]): Uint8Array {
  return packNumbers(numbers.map((number, index) => number - (numbers[index - 1] ?? 0)))
}

export function unpackSteps(bytes: Uint8Array): Int32Array {
  const numbers = unpackNumbers(bytes)
  for (let index = 1; index < numbers.length; index++) numbers[index] += numbers[index - 1]
  return numbers
}
