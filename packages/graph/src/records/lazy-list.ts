/**
 * Lists that are unpacked a few items at a time. Resolving one file looks at a handful of things in each of many
 * others, and unpacking those whole took most of the time and memory on large repositories.
 *
 * @module
 */
import { asNumbers, ByteReader, type ByteWriter } from '@codemap/core/internal'
import { decodeJson, encodeJson } from './sections.js'

export interface List<Item> extends Iterable<Item> {
  readonly length: number
  at(index: number): Item
}

/** Counts the bytes that lists have unpacked. */
export interface Meter {
  unpackedBytes: number
}

/** A chunk has 2 to the power of this many items. A call of the JSON parser costs more than one of a reader. */
const ITEM_BITS = 3
const JSON_BITS = 6

type ReadChunk<Item> = (bytes: Uint8Array, start: number, end: number, first: number, count: number) => Item[]

/** Layout: the count of items; where each chunk starts, and the last one ends; the chunks. */
class LazyList<Item> implements List<Item> {
  readonly length: number
  private readonly head: Int32Array
  private readonly chunks: (Item[] | undefined)[]

  constructor(
    private readonly bytes: Uint8Array,
    private readonly bits: number,
    private readonly meter: Meter,
    private readonly readChunk: ReadChunk<Item>,
  ) {
    this.head = asNumbers(bytes)
    this.length = this.head[0]
    this.chunks = new Array((this.length >> bits) + 1)
  }

  at(index: number): Item {
    const chunk = index >> this.bits
    return (this.chunks[chunk] ?? this.unpack(chunk))[index - (chunk << this.bits)]
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let index = 0; index < this.length; index++) yield this.at(index)
  }

  private unpack(chunk: number): Item[] {
    const first = chunk << this.bits
    const start = this.head[chunk + 1]
    const end = this.head[chunk + 2]
    const items = this.readChunk(this.bytes, start, end, first, Math.min(1 << this.bits, this.length - first))
    this.meter.unpackedBytes += end - start
    this.chunks[chunk] = items
    return items
  }
}

/** `scratch` is written over. */
export function packList<Item>(
  scratch: ByteWriter,
  items: readonly Item[],
  write: (out: ByteWriter, item: Item, index: number) => void,
): Uint8Array {
  const ends: number[] = []
  scratch.length = 0
  for (let index = 0; index < items.length; index++) {
    write(scratch, items[index], index)
    if ((index + 1) % (1 << ITEM_BITS) === 0 || index + 1 === items.length) ends.push(scratch.length)
  }
  return withHead(items.length, ends, [scratch.finish()])
}

export function readList<Item>(
  packed: Uint8Array,
  meter: Meter,
  read: (input: ByteReader, index: number) => Item,
): List<Item> {
  return new LazyList(packed, ITEM_BITS, meter, (bytes, start, _end, first, count) => {
    const input = new ByteReader(bytes, start)
    const items = new Array<Item>(count)
    for (let index = 0; index < count; index++) items[index] = read(input, first + index)
    return items
  })
}

export function packJsonList(items: readonly unknown[]): Uint8Array {
  const chunks: Uint8Array[] = []
  const ends: number[] = []
  for (let first = 0, end = 0; first < items.length; first += 1 << JSON_BITS) {
    chunks.push(encodeJson(items.slice(first, first + (1 << JSON_BITS))))
    end += chunks[chunks.length - 1].length
    ends.push(end)
  }
  return withHead(items.length, ends, chunks)
}

export function readJsonList(packed: Uint8Array, meter: Meter): List<unknown> {
  return new LazyList(packed, JSON_BITS, meter, (bytes, start, end) => decodeJson(bytes.subarray(start, end)))
}

function withHead(count: number, ends: number[], chunks: Uint8Array[]): Uint8Array {
  let offset = 4 * (2 + ends.length)
  const bytes = new Uint8Array(offset + (ends.at(-1) ?? 0))
  const head = asNumbers(bytes)
  head[0] = count
  head[1] = offset
  for (let chunk = 0; chunk < ends.length; chunk++) head[chunk + 2] = offset + ends[chunk]
  for (const chunk of chunks) {
    bytes.set(chunk, offset)
    offset += chunk.length
  }
  return bytes
}
