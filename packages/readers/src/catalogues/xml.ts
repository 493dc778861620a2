import type { Reading } from '@codemap/core'
import type { Findings } from '../findings.js'
import { type Attribute, decodeEntities, type Element, findAttribute } from '../markup.js'
import { findLocaleSuffix } from './locale.js'
import { type Message, readMessages } from './messages.js'

/** Reads Android's strings, .NET's resources and XLIFF. Gives `undefined` for any other XML. */
export function readXmlCatalogue(findings: Findings, path: string, elements: Element[]): Reading | undefined {
  const [root] = elements
  if (/\.res[xw]$/i.test(path)) {
    const strings = root.children.filter((each) => each.name === 'data' && !findAttribute(each, 'type', 'mimetype'))
    const messages = strings.flatMap((each) => toMessage(each, findAttribute(each, 'name'), childText(each, 'value')))
    const folder = /\/([a-z]{2}(?:-[A-Za-z]{2,4})?)\/[^/]+\.resw$/.exec(path)?.[1]
    return readMessages(findings, 'resx', messages, folder ?? findLocaleSuffix(path))
  }
  if (root.name === 'xliff') {
    const messages = elements
      .filter(({ name }) => name === 'trans-unit' || name === 'unit')
      .flatMap((unit) => {
        const holder = unit.children.find(({ name }) => name === 'segment') ?? unit
        const [source, id] = [childText(holder, 'source'), findAttribute(unit, 'id')]
        // Symfony numbers its units and names a message by its source; Angular names it by its id.
        const key = findAttribute(unit, 'resname', 'name') ?? (/^\d*$/.test(id?.value ?? '') ? (source ?? id) : id)
        return toMessage(unit, key, childText(holder, 'target') ?? source)
      })
    const target = [root, ...root.children]
      .map((each) => findAttribute(each, 'trgLang', 'target-language'))
      .find(Boolean)
    return readMessages(findings, 'xliff', messages, target?.value ?? findLocaleSuffix(path))
  }
  const strings = root.children.filter(({ name }) => /^(?:string|plurals|string-array)$/.test(name))
  if (root.name !== 'resources' || strings.length === 0 || strings.length * 2 < root.children.length) return undefined
  const messages = strings.flatMap((each) =>
    toMessage(each, findAttribute(each, 'name'), each.text ?? childText(each, 'item')),
  )
  return readMessages(
    findings,
    'android',
    messages,
    /(?:^|\/)values-(?:b\+)?(?!car|hdr)([a-z]{2,3})[-+/]/.exec(path)?.[1],
  )
}

function childText({ children }: Element, wanted: string): Attribute | undefined {
  return children.find(({ name }) => name === wanted)?.text
}

function toMessage({ start, end }: Element, key?: Attribute, wording?: Attribute): Message[] {
  if (!key) return []
  return [{ key: decodeEntities(key.value), at: key.at, start, end, text: wording && decodeEntities(wording.value) }]
}
