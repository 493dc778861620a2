/** What the page shows. It lives in the address, so that links, reloading and the back button work. */
export interface View {
  /** The folder or file that fills the map. */
  in?: string
  /** What is selected: a file, and perhaps the symbol on one of its lines; or a community. */
  file?: string
  line?: string
  community?: string
  colour?: 'use' | 'change'
  /** Also draw the files that are not source. */
  all?: 'yes'
}

export function currentView(): View {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
}

export function hashOf(view: View): string {
  const fields = Object.entries(view).filter(([, value]) => value)
  return `#${new URLSearchParams(fields).toString().replaceAll('%2F', '/')}`
}

/** With nothing selected. */
export function cleared({ colour, all, in: place }: View): View {
  return { in: place, colour, all }
}

/** With a file selected, and the map drawn back if the file is not on it. */
export function selecting(view: View, file: string): View {
  const isInView = file === view.in || file.startsWith(`${view.in}/`)
  return { ...cleared(view), in: isInView ? view.in : undefined, file }
}

/** With the map drawn of a file's symbols, and one of them selected. */
export function opening(view: View, file: string, line?: number): View {
  return { ...cleared(view), in: file, file, line: line?.toString() }
}
