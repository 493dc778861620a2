import type { Reading } from '@codemap/core'
import { Findings, type TextFile } from '../findings.js'
import { type Attribute, findAttribute, parseMarkup } from '../markup.js'
import { hasFileEnding, localTarget } from '../references.js'

const languages = ['csharp']
/** XAML does not mark events, so they are told by their names, and by values that no property of such a name takes. */
const EVENT =
  /(?:Click|Clicked|Tapped|Changed|Changing|oaded|Initialized|Opened|Opening|Closed|Closing|[cC]hecked|Toggled|[sS]elected|Pressed|Released|Entered|Exited|Moved|Completed|Started|Requested|Submitted|Invoked|Executed|CanExecute|ppearing|ctivated|Expanded|Collapsed|Refreshing|Focus|Drop|Startup|Exit|Handler|(?:Mouse|Key|Drag|Touch)[A-Z][a-z]{1,9})$/
const NOT_AN_EVENT = /^(?:Is|Allow|Can(?!Execute)|Show|Has)[A-Z]/
const BINDING = /\{(?:Binding|CompiledBinding|x:Bind|x:Static) +(?:Path=)?(?:\w{1,99}:)?([A-Za-z_][\w.]*)(?=[ ,}(])/g

/** Reads the named elements and resources of XAML, and its handlers, bindings and controls. */
export function readXaml({ text }: TextFile): Reading {
  const findings = new Findings(text)
  const elements = parseMarkup(text, true)
  const unclosed = elements.findLast(({ closed }) => !closed)
  if (unclosed) throw findings.damage(`Not valid XAML: <${unclosed.name.slice(0, 40)}> is never closed`, unclosed.start)
  const owner = elements[0] && findAttribute(elements[0], 'x:Class')
  if (owner) findings.use('symbol', owner.value, owner.at, { languages })
  const qualifier = owner ? `${owner.value.slice(0, 300)}.` : ''
  const namespaces = new Map<string, string>()

  for (const element of elements) {
    const { name: tag, start, end } = element
    const label = findAttribute(element, 'x:Name', 'x:Key', 'Name')
    const kind = element.attributes.has('x:Key') ? 'resource' : 'element'
    if (label)
      findings.symbol({ name: label.value, kind, at: label.at, start, end, signature: `<${tag}> ${label.value}` })
    for (const [name, attribute] of element.attributes) {
      const { value, at } = attribute
      const namespace = name.startsWith('xmlns:') && /^(?:clr-namespace|using):([\w.]{1,300})/.exec(value)?.[1]
      if (namespace) namespaces.set(name.slice(6), namespace)
      else if (value.startsWith('{')) noteBindings(findings, attribute, qualifier)
      else if (name === 'Source' && hasFileEnding(value))
        findings.use('path', localTarget(value.split(/;component|^ms-appx:\/\/|,,,/).at(-1) ?? '') ?? '', at)
      else if (EVENT.test(name) && !NOT_AN_EVENT.test(name) && /^(?!true$|false$)[a-z_]\w*$/i.test(value))
        findings.use('symbol', qualifier + value, at, { call: true, languages })
    }
    const [prefix, control] = tag.split(':')
    if (control && namespaces.has(prefix) && !control.includes('.'))
      findings.use('symbol', `${namespaces.get(prefix)}.${control}`, start + prefix.length + 2, { languages })
  }
  return findings.reading({ format: 'xaml', template: true })
}

function noteBindings(findings: Findings, { value, at }: Attribute, qualifier: string): void {
  for (const { 0: written, 1: key, index } of value.matchAll(BINDING)) {
    const name = key.slice(key.lastIndexOf('.') + 1)
    const place = at + index + written.length - name.length
    if (written.startsWith('{x:Static')) {
      const isMessage = /(?:Resources|Strings)\.\w+$/.test(key.slice(0, 300))
      findings.use(isMessage ? 'message' : 'symbol', isMessage ? name : key, place, isMessage ? {} : { languages })
    } else if (written.startsWith('{x:Bind') && key === name)
      findings.use('symbol', qualifier + key, place, { languages })
    else findings.use('symbol', key, place, { member: true, languages })
  }
}
