import { hashOf, type View } from './view.js'

export type Child = Node | string | false | undefined

/** `div.cell.wide` makes a `div` of two classes. Strings become text, never markup. */
export function element(selector: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = selector.split('.')
  const made = document.createElement(tag)
  made.classList.add(...classes)
  for (const child of children) if (child) made.append(child)
  return made
}

export function link(view: View, ...children: Child[]): HTMLElement {
  const made = element('a', ...children)
  made.setAttribute('href', hashOf(view))
  return made
}

export function swatch(colour: string): HTMLElement {
  const made = element('span.swatch')
  made.style.background = colour
  return made
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}
