/** An index as JSON, in which every run of bytes is replaced by its place in a pack. */
import type { FileRole } from '@codemap/core'
import type { FileRecord, PackedFacts, PackedText, Sections } from '@codemap/graph/records'
import type { Entry, Index } from '../indexing/entries.js'
import type { PackInfo } from './pack.js'

/** A position in `packs`, and an item of that pack. */
export type Place = [pack: number, item: number]

type Header = PackedFacts['header']

export interface Manifest {
  packs: PackInfo[]
  version: string
  languages: [name: string, ...Place][]
  shared: Place
  files: [path: string, key: string, stamp: string, id: number, FileRole, Header, ...facts: Place, ...links: Place][]
  skipped: [path: string, Entry][]
  seal: string
  texts: [path: string, key: string, stamp: string, PackedText['header'], ...Place][]
  skippedTexts: [path: string, Entry][]
  spare: [key: string, Header, ...Place][]
}

/** Every list of sections that an index has, each once. */
export function sectionsOf({ records, spare }: Index): Set<Sections> {
  const all = new Set([...Object.values(records.languages), records.shared])
  for (const { facts, links } of records.files) all.add(facts.sections).add(links)
  for (const { text } of records.texts) all.add(text.sections)
  for (const { sections } of spare.values()) all.add(sections)
  return all
}

export function toManifest(index: Index, packs: PackInfo[], placeOf: (sections: Sections) => Place): Manifest {
  const { records, entries, texts, seal, spare } = index
  return {
    packs,
    version: records.version,
    languages: Object.entries(records.languages).map(([name, sections]) => [name, ...placeOf(sections)]),
    shared: placeOf(records.shared),
    files: records.files.map(({ path, id, role, facts, links }) => {
      const { key, stamp = '' } = entries.get(path) as Entry
      return [path, key, stamp, id, role, facts.header, ...placeOf(facts.sections), ...placeOf(links)]
    }),
    skipped: [...entries].filter(([, { skipped }]) => skipped),
    seal,
    texts: records.texts.map(({ path, text }) => {
      const { key, stamp = '' } = texts.get(path) as Entry
      return [path, key, stamp, text.header, ...placeOf(text.sections)]
    }),
    skippedTexts: [...texts].filter(([, { skipped }]) => skipped),
    spare: [...spare].map(([key, { header, sections }]) => [key, header, ...placeOf(sections)]),
  }
}

export function fromManifest(manifest: Manifest, sectionsAt: (...place: Place) => Sections): Index {
  const entries = new Map(manifest.skipped)
  // Indexed, not destructured: this runs once for each file, before the engine has warmed up.
  const files = manifest.files.map((row): FileRecord => {
    const facts = { header: row[5], sections: sectionsAt(row[6], row[7]) }
    entries.set(row[0], { key: row[1], stamp: row[2] || undefined, facts })
    return { id: row[3], path: row[0], role: row[4], facts, links: sectionsAt(row[8], row[9]) }
  })
  const textEntries = new Map(manifest.skippedTexts)
  const texts = manifest.texts.map((row) => {
    const text = { header: row[3], sections: sectionsAt(row[4], row[5]) }
    textEntries.set(row[0], { key: row[1], stamp: row[2] || undefined, text })
    return { path: row[0], text }
  })
  const languages = Object.fromEntries(manifest.languages.map(([name, ...place]) => [name, sectionsAt(...place)]))
  return {
    records: { version: manifest.version, languages, files, texts, shared: sectionsAt(...manifest.shared) },
    entries,
    texts: textEntries,
    seal: manifest.seal,
    spare: new Map(manifest.spare.map(([key, header, ...place]) => [key, { header, sections: sectionsAt(...place) }])),
  }
}
