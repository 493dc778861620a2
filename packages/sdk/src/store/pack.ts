/**
 * A pack is a file of items, each a list of sections, and is never changed once written. Sections of one kind lie
 * together in blocks, so that a question about every file reads one run of the pack and none of the rest.
 *
 * Layout: the blocks; then the directory, which is the count of items, where each item's entries start, an entry
 * (block, offset, length) for each section, and a row (offset / 4, length, checksum, whether deflated) for each block.
 *
 * @module
 */
import { closeSync, constants, fstatSync, openSync, readSync, writeFileSync } from 'node:fs'
import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib'
import { isScanned, type Sections } from '@codemap/graph/records'
import { closedError } from '../closed-error.js'
import { stampOf } from '../files/stamp.js'

/** What a manifest says of a pack. */
export interface PackInfo {
  name: string
  stamp: string
  /** The offset, length and checksum of its directory. */
  directory: [number, number, number]
}

const SCANNED_BLOCK = 1 << 18
/** A look at one file reads, and perhaps inflates, a whole block. */
const OTHER_BLOCK = 1 << 15
/** Below this, deflating would cost more time than the space is worth. */
const WORTH_DEFLATING = 96 << 20

export class Pack {
  private readonly items: StoredSections[] = []
  private readonly blocks: Uint8Array[] = []
  private readonly firstRow: number

  /** A pack that was just written has no `file`: its items are still in memory. */
  constructor(
    readonly info: PackInfo,
    private readonly directory: Uint32Array,
    private file?: { descriptor: number; onDamage(): never },
  ) {
    this.firstRow = directory[directory[0] + 1]
  }

  /** The bytes of all its sections, or of one item's. */
  sizeOf(item?: number): number {
    const { directory } = this
    const [first, last] = item === undefined ? [0, directory[0]] : [item, item + 1]
    let size = 0
    for (let entry = directory[first + 1]; entry < directory[last + 1]; entry += 3) size += directory[entry + 2]
    return size
  }

  item(item: number): StoredSections {
    const [first, end] = [this.directory[item + 1], this.directory[item + 2]]
    this.items[item] ??= new StoredSections(this, item, first, (end - first) / 3)
    return this.items[item]
  }

  lengthAt(entry: number): number {
    return this.directory[entry + 2]
  }

  sectionAt(entry: number): Uint8Array {
    const { directory } = this
    const length = directory[entry + 2]
    if (length === 0) return new Uint8Array()
    const block = directory[entry]
    this.blocks[block] ??= this.readBlock(block)
    return this.blocks[block].subarray(directory[entry + 1], directory[entry + 1] + length)
  }

  /** Checks every block, and keeps none. */
  verify(): void {
    for (let row = this.firstRow; row < this.directory.length; row += 4) this.readStored(row)
  }

  close(): void {
    if (this.file) closeSync(this.file.descriptor)
    this.file = undefined
  }

  private readBlock(block: number): Uint8Array {
    const row = this.firstRow + 4 * block
    const stored = this.readStored(row)
    // The copy starts at a multiple of four, which a slice of Node's pool of buffers may not.
    return this.directory[row + 3] ? new Uint8Array(inflateRawSync(stored, { chunkSize: 2 * OTHER_BLOCK })) : stored
  }

  private readStored(row: number): Uint8Array {
    if (!this.file) throw closedError()
    const [quarter, length, checksum] = this.directory.subarray(row, row + 3)
    return readChecked(this.file.descriptor, [4 * quarter, length, checksum]) ?? this.file.onDamage()
  }
}

export class StoredSections implements Sections {
  constructor(
    readonly pack: Pack,
    readonly item: number,
    private readonly firstEntry: number,
    readonly count: number,
  ) {}

  read(index: number): Uint8Array {
    return this.pack.sectionAt(this.firstEntry + 3 * index)
  }

  isEmpty(index: number): boolean {
    return this.pack.lengthAt(this.firstEntry + 3 * index) === 0
  }
}

/**
 * Reads the directory alone, unless the file was touched since it was written: then all of it is checked now, and not
 * in the middle of a question. Throws if it is missing, and calls `onDamage` whenever a check fails.
 */
export function openPack(path: string, info: PackInfo, onDamage: () => never): Pack {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
  try {
    const bytes = readChecked(descriptor, info.directory) ?? onDamage()
    const stamp = stampOf(fstatSync(descriptor))
    const pack = new Pack({ ...info, stamp }, new Uint32Array(bytes.buffer), { descriptor, onDamage })
    if (stamp !== info.stamp) pack.verify()
    return pack
  } catch (error) {
    closeSync(descriptor)
    throw error
  }
}

/** Writes a new pack, in which each item has its position in `items`. */
export function writePack(path: string, name: string, items: readonly Sections[], size: number): Pack {
  const head = new Uint32Array(items.reduce((length, { count }) => length + 3 * count, items.length + 2))
  head[0] = items.length
  head[1] = items.length + 2
  for (const [item, { count }] of items.entries()) head[item + 2] = head[item + 1] + 3 * count
  const descriptor = openSync(path, 'wx')
  try {
    const blocks = new BlockWriter(descriptor)
    for (const count of new Set(items.map((sections) => sections.count))) {
      for (let index = 0; index < count; index++) {
        const scanned = isScanned(count, index)
        blocks.begin(scanned ? SCANNED_BLOCK : OTHER_BLOCK, !scanned && size > WORTH_DEFLATING)
        for (const [item, sections] of items.entries())
          if (sections.count === count) head.set(blocks.add(sections.read(index)), head[item + 1] + 3 * index)
      }
    }
    blocks.flush()
    const directory = new Uint32Array(head.length + blocks.rows.length)
    directory.set(head)
    directory.set(blocks.rows, head.length)
    writeFileSync(descriptor, directory)
    const stamp = stampOf(fstatSync(descriptor))
    return new Pack({ name, stamp, directory: [blocks.offset, directory.byteLength, crc32(directory)] }, directory)
  } finally {
    closeSync(descriptor)
  }
}

class BlockWriter {
  readonly rows: number[] = []
  offset = 0
  private parts: Uint8Array[] = []
  private length = 0
  private limit = 0
  private deflates = false

  constructor(private readonly descriptor: number) {}

  begin(limit: number, deflates: boolean): void {
    this.flush()
    this.limit = limit
    this.deflates = deflates
  }

  /** Gives the section's entry. */
  add(section: Uint8Array): number[] {
    if (this.length + section.length > this.limit) this.flush()
    const entry = [this.rows.length / 4, this.length, section.length]
    this.parts.push(section, paddingOf(section))
    this.length += section.length + paddingOf(section).length
    return entry
  }

  flush(): void {
    if (this.length === 0) return
    const plain = Buffer.concat(this.parts)
    const stored = this.deflates ? deflateRawSync(plain, { level: 1 }) : plain
    writeFileSync(this.descriptor, stored)
    writeFileSync(this.descriptor, paddingOf(stored))
    this.rows.push(this.offset / 4, stored.length, crc32(stored), Number(this.deflates))
    this.offset += stored.length + paddingOf(stored).length
    this.parts = []
    this.length = 0
  }
}

const PADDINGS = [0, 3, 2, 1].map((length) => new Uint8Array(length))

function paddingOf(bytes: Uint8Array): Uint8Array {
  return PADDINGS[bytes.length % 4]
}

function readChecked(descriptor: number, [offset, length, checksum]: PackInfo['directory']): Uint8Array | undefined {
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer)
  try {
    return readSync(descriptor, bytes, 0, length, offset) === length && crc32(bytes) === checksum ? bytes : undefined
  } catch {
    return undefined
  }
}
