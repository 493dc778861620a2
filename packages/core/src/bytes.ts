/** Small whole numbers in few bytes: seven bits a byte, lowest first. */

export class ByteWriter {
  length = 0
  private bytes = new Uint8Array(1024)

  /** From 0 to 2³² − 1. */
  write(value: number): void {
    if (this.length + 5 > this.bytes.length) {
      const larger = new Uint8Array(this.bytes.length * 4)
      larger.set(this.bytes)
      this.bytes = larger
    }
    const { bytes } = this
    let rest = value
    for (; rest > 127; rest >>>= 7) bytes[this.length++] = rest | 128
    bytes[this.length++] = rest
  }

  writeSigned(value: number): void {
    this.write((value << 1) ^ (value >> 31))
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.length)
  }
}

export class ByteReader {
  constructor(
    private readonly bytes: Uint8Array,
    public position = 0,
  ) {}

  read(): number {
    const { bytes } = this
    let byte = bytes[this.position++]
    let value = byte & 127
    for (let shift = 7; byte > 127; shift += 7) {
      byte = bytes[this.position++]
      value |= (byte & 127) << shift
    }
    return value
  }

  readSigned(): number {
    const value = this.read()
    return (value >>> 1) ^ -(value & 1)
  }
}

/** The same memory as 32-bit numbers. It must start at a multiple of four. */
export function asNumbers(bytes: Uint8Array): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
}

export function asBytes(numbers: Int32Array): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength)
}

/** A 30-bit hash, which the engine keeps as a small integer. Texts may share one, so it only ever narrows a search. */
export function hashText(text: string, seed = 0): number {
  let hash = seed ^ 0x811c9dc5
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return mixHashes(hash, text.length)
}

/** Tells one state of some runs of bytes from the next. */
export function hashBytes(...runs: Uint8Array[]): number {
  let hash = 0x811c9dc5
  for (const bytes of runs) {
    for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ bytes[index], 0x01000193)
    hash = Math.imul(hash ^ bytes.length, 0x01000193)
  }
  return hash
}

/** The same for a list of numbers. */
export function hashNumbers(numbers: Int32Array): number {
  let hash = numbers.length
  for (let index = 0; index < numbers.length; index++) {
    hash = Math.imul(hash ^ numbers[index], 0x9e3779b1)
    hash ^= hash >>> 15
  }
  return hash
}

export function mixHashes(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) ^ second
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return (hash ^ (hash >>> 16)) & 0x3fffffff
}

/** The position of `value` in `sorted`, or else that of the first number above it. */
export function lowerBound(sorted: ArrayLike<number>, value: number, end = sorted.length): number {
  let low = 0
  let high = end
  while (low < high) {
    const middle = (low + high) >>> 1
    if (sorted[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}
