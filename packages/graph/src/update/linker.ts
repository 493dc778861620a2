import { asBytes } from '@codemap/core/internal'
import { markExposed } from '../link/entry-points.js'
import { linkFile } from '../link/link-file.js'
import { NO_LINKS, packRows, withSections } from '../records/pack-links.js'
import { FactsSection, type FileRecord, type GraphRecords, LinksSection } from '../records/records.js'
import { NO_FILE, ranksOf } from '../records/rows.js'
import { JoinedSections, joinedLength, joinSections, type Sections } from '../records/sections.js'
import { Program } from '../resolve/program.js'
import type { Unit } from '../resolve/unit.js'
import { attach } from './reattach.js'

/** All that a `Linker` reads, in a form that threads can share. */
export interface SharedProgram {
  /** JSON, which crosses threads faster than objects do. */
  index: string
  bytes: Uint8Array
}

/** An offset and a length in the shared bytes. */
type Extent = [number, number]

interface SharedIndex {
  languages: [string, Extent][]
  files: [Omit<FileRecord, 'facts' | 'links'>, FileRecord['facts']['header'], facts: Extent, links: Extent][]
}

/** Unpacked code takes about thirty times its packed size. Past this much, a program is dropped and begun again. */
const MOST_UNPACKED_BYTES = 6_000_000
/** Beginning again takes time for every file, so past 24,000 files the cap grows with them. */
const UNPACKED_BYTES_A_FILE = 250
const NO_BYTES = new Uint8Array(0)

/** Finds the links of one file after another. They do not depend on the order, so several linkers can split the work. */
export class Linker {
  private readonly ranks: Int32Array

  /** The attachments in `files` must be up to date, and so must those of `program` if there is one. */
  constructor(
    private readonly files: readonly FileRecord[],
    private readonly languages: GraphRecords['languages'],
    private program?: Program,
  ) {
    this.ranks = ranksOf(files)
  }

  static from({ index, bytes }: SharedProgram): Linker {
    const { languages, files }: SharedIndex = JSON.parse(index)
    const at = ([offset, length]: Extent): Sections => new JoinedSections(bytes.subarray(offset, offset + length))
    return new Linker(
      files.map(([file, header, facts, links]) => ({
        ...file,
        facts: { header, sections: at(facts) },
        links: at(links),
      })),
      Object.fromEntries(languages.map(([name, extent]) => [name, at(extent)])),
    )
  }

  /** The new links of the file at a position. */
  link(position: number): JoinedSections {
    const program = this.currentProgram()
    const { id, path, role, links } = this.files[position]
    const unit = program.unitAt(path) as Unit
    const { result, reads } = program.memo.run(unit, () => linkFile(program, unit, role))
    return withSections(links, { ...packRows(result, id, this.ranks), reads: asBytes(reads) })
  }

  /** The links that belong to no one file. */
  linkWhole(): Sections {
    const program = this.currentProgram()
    const { result, reads } = program.memo.run(undefined, () => markExposed(program))
    return withSections(NO_LINKS, { ...packRows(result, NO_FILE, this.ranks), reads: asBytes(reads) })
  }

  share(): SharedProgram {
    const copies: [number, Uint8Array[]][] = []
    let size = 0
    const put = (sections: Sections, ...needed: number[]): Extent => {
      const parts = Array.from({ length: sections.count }, (_, part) =>
        needed.includes(part) ? sections.read(part) : NO_BYTES,
      )
      const extent: Extent = [size, joinedLength(parts)]
      copies.push([size, parts])
      size += extent[1]
      return extent
    }
    const index: SharedIndex = {
      languages: Object.entries(this.languages).map(([name, sections]) => [name, put(sections, 0)]),
      files: this.files.map(({ facts, links, ...file }) => [
        file,
        facts.header,
        put(facts.sections, FactsSection.outline, FactsSection.code),
        put(links, LinksSection.attachments, LinksSection.attachmentReads),
      ]),
    }
    const bytes = new Uint8Array(new SharedArrayBuffer(size))
    for (const [offset, parts] of copies) joinSections(parts, bytes.subarray(offset))
    return { index: JSON.stringify(index), bytes }
  }

  private currentProgram(): Program {
    const most = Math.max(MOST_UNPACKED_BYTES, UNPACKED_BYTES_A_FILE * this.files.length)
    if (!this.program || this.program.unpackedBytes > most) {
      this.program = new Program(this.files, this.languages)
      attach(this.program, this.files)
    }
    return this.program
  }
}
